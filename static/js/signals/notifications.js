// Notifications go through a service worker, because Android shows no others.

const { worker, homeIcon } = document.getElementById("remote-words").dataset;
let registering;

async function register() {
  const registration = await navigator.serviceWorker.register(worker);
  while (!registration.active) {
    const coming = registration.installing ?? registration.waiting;
    await new Promise((changed) => coming.addEventListener("statechange", changed, { once: true }));
  }
  return registration;
}

// Where the browser forbids workers, the title and the icon still tell.
export const prepare = () => (registering ??= register().catch(() => null));

// By its tag, two tabs of one campaign show one notification.
const tagOf = (id) => `${document.body.dataset.campaign} ${id}`;

export async function notify(id, title, body) {
  const registration = await prepare();
  if (Notification.permission !== "granted") return;
  await registration?.showNotification(title, { body, icon: homeIcon, tag: tagOf(id), data: { id, address: location.href } });
}

export async function withdraw(id) {
  for (const shown of (await (await prepare())?.getNotifications({ tag: tagOf(id) })) ?? []) shown.close();
}
