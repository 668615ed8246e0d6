// Markup is built as elements, so that a name is only ever text.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @param {string} tag @param {Record<string, string | number>} attributes
 * @param {...(Child | Child[])} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  for (const child of children.flat()) {
    if (child || child === 0) made.append(child instanceof Node ? child : String(child));
  }
  return made;
}

/** @param {string} key @param {Record<string, string>} [blanks] */
export function say(key, blanks = {}) {
  return game.i18n.format(`TABLEREF.${key}`, blanks);
}

/** @param {number} value */
export function signed(value) {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** Foundry reads a notification as HTML. @param {unknown} error */
export function complain(error) {
  ui.notifications.error(
    element("span", {}, error instanceof Error ? error.message : String(error)).innerHTML,
  );
}
