// Marks each member's name as here, away or gone.

const words = document.getElementById("remote-words").dataset;
let latest = { present: "", away: "" };

export function showPresence(presence = latest) {
  latest = presence;
  const [present, away] = [presence.present.split(" "), presence.away.split(" ")];
  for (const mark of document.querySelectorAll(".presence[data-member]")) {
    const [isOnline, isAway] = [present, away].map((members) => members.includes(mark.dataset.member));
    mark.toggleAttribute("data-js-online", isOnline);
    mark.toggleAttribute("data-js-away", isAway);
    const title = isAway ? words.away : isOnline ? words.here : words.gone;
    if (mark.title !== title) mark.title = title;
    const spoken = mark.querySelector(".online");
    if (spoken && isOnline && !spoken.textContent.endsWith(mark.title)) spoken.textContent = `, ${mark.title}`;
  }
}

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => ctx.request && showPresence());
