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

// These two write only what changes: the same value again would still restyle the page.
export function mark(element, name, value) {
  if (!value) element?.removeAttribute(name);
  else if (element?.getAttribute(name) !== value) element?.setAttribute(name, value);
}

export function showText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

const TIME_STYLES = {
  day: { dateStyle: "long" },
  today: { timeStyle: "short" },
  earlier: { timeStyle: "short", dateStyle: "short" },
  "unless-today": { day: "numeric", month: "short" },
  evening: { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit", timeZoneName: "short" },
};
// The reader's own kind of the page's language: 3/5 is March in Boston and May in Bristol.
const { lang } = document.documentElement;
const locale = navigator.languages.find((each) => each.match(`^${lang}-[A-Z]{2}$`)) ?? lang;
// Making a format takes far longer than using it.
const formats = {};
let shownDay = new Date().toDateString();

export function showLocalTimes(root) {
  const today = new Date().toDateString();
  // After midnight, the times that are on the page need their date.
  if (today !== shownDay) {
    shownDay = today;
    showLocalTimes(document);
  }
  for (const time of root.querySelectorAll("time[datetime]")) {
    const date = new Date(time.dateTime);
    const isToday = date.toDateString() === today;
    const style = time.dataset.style ?? (isToday ? "today" : "earlier");
    formats[style] ??= new Intl.DateTimeFormat(locale, TIME_STYLES[style]);
    // A day stays with its month.
    showText(time, isToday && style === "unless-today" ? "" : formats[style].format(date).replace(/(\d\.?(?= [A-Z][a-zä])|[a-z](?= \d+(?:,| at|$))) /, "$1\u00a0"));
  }
  // A download names the day of that moment, or today, as this page does.
  for (const link of root.querySelectorAll("a[data-dated]")) {
    link.search = `utc_offset=${-new Date(link.dataset.dated || Date.now()).getTimezoneOffset()}`;
  }
}

showLocalTimes(document);
// A push has its times before it is swapped in.
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => ctx.request && showLocalTimes(document));
