/** @typedef {import("./tags.js").Part} Part */
/** @typedef {Record<string, unknown>} Attributes */

const SHAPES = ["svg", "g", "path", "text", "circle", "image", "use", "rect"];

/**
 * @param {Part[]} parts
 * @returns {(Node | string)[]}
 */
const present = parts => parts.flatMap(part => Array.isArray(part) ? present(part) : part === 0 || part ? [part instanceof Node ? part : String(part)] : []);

/**
 * Makes an element: `h("button.primary", { onclick }, "Sign")`. Children that are text stay text.
 * @template {string} Spec
 * @param {Spec} spec A tag, which is `div` if left out, and its classes.
 * @param {(Part | Attributes)[]} parts Attributes may come first.
 * @returns {import("./tags.js").Made<Spec>}
 */
export function h(spec, ...parts) {
  const [tag, ...classes] = spec.split(".");
  const element = SHAPES.includes(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag || "div");
  element.classList.add(...classes);
  if (element instanceof HTMLButtonElement) element.type = "button";
  const given = /** @type {Attributes} */ (parts[0]?.constructor === Object ? parts.shift() : {});
  element.append(...present(/** @type {Part[]} */ (parts)));
  for (const [name, value] of Object.entries(given)) {
    if (name.startsWith("on") || name === "value" || name === "checked") Object.assign(element, { [name]: value });
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  return /** @type {import("./tags.js").Made<Spec>} */ (element);
}

/** @type {(element: Element, ...parts: Part[]) => void} */
export const fill = (element, ...parts) => element.replaceChildren(...present(parts));

/** The element that holds the page. */
export const app = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @typedef {(text: Part, onclick: (event: MouseEvent) => unknown, more?: Attributes) => HTMLButtonElement} ButtonMaker */
/** @type {ButtonMaker} */
export const button = (text, onclick, more = {}) => h("button", { onclick, ...more }, text);
/** @type {ButtonMaker} */
export const primary = (text, onclick, more = {}) => h("button.primary", { onclick, ...more }, text);

/**
 * A handler that ignores the second half of a double click, and any click until its work is done.
 * @template {Event} E
 * @param {(event: E) => unknown} work
 * @returns {(event: E) => Promise<void>}
 */
export function once(work) {
  let working = false;
  return async event => {
    event.preventDefault();
    if (working || event instanceof MouseEvent && event.detail > 1) return;
    const control = event instanceof SubmitEvent ? event.submitter : event.currentTarget;
    const mark = (/** @type {boolean} */ is) => control instanceof Element && control.classList.toggle("working", is);
    mark(working = true);
    try {
      await work(event);
    } finally {
      mark(working = false);
    }
  };
}

/** @type {ButtonMaker} A button for something that must not be done twice. */
export const action = (text, work, more) => button(text, once(work), more);
/** @type {ButtonMaker} */
export const mainAction = (text, work, more) => primary(text, once(work), more);
/** @type {(heading: string, ...parts: Part[]) => HTMLElement} */
export const card = (heading, ...parts) => h("section.card", h("h3", heading), parts);
/** @type {(text: string) => string} */
export const capital = text => text.replace(/^./, first => first.toUpperCase());
/** @type {(text: string, ...control: Part[]) => HTMLElement} */
export const labelled = (text, ...control) => h("label.field", h("span", text), control);
/** @type {(options: (string | number)[][], more?: Attributes) => HTMLSelectElement} */
export const choice = (options, more = {}) => h("select", more, options.map(([value, text]) => h("option", { value }, text)));
/** @type {(key: string) => string} */
export const spoken = key => capital(key.replaceAll(/[_-]/g, " "));
/** @type {(lines: string[]) => HTMLElement[]} */
export const paragraphs = lines => lines.map(line => h(line.startsWith("  ") ? "p.detail" : "p", line.replace(/^# /, "").trim()));
/** @type {(...parts: Part[]) => HTMLElement} */
export const bar = (...parts) => h("header.bar", h("a.brand", { href: "#" }, "Fieldpost"), parts);

/**
 * Draws a part of the page afresh, and gives the keyboard back to the control with the same `data-path`.
 * @param {Element} element
 * @param {Part[]} parts
 */
export function redraw(element, ...parts) {
  keepingFocus(element, () => fill(element, parts));
}

/** @type {(element: Element, change: () => void) => void} */
function keepingFocus(element, change) {
  const active = document.activeElement;
  const path = element.contains(active) && active?.getAttribute("data-path");
  change();
  const again = path && element.querySelector(`[data-path="${CSS.escape(path)}"]`);
  if (again instanceof HTMLElement || again instanceof SVGElement) again.focus({ preventScroll: true });
}

/** What each child that `renew` has made was made from. @type {WeakMap<Element, string | null>} */
const sources = new WeakMap();

/**
 * Gives an element one child for each source, and leaves in place those that it has already: laying them all out afresh is slow.
 * @param {Element} element
 * @param {(string | null)[]} wanted A child for null is always made afresh.
 * @param {(index: number) => Element} make
 */
export function renew(element, wanted, make) {
  const old = Map.groupBy(element.children, one => sources.get(one) ?? undefined);
  const children = wanted.map((source, index) => source !== null && old.get(source)?.shift() || make(index));
  keepingFocus(element, () => {
    for (const gone of [...old.values()].flat()) gone.remove();
    let next = element.firstElementChild;
    for (const [index, one] of children.entries()) {
      sources.set(one, wanted[index]);
      one === next ? next = one.nextElementSibling : element.insertBefore(one, next);
    }
  });
}

/**
 * Gives a function that redraws an element only when what it shows has changed, so that nothing open or focused in it is lost for nothing.
 * @param {Element} element
 * @returns {(shown: unknown, parts: () => Part) => void}
 */
export function whenChanged(element) {
  let last = "";
  return (shown, parts) => {
    if (last !== (last = JSON.stringify([shown]))) redraw(element, parts());
  };
}

/**
 * What a key press asks for, if it is Ctrl+Z or Ctrl+Y outside any field that has its own undo.
 * @param {KeyboardEvent} event
 * @returns {"undo" | "redo" | null}
 */
export function undoKey(event) {
  if (!event.ctrlKey && !event.metaKey || event.target instanceof Element && event.target.matches("input, textarea")) return null;
  const key = event.key.toLowerCase();
  return key === "z" ? event.shiftKey ? "redo" : "undo" : key === "y" ? "redo" : null;
}
