// Leads from a notification to the thing that it is about. It handles no request and caches nothing.

async function lead({ id, address }) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === new URL(address).pathname);
  if (!tab) return clients.openWindow(`${address.split("#")[0]}#${id}`);
  tab.postMessage({ show: id });
  return tab.focus();
}

addEventListener("install", () => skipWaiting());
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(lead(event.notification.data));
});
