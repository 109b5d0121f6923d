// Builds elements, and updates a tree in place. Text is only ever set as text.

/** @typedef {Node | string | false | null | undefined} Child */

const HANDLERS = ["onclick", "onsubmit"];

/**
 * An element, named as `"button.card.red"`. A false attribute is left out, and a function is a handler.
 * @param {string} name
 * @param {Record<string, string | boolean | undefined | ((event: Event) => void)>} attributes
 * @param {...(Child | Child[])} children
 * @returns {HTMLElement}
 */
export function h(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean).map((each) => `ct-${each}`));
  for (const [attribute, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      Reflect.set(element, attribute, value);
    } else if (value !== false && value !== undefined) {
      element.setAttribute(attribute, String(value));
    }
  }
  for (const child of children.flat()) {
    if (child) element.append(child);
  }
  return element;
}

/** @param {Node} node */
function identity(node) {
  return node instanceof HTMLElement ? `${node.tagName} ${node.dataset.key ?? node.classList[0]}` : "text";
}

/**
 * Makes the children of `parent` like `wanted`. Elements that stay are kept, and with them the focus, typed
 * text and a click that has begun.
 * @param {Element} parent
 * @param {Node[]} wanted
 */
export function update(parent, wanted) {
  const unused = [...parent.childNodes];
  const kept = wanted.map((node) => {
    const place = unused.findIndex((old) => identity(old) === identity(node));
    return place < 0 ? node : makeAlike(unused.splice(place, 1)[0], node);
  });
  for (const node of unused) node.remove();
  kept.forEach((node, place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
  });
}

/**
 * @param {Node} old
 * @param {Node} wanted
 */
function makeAlike(old, wanted) {
  if (!(old instanceof Element && wanted instanceof Element)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(wanted, name));
  update(old, [...wanted.childNodes]);
  return old;
}
