// Effects and offers of help in a check, and the fields in which effects are written.

// A weapon's effects can be ticked only while it is chosen.
function markChips() {
  for (const chip of document.querySelectorAll("[data-of-weapon]")) {
    const isWielded = chip.closest("form").querySelector(`input[name=weapon][value="${chip.dataset.ofWeapon}"]:checked`);
    chip.toggleAttribute("data-js-wielded", Boolean(isWielded));
  }
}

for (const name of ["htmx:finally:request", "change"]) document.addEventListener(name, markChips);

// The odds that a page comes with know nothing of the offers of help that it has ticked.
addEventListener("load", () => document.querySelector("#builder [data-offered]:checked")?.form.dispatchEvent(new Event("change")));

// A roll uses its offers of help up. Until the push takes them away, they must not ask for odds.
let usedOffers = [];
document.addEventListener("submit", ({ target }) => {
  if (target.id === "builder") usedOffers = [...target.querySelectorAll("[data-offered]:checked")];
}, true);
document.addEventListener("zwielicht:done", ({ target }) => {
  if (target.id === "builder") for (const offer of usedOffers) offer.checked = false;
}, true);

function save(field, value) {
  field.value = value;
  for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
}

// A list of effects saves itself as a whole, through one hidden field.
document.addEventListener("change", ({ target }) => {
  const list = target.matches("select") && target.closest("[data-effects]");
  const saver = list && list.querySelector("[data-save]");
  if (!saver) return;
  const effects = [...list.querySelectorAll(".effect")].map((row) => {
    const [kind, skill, domain] = [...row.children].map(({ value }) => value);
    return { kind, skill, domain };
  });
  save(saver, JSON.stringify(effects.filter(({ kind }) => kind)));
});

// A price that is taken away takes its amount along.
document.addEventListener("input", ({ target }) => {
  if (target.dataset.field !== "price.track" || target.value) return;
  save(target.closest(".price").querySelector("[data-field='price.amount']"), "1");
});
