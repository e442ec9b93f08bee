// Says how much waits, and how much of that is below the edge of its list.

const list = document.querySelector(".waiting");
const below = document.getElementById("waits-below");

export const urgent = () => [...(list?.querySelectorAll(".prompt:not(.pending)") ?? [])];

function hiddenBelow() {
  const edge = list.getBoundingClientRect().bottom;
  const isMostlyBelow = ({ top, height }) => top + height / 2 > edge;
  return urgent().filter((prompt) => isMostlyBelow(prompt.getBoundingClientRect()));
}

export function showWaiting() {
  for (const badge of document.querySelectorAll("[data-counts]")) badge.textContent = urgent().length || "";
  if (!below) return;
  const count = hiddenBelow().length;
  below.hidden = !count;
  below.querySelector("b").textContent = count;
}

below?.addEventListener("click", () => {
  const heading = list.querySelector("h2").getBoundingClientRect();
  list.scrollBy(0, hiddenBelow()[0].getBoundingClientRect().top - heading.bottom);
});
list?.addEventListener("scroll", showWaiting);
if (list) new ResizeObserver(showWaiting).observe(list);
showWaiting();
