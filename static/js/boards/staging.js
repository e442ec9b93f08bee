// Puts a board beside its page in the journal, where it stays while other pages are opened.
// Everything else about boards loads only once one is on the screen.

import { read } from "../lib/loading.js";
import "./finding.js";

const journal = document.getElementById("journal");
const leaf = document.getElementById("journal-page");

/** @type {string | undefined} */
let lastOpened;
// After Back or a reload, the board returns that stood beside the page then.
let isReturning = Boolean(history.state?.board);

customElements.define(
  "live-board",
  class extends HTMLElement {
    /** @type {AbortController | undefined} */
    life;

    connectedCallback() {
      this.life = new AbortController();
      const { signal } = this.life;
      const view = import("./board.js").then(({ openBoard }) => (signal.aborted ? null : openBoard(this, signal)));
      // On a slow line its buttons are there before its script.
      this.addEventListener("click", async ({ target }) => (await view)?.press(/** @type {Element} */ (target)), {
        signal,
      });
    }

    disconnectedCallback() {
      this.life?.abort();
      document.body.toggleAttribute("data-js-board", staged() !== null);
      remember();
    }
  },
);

const staged = () => /** @type {HTMLElement | null} */ (journal?.querySelector(":scope > live-board") ?? null);
const offered = () => /** @type {HTMLTemplateElement | null} */ (leaf?.querySelector("[data-board-of]") ?? null);

// Later, because the journal makes its step for Back after it has told of a page.
const remember = () => setTimeout(() => history.replaceState({ ...history.state, board: staged()?.dataset.id }, ""));

/** @param {HTMLTemplateElement | null} template */
function stage(template) {
  if (!template || staged()?.dataset.id === template.dataset.boardOf) return;
  staged()?.remove();
  document.body.toggleAttribute("data-js-board", true);
  journal?.prepend(document.importNode(template.content, true));
  remember();
}

/** @param {string} id */
async function bringBack(id) {
  if (id === staged()?.dataset.id) return;
  staged()?.remove();
  const response = await read(`/pages/${id}/part/`).catch(() => null);
  const fetched = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  if (lastOpened === "" && !staged()) stage(fetched.querySelector("[data-board-of]"));
}

function follow() {
  const opened = journal?.hidden || leaf?.hidden ? undefined : (offered()?.dataset.boardOf ?? "");
  if (opened === undefined) staged()?.remove();
  else if (!opened && isReturning) bringBack(history.state?.board);
  // One that its reader has closed stays closed when its page is read anew.
  else if (opened !== lastOpened) stage(offered());
  [lastOpened, isReturning] = [opened, false];
}

journal?.addEventListener("zwielicht:journal", follow);
addEventListener("popstate", ({ state }) => {
  isReturning = Boolean(state?.board);
});
leaf?.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("#open-board")) stage(offered());
});
if (journal && !journal.hidden) follow();
