// Views are plain descriptions of elements. `patch` changes only what differs, so focus, scrolling and
// animations survive a redraw. Strings only ever become text nodes, never markup.

/** @typedef {Record<string, any>} Props Attributes, `on…` listeners, `key`, and `drawn(element, isNew)`. */
/** @typedef {{ tag: string, props: Props, children: View[] }} Tree */
/** @typedef {Tree | string | number | false | undefined | Views} View */
/** @typedef {{ flat(): unknown, [index: number]: View }} Views */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<object, { key: string, tree?: Tree }>} */
const shown = new WeakMap();

/** @type {(tag: string, props?: Props, ...children: View[]) => Tree} */
export const h = (tag, props = {}, ...children) => ({ tag, props, children });

/**
 * Remembers the last result. `patch` passes over a tree that it has already drawn, which keeps large boards quick.
 * @template {unknown[]} A, R
 * @param {(...args: A) => R} make
 * @returns {(...args: A) => R}
 */
export function memo(make) {
  /** @type {{ args: A, result: R } | undefined} */
  let last;
  return (...args) => {
    if (!last?.args.every((arg, index) => arg === args[index])) last = { args, result: make(...args) };
    return last.result;
  };
}

/** @type {(event: Event) => void} */
function dispatch(event) {
  shown.get(event.currentTarget ?? {})?.tree?.props[`on${event.type}`]?.(event);
}

/** A view without a `key` is known by its place. @type {(views: View[], path: string, into: Map<string, Tree | string>) => void} */
function flatten(views, path, into) {
  for (const [index, view] of views.entries()) {
    if (Array.isArray(view)) flatten(view, `${path}${index}.`, into);
    else if (typeof view === "object" && "tag" in view) into.set(`${path}${view.props.key ?? index} ${view.tag}`, view);
    else if (view || view === 0) into.set(`${path}${index}`, String(view));
  }
}

/** @type {(element: any, tree: Tree, before: Tree | undefined) => void} */
function update(element, tree, before) {
  const { key: _, drawn, value, checked, ...props } = tree.props;
  for (const name in { ...before?.props, ...props }) {
    const now = props[name];
    if (now === before?.props[name]) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), dispatch);
    else if (now === undefined || (now === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, now);
  }
  if (tree.children.length || before?.children.length) patch(element, tree.children);
  if (value !== undefined && element.value !== String(value)) element.value = value;
  if (checked !== undefined) element.checked = checked;
  if (drawn) queueMicrotask(() => drawn(element, !before));
}

/** @type {(parent: Element, view: Tree | string) => ChildNode} */
function create(parent, view) {
  if (typeof view === "string") return document.createTextNode(view);
  const isSvg = view.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, view.tag) : document.createElement(view.tag);
}

/** @type {(parent: Element, views: View[]) => void} */
function patch(parent, views) {
  /** @type {Map<string, Tree | string>} */
  const wanted = new Map();
  flatten(views, "", wanted);
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = shown.get(node)?.key ?? "";
    if (wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, view] of wanted) {
    const node = kept.get(key) ?? create(parent, view);
    const before = shown.get(node)?.tree;
    if (typeof view !== "string" && view !== before) update(node, view, before);
    else if (typeof view === "string" && node.nodeValue !== view) node.nodeValue = view;
    shown.set(node, { key, tree: typeof view === "string" ? undefined : view });
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** Draws `views` in `root`. If that removes what had the keyboard's focus, something near it gets the focus. @type {(root: Element, views: View[]) => void} */
export function render(root, views) {
  const around = [];
  for (let element = root.querySelector(":focus-visible"); element; element = element.parentElement)
    around.push(element);
  patch(root, views);
  if (!around.length || root.contains(document.activeElement)) return;
  const heirs = around.flatMap((element, height) =>
    height ? [".primary, [tabindex='0']", "button, select"].map((kind) => element.querySelector(kind)) : element,
  );
  const heir = heirs.find((element) => element?.isConnected);
  if (heir instanceof HTMLElement || heir instanceof SVGElement) heir.focus({ preventScroll: true });
}

/** Joins the class names that apply. @type {(...names: (string | false | undefined)[]) => string} */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** Whether the person has asked for no animation. @type {() => boolean} */
export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
