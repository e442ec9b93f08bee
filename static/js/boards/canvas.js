// Draws a board with Leaflet: its picture, a card for each pin, and a thread for each pair.
// Cards keep their size while the board zooms, and shrink where they would crowd each other.

import { elbowRoom, onBoard } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */
/**
 * @typedef {Point & { id: number, thing: string, title: string, kind: string, picture_version?: string,
 *   veiled?: boolean }} Pin
 * @typedef {{ id: number | null, from: string, to: string, label: string, author?: number,
 *   hidden?: boolean }} Relation
 * @typedef {{ title: string, picture_version: string, may_write: boolean, pins: Pin[],
 *   relations: Relation[] }} Board
 * @typedef {{ pin: Pin, looks: string, marker: L.Marker }} Card
 * @typedef {{ ends: Card[], looks: string, line: L.Polyline, labels: L.Marker, element: HTMLElement }} Thread
 */

const WIDTH = 1500;
// The room in pixels from which cards are whole, or at least keep their titles.
const [ROOM_FOR_CARDS, ROOM_FOR_TITLES, ROOM_FOR_A_LABEL] = [160, 52, 130];
// With less, only the chosen card and its threads keep their eyes, so that no tap reveals by accident.
const ROOM_FOR_EYES = 90;
// So many cards keep their titles, and so many threads their labels, however little room they have.
const [ALWAYS_TITLED, ALWAYS_LABELLED] = [24, 10];

export class Canvas {
  /** @type {Map<number, Card>} */
  cards = new Map();
  /** @type {Map<string, Thread>} */
  threads = new Map();
  /** @type {L.ImageOverlay | null} */
  picture = null;
  height = 1000;
  room = 1;

  /**
   * @param {HTMLElement} element
   * @param {{ card: (pin: Pin) => HTMLElement, label: (relation: Relation, veiled: boolean) => HTMLElement,
   *   added: (card: Card) => void }} parts
   * @param {L.MapOptions} options
   */
  constructor(element, parts, options) {
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.element = element;
    this.parts = parts;
    this.map = L.map(element, {
      ...{ crs: L.CRS.Simple, minZoom: -4, maxZoom: 3, zoomSnap: 0, zoomDelta: 0.6, wheelPxPerZoomLevel: 40 },
      ...{ zoomControl: false, attributionControl: false, keyboard: false, doubleClickZoom: false, boxZoom: false },
      ...{ zoomAnimation: !isCalm, inertia: !isCalm, ...options },
    }).setView([0, 0], 0);
    this.labels = L.layerGroup();
    this.map.on("zoomend", () => this.fitCards());
  }

  /** @param {Point} point */
  place = ({ x, y }) => L.latLng(-y * this.height, x * WIDTH);

  /** @param {L.LatLng} place */
  point = ({ lat, lng }) => ({ x: onBoard(lng / WIDTH), y: onBoard(-lat / this.height) });

  get edges() {
    return L.latLngBounds(this.place({ x: 0, y: 0 }), this.place({ x: 1, y: 1 }));
  }

  get padding() {
    return L.point(Math.min(54, this.element.clientWidth / 8), Math.min(64, this.element.clientHeight / 8));
  }

  get shareInView() {
    return this.element.clientWidth / (WIDTH * 2 ** this.map.getZoom());
  }

  get pins() {
    return [...this.cards.values()].map(({ pin }) => pin);
  }

  /**
   * A board without a picture takes the shape of its frame, so that it fills a phone too.
   * @param {HTMLImageElement | null} image
   */
  setPicture(image) {
    this.map.invalidateSize();
    const inner = this.map.getSize().subtract(this.padding.multiplyBy(2));
    const frame = Math.min(1.7, Math.max(0.5, inner.y / inner.x || 0));
    this.height = WIDTH * (image ? image.naturalHeight / image.naturalWidth : frame);
    this.picture?.remove();
    this.picture = image && L.imageOverlay(image.src, this.edges, { pane: "tilePane" }).addTo(this.map);
    this.element.toggleAttribute("data-js-map", image !== null);
    this.map.setMaxBounds(this.edges.pad(1));
    for (const card of this.cards.values()) this.move(card, card.pin);
  }

  /** @param {Point} point */
  shows = (point) => this.map.getBounds().contains(this.place(point));

  showAll() {
    this.map.invalidateSize();
    const places = this.pins.map(this.place);
    const options = { animate: false };
    if (this.picture || !places.length) this.map.fitBounds(this.edges, options);
    else this.map.fitBounds(L.latLngBounds(places), { ...options, padding: this.padding, maxZoom: -0.6 });
    this.fitCards();
  }

  /** Only what has changed is drawn again. @param {Board} board */
  draw({ pins, relations, may_write: draggable }) {
    const ids = new Set(pins.map(({ id }) => id));
    for (const [id, { marker }] of this.cards) if (!ids.has(id)) this.cards.delete(id) && marker.remove();
    /** @type {Map<string, Card>} */
    const byThing = new Map();
    for (const pin of pins) {
      const card = this.drawCard(pin, draggable);
      if (!byThing.has(pin.thing)) byThing.set(pin.thing, card);
    }
    /** @type {Map<string, Relation[]>} */
    const pairs = new Map();
    for (const relation of relations) {
      const pair = [relation.from, relation.to].sort().join(" ");
      pairs.set(pair, [...(pairs.get(pair) ?? []), relation]);
    }
    for (const pair of this.threads.keys()) if (!pairs.has(pair)) this.removeThread(pair);
    for (const [pair, between] of pairs) {
      this.drawThread(pair, /** @type {Card[]} */ (pair.split(" ").map((thing) => byThing.get(thing))), between);
    }
    this.measure();
  }

