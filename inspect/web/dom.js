// Builds and updates elements. Text only ever becomes a text node or the value of
// an attribute, so no name is read as markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.flat().filter(Boolean));

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of present(children)) element.append(child);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {...Child} children */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {...Child} children */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** An icon from index.html. A status has a shape as well as a color. @param {string} name */
export const icon = (name) => svg("svg", { class: `icon ${name}`, role: "img", "aria-label": name }, svg("use", { href: `#i-${name}` }));

/** @param {string} text */
export const hint = (text) => html("p", { class: "hint" }, text);

/**
 * Gives an element new children, and keeps the old ones that fit, so that focus,
 * typing and clicks survive twenty updates a second.
 * @param {Element} parent @param {...Child} children
 */
export function patch(parent, ...children) {
  const wanted = present(children).map((child) => (typeof child === "string" ? new Text(child) : child));
  const existing = [...parent.childNodes];
  wanted.forEach((child, i) => {
    const old = existing[i];
    if (!old) parent.append(child);
    else if (old.nodeName !== child.nodeName) old.replaceWith(child);
    else if (old instanceof Element && child instanceof Element) morph(old, child);
    else if (old.nodeValue !== child.nodeValue) old.nodeValue = child.nodeValue;
  });
  for (const surplus of existing.slice(wanted.length)) surplus.remove();
}

/** @param {Element} old @param {Element} next */
function morph(old, next) {
  if (old instanceof HTMLInputElement && next instanceof HTMLInputElement) {
    if (old === document.activeElement && old.name === next.name) return;
    if (old === document.activeElement) old.blur();
    old.value = next.value;
  }
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patch(old, [...next.childNodes]);
}

/**
 * Handles clicks on whatever has a data attribute, now or later.
 * @param {string} name @param {(value: string, element: Element) => void} handle
 */
export function onClick(name, handle) {
  document.addEventListener("click", ({ target }) => {
    const element = target instanceof Element && target.closest(`[data-${name}]`);
    if (element) handle(element.getAttribute(`data-${name}`) ?? "", element);
  });
}
