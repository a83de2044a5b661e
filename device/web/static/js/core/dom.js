// Describes elements, and brings the document into line with a description.
// Strings only ever become text nodes, so a player's name cannot become markup.

import { isolated } from "./direction.js";

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked"]);
const drawn = new WeakMap();

/** `h("p.note", { id }, ...children)`. A child that is null or false keeps its place and shows nothing. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const first = rest[0];
  const props = first?.constructor === Object && !first.tag ? { ...rest.shift() } : {};
  props.class = [classes, props.class].flat().filter(Boolean).join(" ") || null;
  return { tag, props, children: rest.flat(Infinity) };
}

/** Reuses elements where it can, which keeps focus, typing, pictures and animations undisturbed. */
export function draw(parent, ...described) {
  const children = described.flat(Infinity);
  children.forEach((child, at) => {
    const old = parent.childNodes[at];
    const node = child?.tag ? element(parent, old, child) : text(old, child);
    if (!old) parent.append(node);
    else if (old !== node) old.replaceWith(node);
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

function text(old, child) {
  const words = child == null || child === false ? "" : isolated(String(child));
  if (old?.nodeType !== Node.TEXT_NODE) return document.createTextNode(words);
  if (old.data !== words) old.data = words;
  return old;
}

function element(parent, old, { tag, props, children }) {
  const reusable = old?.localName === tag && drawn.get(old).key === props.key;
  const node = reusable ? old : document.createElementNS(tag === "svg" ? SVG : parent.namespaceURI, tag);
  const before = drawn.get(node) ?? {};
  drawn.set(node, props);
  if (!props.island) draw(node, children);
  for (const name of Object.keys({ ...before, ...props })) {
    if (props[name] !== before[name]) set(node, name, props[name]);
  }
  return node;
}

function set(node, name, value) {
  if (name === "key" || name === "island") return;
  if (name.startsWith("on")) node[name] = value || null;
  else if (PROPERTIES.has(name)) node[name] = value ?? "";
  else if (name === "style") node.style.cssText = value || "";
  else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, value);
}
