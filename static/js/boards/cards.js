// A pin's card and a thread's label, made from the templates within a board's element.

/** @param {string} title */
const initialOf = (title) => [...title.replace(/^(the|an?|der|die|das|eine?) (?=.)/i, "")][0].toUpperCase();

/** @param {HTMLElement} board @param {string} name */
function copy(board, name) {
  const template = /** @type {HTMLTemplateElement} */ (board.querySelector(`[data-part=${name}]`));
  return /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
}

/** @param {HTMLElement} board @param {string} thing @param {string} version */
export function pictureOf(board, thing, version) {
  const [kind, id] = thing.split(":");
  return `${board.dataset[`${kind}Picture`]?.replace(/\/0\/(?=\D*$)/, `/${id}/`)}?v=${version}`;
}

/** @param {HTMLElement} board @param {import("./canvas.js").Pin} pin */
export function cardFor(board, pin) {
  const card = copy(board, "card");
  const [face, title] = /** @type {HTMLElement[]} */ ([...card.children]);
  Object.assign(card.dataset, { thing: pin.thing, kind: pin.kind });
  card.classList.toggle("veiled", Boolean(pin.veiled));
  title.textContent = pin.title;
  if (pin.picture_version) {
    const src = `${pictureOf(board, pin.thing, pin.picture_version)}&small=1`;
    face.replaceWith(
      Object.assign(new Image(), { className: "face", alt: "", loading: "lazy", draggable: false, src }),
    );
  } else face.dataset.initial = initialOf(pin.title);
  return card;
}

/** @param {HTMLElement} board @param {import("./canvas.js").Relation} relation @param {boolean} isVeiled */
export function labelFor(board, { id, label, author }, isVeiled) {
  const element = copy(board, "label");
  element.classList.toggle("veiled", isVeiled);
  element.classList.toggle("theory", Boolean(author));
  element.children[1].textContent = label;
  // A bond is changed on its sheet, and shows when its page does.
  if (!id) element.querySelector("[data-does]")?.remove();
  else if (board.dataset.list) element.dataset.relation = String(id);
  return element;
}
