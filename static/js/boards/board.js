// One board on the screen: it reads the board, follows its news, and answers its controls.

import { load, read } from "../lib/loading.js";
import { page, showText } from "../lib/page.js";
import { openJournal } from "../screens/journal.js";
import { Canvas } from "./canvas.js";
import { cardFor, labelFor, pictureOf } from "./cards.js";
import { Editor } from "./editing.js";
import { freePlace } from "./geometry.js";
import { openDialog, send } from "./sending.js";

/** @typedef {import("./canvas.js").Pin} Pin */
/** @typedef {import("./canvas.js").Relation} Relation */
/** @typedef {import("./canvas.js").Board} Board */

const RETRY_MS = 3000;
const DOUBLE_CLICK_MS = 600;
const htmx = /** @type {any} */ (globalThis).htmx;

class BoardView {
  /** @type {Canvas | undefined} */
  canvas;
  /** @type {Editor | undefined} */
  editor;
  /** @type {Board | undefined} */
  board;
  // Until its reader pans or zooms, it keeps everything in view.
  isUntouched = true;
  isReading = false;
  isStale = false;
  /** @type {Set<string>} */
  revealing = new Set();

  /** @param {HTMLElement} element @param {AbortSignal} signal */
  constructor(element, signal) {
    this.element = element;
    this.data = element.dataset;
    this.signal = signal;
    this.isStaged = "staged" in this.data;
    const news = document.getElementById("board-news");
    news?.addEventListener("zwielicht:pushed", () => this.follow(news.dataset.moved), { signal });
    document.getElementById("journal")?.addEventListener("zwielicht:journal", () => this.choose(), { signal });
  }

  /** @param {string} name */
  part = (name) => /** @type {HTMLElement} */ (this.element.querySelector(`[data-part=${name}]`));

  /** News that comes meanwhile makes it read once more. */
  async refresh() {
    this.isStale = true;
    if (this.isReading) return;
    this.isReading = true;
    while (this.isStale && !this.signal.aborted) {
      this.isStale = false;
      const hasArrived = await this.readOnce().catch(() => false);
      this.part("offline").hidden = hasArrived;
      if (!hasArrived) this.isStale = await new Promise((done) => setTimeout(done, RETRY_MS, true));
    }
    this.isReading = false;
  }

  async readOnce() {
    const files = `${this.data.styles} ${this.data.library}`.split(" ").map(load);
    const response = await read(this.data.from);
    // It is no longer theirs to see, or no longer a board.
    if (response.status === 404) this.element.remove();
    if (!response.ok || (await Promise.all(files)).includes(false)) return response.status === 404;
    /** @type {Board} */
    const board = await response.json();
    const isReshaped = board.picture_version !== this.board?.picture_version;
    const image = isReshaped && board.picture_version ? new Image() : null;
    if (image)
      await Object.assign(image, {
        src: pictureOf(this.element, `page:${this.data.id}`, board.picture_version),
      }).decode();
    if (this.signal.aborted) return true;
    this.canvas ??= this.newCanvas();
    if (isReshaped) this.canvas.setPicture(image);
    this.draw(this.canvas, board, isReshaped);
    await this.refreshList();
    return true;
  }

  /** @param {Canvas} canvas @param {Board} board @param {boolean} isReshaped */
  draw(canvas, board, isReshaped) {
    board.may_write &&= this.isStaged && !page.viewAs;
    this.board = board;
    for (const pin of board.pins)
      if (this.editor?.holds(pin.id, pin)) Object.assign(pin, this.editor.moving.get(pin.id));
    canvas.draw(board);
    if (isReshaped) canvas.showAll();
    else this.keepInView(canvas);
    this.element.toggleAttribute("data-js-writable", board.may_write);
    this.part("empty").hidden = board.pins.length > 0 || Boolean(board.picture_version);
    this.choose();
    if (!this.isStaged) return;
    showText(this.part("title"), board.title);
    this.part("add").hidden = !board.may_write;
  }

  /** Under a writer's hand it moves only for a pin that would be out of sight. @param {Canvas} canvas */
  keepInView(canvas) {
    if (!this.isUntouched || this.editor?.moving.size) return;
    if (!this.board?.may_write || !canvas.pins.every(canvas.shows)) canvas.showAll();
  }

