// Distances between pins, in shares of the board's width and height.

/** @typedef {{ x: number, y: number }} Point */

const STEP = 0.13;
const FEW_PINS = 5;

/** @param {number} share */
export const onBoard = (share) => Math.round(Math.min(1, Math.max(0, share)) * 10_000) / 10_000;

/**
 * How far most pins are from their nearest neighbours. `shape` is the height for a width of 1.
 * @param {Point[]} points
 * @param {number} shape
 */
export function elbowRoom(points, shape) {
  const nearest = points.map((point) =>
    Math.min(
      ...points.map((other) => (other === point ? 1 : Math.hypot(other.x - point.x, (other.y - point.y) * shape))),
    ),
  );
  return nearest.sort((a, b) => a - b)[Math.floor(points.length / 2)] ?? 1;
}

/**
 * The first free place on a spiral around a point, or that point if there is none.
 * @param {Point} wanted
 * @param {Point[]} taken
 * @param {number} width How much of the board is in view.
 */
export function freePlace(wanted, taken, width) {
  // While there is room, neighbours leave some for a thread's label.
  const step = STEP * Math.min(1.5, width * 1.5) * (taken.length < FEW_PINS ? 1.7 : 1);
  for (let turn = 0; turn < 200; turn++) {
    const [reach, angle] = [step * Math.sqrt(turn) * 0.8, turn * 2.4];
    const place = { x: onBoard(wanted.x + reach * Math.cos(angle)), y: onBoard(wanted.y + reach * Math.sin(angle)) };
    if (taken.every(({ x, y }) => Math.hypot(x - place.x, y - place.y) > step)) return place;
  }
  return wanted;
}
