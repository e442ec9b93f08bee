// Keeps the odds in step with the roll builder, whoever or whatever changes it.

const builder = document.getElementById("builder");

function refresh() {
  // An opponent who has left the scene takes its radio button along.
  if (!builder.querySelector("[name=against]:checked")) builder.querySelector("[name=against]")?.click();
  builder.dispatchEvent(new Event("change", { bubbles: true }));
}

if (builder?.matches("form")) {
  builder.addEventListener("zwielicht:done", refresh);
  builder.addEventListener("zwielicht:pushed", refresh);
}
