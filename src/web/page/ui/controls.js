// Buttons and fields.

import { range } from "../model/cells.js";
import { classes, h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Props, Tree, View } from "./dom.js" */
/** @typedef {Props & { icon?: import("./icons.js").Icon, kind?: string, off?: boolean }} ButtonProps */
/** @typedef {string[][]} Choices Each is a value and its label. */

/** Passes over the second click of a double click, and a key that is held down. @type {(event: UIEvent) => boolean} */
export const isEcho = (event) => event.detail > 1 || (event instanceof KeyboardEvent && event.repeat);

/** A button that is `off` keeps the focus, which a disabled one would drop. @type {(label: View, press: () => unknown, props?: ButtonProps) => Tree} */
export function button(label, press, { icon: name, kind, off, ...props } = {}) {
  const onclick = () => off || press();
  return h(
    "button",
    { type: "button", class: classes("button", kind), "aria-disabled": off || undefined, onclick, ...props },
    name && icon(name),
    label && h("span", {}, label),
  );
}

/** @type {(name: import("./icons.js").Icon, label: string, press: () => unknown, props?: ButtonProps) => Tree} */
export const iconButton = (name, label, press, props) =>
  button("", press, { icon: name, kind: "quiet square", "aria-label": label, title: label, ...props });

/** @type {(choices: Choices, value: string | number, choose: (value: string) => void, props?: Props) => Tree} */
export function select(choices, value, choose, props) {
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ event) => choose(event.target.value);
  const options = choices.map(([value, label]) => h("option", { value }, label));
  return h("select", { value, onchange, ...props }, options);
}

/** @type {(label: string, control: Tree) => Tree} */
export const field = (label, control) =>
  h(
    "label",
    { class: "field" },
    h("span", {}, label),
    h(control.tag, { "aria-label": label, ...control.props }, control.children),
  );

/** @type {(label: string, from: number, to: number, value: number, choose: (value: number) => void) => Tree} */
export function numberField(label, from, to, value, choose) {
  const choices = range(from, to).map((number) => [`${number}`, `${number}`]);
  return field(
    label,
    select(choices, value, (text) => choose(Number(text))),
  );
}

/** @type {(tag: "input" | "textarea", value: string, type: (text: string) => void, props?: Props) => Tree} */
export function textBox(tag, value, type, props) {
  const oninput = (/** @type {{ target: HTMLInputElement }} */ event) => type(event.target.value);
  return h(tag, { value, oninput, spellcheck: "false", autocapitalize: "off", autocomplete: "off", ...props });
}

/** @type {(label: string, checked: boolean, set: (checked: boolean) => void) => Tree} */
export function toggle(label, checked, set) {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ event) => set(event.target.checked);
  return h("label", { class: "toggle" }, h("input", { type: "checkbox", role: "switch", checked, onchange }), label);
}

/** @type {(label: string, choices: Choices, value: string, choose: (value: string) => void) => Tree} */
export function segments(label, choices, value, choose) {
  const segment = (/** @type {string[]} */ [choice, text]) =>
    h("button", { type: "button", "aria-pressed": choice === value, onclick: () => choose(choice) }, text);
  return h("div", { class: "segments", role: "group", "aria-label": label }, choices.map(segment));
}

/** @type {(...buttons: View[]) => Tree} */
export const actions = (...buttons) => h("div", { class: "actions" }, buttons);

/** @type {(...text: View[]) => Tree} */
export const note = (...text) => h("p", { class: "note" }, text);

/** A result that screen readers speak when it changes. @type {(kind: string, title: View, ...text: View[]) => Tree} */
export const callout = (kind, title, ...text) =>
  h(
    "div",
    { class: `callout ${kind}`, role: "status" },
    h("strong", {}, title),
    text.some(Boolean) && h("p", {}, text),
  );

/** Shows `parts`, and gives screen readers a sentence in their place. @type {(sentence: string, ...parts: View[]) => View} */
export const spokenAs = (sentence, ...parts) => [
  h("span", { class: "unseen" }, sentence),
  // Bare text in a box with `display: contents` can leak into the spoken name.
  h(
    "span",
    { class: "unspoken", "aria-hidden": true },
    parts.map((part) => (typeof part === "string" ? h("span", {}, part) : part)),
  ),
];