  /** @param {Pin} pin @param {boolean} draggable */
  drawCard(pin, draggable) {
    const looks = JSON.stringify([{ ...pin, x: 0, y: 0 }, draggable]);
    const drawn = this.cards.get(pin.id);
    if (drawn?.looks === looks) {
      if (drawn.pin.x !== pin.x || drawn.pin.y !== pin.y) this.move(drawn, pin);
      return drawn;
    }
    drawn?.marker.remove();
    const icon = L.divIcon({ html: this.parts.card(pin), className: "board-pin", iconSize: [0, 0] });
    const options = { icon, draggable, keyboard: false, autoPan: true, riseOnHover: true, zIndexOffset: 1000 };
    const card = { pin, looks, marker: L.marker(this.place(pin), options).addTo(this.map) };
    this.cards.set(pin.id, card);
    this.parts.added(card);
    return card;
  }

  /** @param {string} pair @param {Card[]} ends @param {Relation[]} relations */
  drawThread(pair, ends, relations) {
    const looks = JSON.stringify([relations, ends.map((card) => card.looks)]);
    if (this.threads.get(pair)?.looks === looks) return;
    this.removeThread(pair);
    const isVeiled = (/** @type {Relation} */ each) => Boolean(each.hidden || ends.some(({ pin }) => pin.veiled));
    const element = document.createElement("div");
    for (const relation of relations) {
      const label = element.appendChild(this.parts.label(relation, isVeiled(relation)));
      label.classList.toggle("backwards", relation.from !== ends[0].pin.thing);
    }
    const kind = relations.every(isVeiled) ? "veiled" : relations.every((each) => each.author) ? "theory" : "";
    const line = L.polyline([], { className: `board-thread ${kind}`, interactive: false }).addTo(this.map);
    const icon = L.divIcon({ html: element, className: "board-labels", iconSize: [0, 0] });
    const thread = {
      ends,
      looks,
      line,
      element,
      labels: L.marker([0, 0], { icon, keyboard: false, riseOnHover: true, riseOffset: 3000 }),
    };
    this.threads.set(pair, thread);
    this.stretch(thread);
    this.labels.addLayer(thread.labels);
  }

  /** @param {string} pair */
  removeThread(pair) {
    const thread = this.threads.get(pair);
    if (!thread) return;
    thread.line.remove();
    this.labels.removeLayer(thread.labels);
    this.threads.delete(pair);
  }

  /** @param {Thread} thread */
  stretch({ ends, line, labels, element }) {
    const [from, to] = ends.map(({ pin }) => this.place(pin));
    line.setLatLngs([from, to]);
    labels.setLatLng([(from.lat + to.lat) / 2, (from.lng + to.lng) / 2]);
    element.style.setProperty("--turn", `${Math.atan2(from.lat - to.lat, to.lng - from.lng)}rad`);
  }

  /** @param {Card} card @param {Point} point */
  move(card, { x, y }) {
    Object.assign(card.pin, { x, y });
    card.marker.setLatLng(this.place(card.pin));
    for (const thread of this.threads.values()) if (thread.ends.includes(card)) this.stretch(thread);
  }

  measure() {
    this.room = elbowRoom(this.pins, this.height / WIDTH);
    this.fitCards();
  }

  fitCards() {
    const scale = 2 ** this.map.getZoom();
    const room = this.room * WIDTH * scale;
    const size =
      room >= ROOM_FOR_CARDS ? "whole" : room >= ROOM_FOR_TITLES || this.cards.size <= ALWAYS_TITLED ? "small" : "dots";
    this.element.dataset.jsCards = size;
    this.element.toggleAttribute("data-js-tight", room < ROOM_FOR_EYES);
    this.element.toggleAttribute("data-js-tangled", room < ROOM_FOR_EYES && this.threads.size > ALWAYS_LABELLED);
    if (size === "dots") return void this.labels.remove();
    this.labels.addTo(this.map);
    for (const { ends, element } of this.threads.values()) {
      const [from, to] = ends.map(({ pin }) => this.place(pin));
      const length = Math.hypot(from.lat - to.lat, from.lng - to.lng) * scale;
      element.classList.toggle("short", length < ROOM_FOR_A_LABEL * (size === "whole" ? 1.3 : 0.8));
    }
  }

  /** Marks the card of this thing, and its threads. @param {string | undefined} thing */
  choose(thing) {
    for (const { pin, marker } of this.cards.values()) {
      marker.getElement()?.classList.toggle("chosen", pin.thing === thing);
    }
    for (const { ends, line, labels, element } of this.threads.values()) {
      const isChosen = ends.some(({ pin }) => pin.thing === thing);
      for (const each of [line.getElement(), element]) each?.classList.toggle("chosen", isChosen);
      if (isChosen !== (labels.options.zIndexOffset !== 0)) labels.setZIndexOffset(isChosen ? 3000 : 0);
    }
  }
}
