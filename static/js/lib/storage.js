// The browser's storage may be full or forbidden, and the page works without it.

export function inStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
