// Puts a board beside its page in the journal, where it stays while other pages are opened.
// Everything else about boards loads only once one is on the screen.

const journal = document.getElementById("journal");
const leaf = document.getElementById("journal-page");

/** @type {string | undefined} */
let lastOpened;

customElements.define(
  "live-board",
  class extends HTMLElement {
    /** @type {AbortController | undefined} */
    life;

    async connectedCallback() {
      this.life = new AbortController();
      const { signal } = this.life;
      const { openBoard } = await import("./board.js");
      if (!signal.aborted) openBoard(this, signal);
    }

    disconnectedCallback() {
      this.life?.abort();
      document.body.toggleAttribute("data-js-board", staged() !== null);
    }
  },
);

const staged = () => /** @type {HTMLElement | null} */ (journal?.querySelector(":scope > live-board") ?? null);
const offered = () => /** @type {HTMLTemplateElement | null} */ (leaf?.querySelector("[data-board-of]") ?? null);

function stage() {
  const template = offered();
  if (!template || staged()?.dataset.id === template.dataset.boardOf) return;
  staged()?.remove();
  document.body.toggleAttribute("data-js-board", true);
  journal?.prepend(document.importNode(template.content, true));
}

function follow() {
  const opened = journal?.hidden || leaf?.hidden ? undefined : (offered()?.dataset.boardOf ?? "");
  if (opened === undefined) staged()?.remove();
  // One that its reader has closed stays closed when its page is read anew.
  else if (opened !== lastOpened) stage();
  lastOpened = opened;
}

journal?.addEventListener("zwielicht:journal", follow);
leaf?.addEventListener("click", ({ target }) => target instanceof Element && target.closest("#open-board") && stage());
follow();
