// When the focused control goes, the focus stays in its region instead of falling to the page.

export function rememberFocus() {
  const focused = document.activeElement;
  const heirs = [];
  for (let heir = focused; heir; heir = heir.parentElement?.closest("[tabindex='-1']")) heirs.push(heir);
  return () => {
    for (const heir of focused === document.body ? [] : heirs) {
      if (document.activeElement === document.body) heir.focus({ preventScroll: true });
    }
  };
}

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (ctx.request) ctx.restoreFocus = rememberFocus();
});
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => ctx.restoreFocus?.());