  newCanvas() {
    const frame = this.part("map");
    const parts = {
      card: (/** @type {Pin} */ pin) => cardFor(this.element, pin),
      label: (/** @type {Relation} */ relation, /** @type {boolean} */ veiled) =>
        labelFor(this.element, relation, veiled),
      added: (/** @type {import("./canvas.js").Card} */ card) => {
        card.marker.on("click", ({ originalEvent }) =>
          this.tap(card.pin, /** @type {Element} */ (originalEvent.target)),
        );
        this.editor?.adopt(card);
      },
    };
    // In the scene, the wheel goes on scrolling.
    const canvas = new Canvas(frame, parts, { scrollWheelZoom: this.isStaged });
    this.editor = new Editor(canvas, String(this.data.id), {
      moved: () => this.part("back").toggleAttribute("hidden", !this.editor?.moves.length),
      unsure: () => this.refresh(),
    });
    const touch = () => {
      this.isUntouched = false;
    };
    canvas.map.on("dragstart", touch).on("dblclick", ({ latlng, originalEvent: { target } }) => {
      if (!(/** @type {Element} */ (target).closest(".leaflet-marker-icon"))) this.pinAt(canvas.point(latlng));
    });
    frame.addEventListener("wheel", touch, { passive: true });
    frame.addEventListener("touchmove", ({ touches }) => touches.length > 1 && touch(), { passive: true });
    const resizes = new ResizeObserver(() => {
      if (!frame.clientWidth) return;
      if (this.isUntouched && !canvas.picture) canvas.setPicture(null);
      if (this.isUntouched) canvas.showAll();
      else canvas.map.invalidateSize();
    });
    resizes.observe(frame);
    this.signal.addEventListener("abort", () => {
      resizes.disconnect();
      canvas.map.remove();
    });
    return canvas;
  }

  choose() {
    this.canvas?.choose(
      /** @type {HTMLElement | null} */ (document.querySelector("#journal-page > [data-thing]"))?.dataset.thing,
    );
  }

  /** @param {string | undefined} moved Each pin's id, x and y. Without it, anything may have changed. */
  follow(moved) {
    if (!moved || !this.canvas || this.isReading) return this.refresh();
    for (const [id, x, y] of JSON.parse(moved)) {
      const card = this.canvas.cards.get(id);
      if (card && !this.editor?.holds(id, { x, y })) this.canvas.move(card, { x, y });
    }
    this.canvas.measure();
    this.keepInView(this.canvas);
  }

  /** @param {Pin} pin @param {Element} target */
  tap(pin, target) {
    const [kind, id] = pin.thing.split(":");
    const does = target.closest("[data-does]")?.getAttribute("data-does");
    if (does === "reveal") this.reveal(`pins/${pin.id}/`, { share: true });
    else if (does === "more") openDialog(`/pins/${pin.id}/dialogs/pin/`);
    else if (this.data.list) openJournal(kind === "page" ? `/pages/${id}/` : `/characters/${id}/relations/`, undefined);
  }

  /** @param {string} address @param {object} values */
  async reveal(address, values) {
    if (this.revealing.has(address)) return;
    this.revealing.add(address);
    const undo = `/api/v1/campaigns/${page.campaign}/events/{seq}/undo/`;
    await send("POST", `${address}reveal/`, values, { undo, done: String(this.part("words").dataset.revealed) });
    setTimeout(() => this.revealing.delete(address), DOUBLE_CLICK_MS);
  }

  /** @param {import("./geometry.js").Point} point */
  pinAt(point) {
    if (this.board?.may_write) openDialog(`/pages/${this.data.id}/board/dialogs/add-pin/`, point);
  }

  /** @param {Element} target */
  press(target) {
    const { canvas } = this;
    const relation = target.closest("[data-relation]")?.getAttribute("data-relation");
    const board = { board: this.data.id };
    if (relation && target.closest("[data-does]")) return this.reveal(`relations/${relation}/`, board);
    if (relation) return openDialog(`/relations/${relation}/dialogs/relation/`, board);
    const control = target.closest("button[data-part]")?.getAttribute("data-part");
    if (control === "close") return this.element.remove();
    if (control === "switch") return this.switchView();
    if (!canvas || !control) return;
    if (["all", "in", "out"].includes(control)) this.isUntouched = control === "all";
    if (control === "all") canvas.showAll();
    else if (control === "in") canvas.map.zoomIn();
    else if (control === "out") canvas.map.zoomOut();
    else if (control === "back") this.editor?.moveBack();
    else this.pinAt(freePlace(canvas.point(canvas.map.getCenter()), canvas.pins, canvas.shareInView));
  }

  switchView() {
    const isList = this.part("area").toggleAttribute("hidden");
    this.part("list").hidden = !isList;
    this.part("switch").setAttribute("aria-pressed", String(isList));
    this.refresh();
  }

  async refreshList() {
    const list = this.part("list");
    if (!list || list.hidden) return;
    const response = await read(this.data.list);
    if (!response.ok) throw new Error(response.statusText);
    const hadFocus = list.contains(document.activeElement);
    await htmx.swap({ sourceElement: list, target: list, swap: "innerMorph", text: await response.text() });
    if (hadFocus && !list.contains(document.activeElement)) list.focus({ preventScroll: true });
  }
}

/** @param {HTMLElement} element @param {AbortSignal} signal Ends when the element leaves the page. */
export function openBoard(element, signal) {
  const view = new BoardView(element, signal);
  view.refresh();
  return view;
}
