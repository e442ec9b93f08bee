// What the server tells the scripts about this page.

export const page = document.body.dataset;

// Every text comes from the page, where gettext has translated it.
export const words = document.getElementById("words").dataset;

export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}

// crypto.randomUUID is missing over plain HTTP.
export function newRequestKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export function fromTemplate(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
}

export function announce(text) {
  const line = document.createElement("p");
  line.textContent = text;
  document.getElementById("announcer").append(line);
  setTimeout(() => line.remove(), 10_000);
}

export function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const date = new Date(time.dateTime);
    const today = date.toDateString() === new Date().toDateString();
    const style = "day" in time.dataset
      ? { dateStyle: "long" }
      : { timeStyle: "short", dateStyle: today ? undefined : "short" };
    time.textContent = date.toLocaleString(document.documentElement.lang, style);
  }
  // A download names the day of that moment as this page does.
  for (const link of root.querySelectorAll("a[data-dated]")) {
    link.search = `utc_offset=${-new Date(link.dataset.dated).getTimezoneOffset()}`;
  }
}

showLocalTimes(document);
document.addEventListener("htmx:after:swap", () => showLocalTimes(document));
