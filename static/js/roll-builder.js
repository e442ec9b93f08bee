// Keeps the odds in step with the roll builder, whoever or whatever changes it.

const PAUSE_MS = 250;

const builder = document.getElementById("builder");
let typingPause;

function refresh() {
  // An opponent who has left the scene takes its radio button along.
  if (!builder.querySelector("[name=against]:checked")) builder.querySelector("[name=against]")?.click();
  builder.dispatchEvent(new Event("change", { bubbles: true }));
}

// A reason adds its die as soon as it is there, and not only on leaving its field.
document.addEventListener("input", ({ target }) => {
  if (!target.matches("[name=extra_dice], [data-sends=mastery]")) return;
  clearTimeout(typingPause);
  typingPause = setTimeout(() => target.form.dispatchEvent(new Event("change")), PAUSE_MS);
});

if (builder) {
  builder.addEventListener("zwielicht:done", refresh);
  builder.addEventListener("zwielicht:pushed", refresh);
  document.addEventListener("zwielicht:reconnected", refresh);
}
