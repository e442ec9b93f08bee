// Dragging on a board: a pin to its new place, and a thread from one pin to another.

import { page } from "../lib/page.js";
import { openDialog, send } from "./sending.js";

/** @typedef {import("./canvas.js").Canvas} Canvas */
/** @typedef {import("./canvas.js").Card} Card */
/** @typedef {import("./geometry.js").Point} Point */

export class Editor {
  // Pins that are being dragged or saved. What the server says of their places is older.
  /** @type {Map<number, Point>} */
  moving = new Map();
  // Those of them that somebody else may have moved meanwhile.
  /** @type {Set<number>} */
  contested = new Set();
  /** @type {{ id: number, from: Point }[]} */
  moves = [];
  saved = Promise.resolve();

  /** @param {Canvas} canvas @param {string} boardId @param {{ moved: () => void, unsure: () => void }} on */
  constructor(canvas, boardId, on) {
    this.canvas = canvas;
    this.boardId = boardId;
    this.on = on;
  }

  /** @param {Card} card */
  adopt(card) {
    const { marker, pin } = card;
    marker.on("dragstart", () => this.moves.push({ id: pin.id, from: { x: pin.x, y: pin.y } }));
    marker.on("drag", () => {
      const point = this.canvas.point(marker.getLatLng());
      this.moving.set(pin.id, point);
      this.canvas.move(card, point);
    });
    marker.on("dragend", () => this.save(card, { x: pin.x, y: pin.y }));
    const knob = /** @type {HTMLElement | null | undefined} */ (
      marker.getElement()?.querySelector("[data-does=relate]")
    );
    if (!knob) return;
    L.DomEvent.disableClickPropagation(knob);
    knob.addEventListener("pointerdown", (event) => this.pullThread(card, knob, event));
  }

  /** Whether to pass over news of this pin's place for now. @param {number} id @param {Point} news */
  holds(id, news) {
    const own = this.moving.get(id);
    if (own && (own.x !== news.x || own.y !== news.y)) this.contested.add(id);
    return own !== undefined;
  }

  moveBack() {
    const last = this.moves.pop();
    const card = last && this.canvas.cards.get(last.id);
    if (card) this.save(card, last.from);
    else this.on.moved();
  }

  /** One after the other, so that the last move stays the last. @param {Card} card @param {Point} point */
  save(card, point) {
    const { id } = card.pin;
    this.moving.set(id, point);
    this.canvas.move(card, point);
    this.canvas.measure();
    this.on.moved();
    this.saved = this.saved.then(async () => {
      const isSaved = await send("PATCH", `pins/${id}/`, point);
      if (this.moving.get(id) === point) this.moving.delete(id);
      if (this.contested.delete(id) || !isSaved) this.on.unsure();
    });
  }

  /** A tap on the knob asks for the other end. @param {Card} card @param {HTMLElement} knob @param {PointerEvent} start */
  pullThread({ pin }, knob, start) {
    const { map } = this.canvas;
    const from = this.canvas.place(pin);
    const line = L.polyline([], { className: "board-thread chosen", interactive: false }).addTo(map);
    const pulling = new AbortController();
    const options = { signal: pulling.signal };
    const relate = (/** @type {object} */ end) =>
      openDialog(`/campaigns/${page.campaign}/dialogs/relate/`, { from: pin.thing, board: this.boardId, ...end });
    start.preventDefault();
    knob.setPointerCapture(start.pointerId);
    knob.addEventListener("pointermove", (event) => line.setLatLngs([from, map.mouseEventToLatLng(event)]), options);
    knob.addEventListener(
      "pointerup",
      ({ clientX, clientY }) => {
        const under = /** @type {HTMLElement | null} */ (
          document.elementFromPoint(clientX, clientY)?.closest(".board-card")
        );
        if (under?.dataset.thing) relate(under.dataset.thing === pin.thing ? {} : { to: under.dataset.thing });
      },
      options,
    );
    document.addEventListener("lostpointercapture", () => line.remove() && pulling.abort(), options);
  }
}
