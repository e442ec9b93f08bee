// One modal dialog, filled by htmx. No push ever touches it.

const dialog = document.getElementById("dialog");
let address = null;

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.target !== dialog || ctx.response.status >= 400) return;
  address = ctx.request.action;
  if (!dialog.open) dialog.showModal();
  if (!dialog.contains(document.activeElement)) dialog.querySelector("button").focus();
});

dialog.addEventListener("click", ({ target }) => {
  if (target.closest("[data-closes]")) dialog.close();
});

dialog.addEventListener("close", () => {
  if (!dialog.open) dialog.replaceChildren();
});

dialog.addEventListener("zwielicht:done", ({ target }) => {
  if ("stays" in target.dataset) htmx.ajax("GET", address, { target: dialog, swap: "innerHTML" });
  else dialog.close();
});
