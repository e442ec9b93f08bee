// The signals that this device has opted in to. Their code is loaded only then.

import { inStorage } from "../lib/storage.js";

const KEY = "device options";
const stored = () => inStorage(() => JSON.parse(localStorage.getItem(KEY))) ?? {};
let options = stored();

const sounds = () => import("./sounds.js");
const notifications = () => import("./notifications.js");

export const play = (option, sound) => options[option] && sounds().then((all) => all.play(sound));
// A browser refuses, and complains, until the page has been touched.
export const vibrate = () => options.vibration && !lacking().vibration && navigator.userActivation?.hasBeenActive !== false && navigator.vibrate([120, 80, 120]);
export const withNotifications = (use) => options.notifications && !lacking().notifications && notifications().then(use);

function lacking() {
  const notifications = !isSecureContext ? "https"
    : !("Notification" in window && "serviceWorker" in navigator) ? "notifications"
    : Notification.permission === "denied" && "permission";
  // Firefox on Android and browsers on a laptop have the function, and it does nothing.
  const vibrates = navigator.vibrate && matchMedia("(pointer: coarse)").matches && !navigator.userAgent.includes("Firefox/");
  return { notifications, vibration: !vibrates && "vibration" };
}

function showOptions() {
  const lacks = lacking();
  for (const box of document.querySelectorAll("[data-option]")) {
    box.disabled = Boolean(lacks[box.dataset.option]);
    box.checked = Boolean(options[box.dataset.option]) && !box.disabled;
  }
  for (const hint of document.querySelectorAll("[data-lacks]")) hint.hidden = !Object.values(lacks).includes(hint.dataset.lacks);
}

document.addEventListener("change", async ({ target }) => {
  const { option } = target.dataset;
  if (!option) return;
  const needsLeave = option === "notifications" && target.checked;
  options[option] = needsLeave ? (await Notification.requestPermission()) === "granted" : target.checked;
  inStorage(() => localStorage.setItem(KEY, JSON.stringify(options)));
  showOptions();
  if (option === "vibration") vibrate();
  else if (option === "notifications") withNotifications((all) => all.prepare());
  else play(option, option);
});

addEventListener("storage", ({ key }) => key === KEY && (options = stored()));
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => ctx.request && showOptions());
showOptions();
// Sound has to be listening for the first tap, which is what allows it.
if (options.chime || options.dice) sounds();
