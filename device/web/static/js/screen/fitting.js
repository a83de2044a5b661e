// Nobody scrolls a television. Each list is drawn as large as fits; if even the smallest text does not,
// it is shown a page at a time.

import { h } from "../core/dom.js";

const SIZES = [2.2, 1.9, 1.6, 1.4, 1.2, 1.1, 1];

/** A titled panel round a list that `fitLists` looks after. */
export const listPanel = (title, items, { list, panel } = {}) =>
  h("section.panel", { class: panel }, h("h2", title), h("ul.fitted", { class: list }, items));

const overflows = (list) => list.scrollHeight > list.clientHeight || list.scrollWidth > list.clientWidth;

/** `page` counts up for ever, and each list goes round its own pages. */
export function fitLists(page) {
  for (const list of document.querySelectorAll(".fitted")) {
    const items = [...list.children];
    const show = (shown) => items.forEach((item) => (item.hidden = !shown.includes(item)));
    show(items);
    const fits = SIZES.some((size) => {
      list.style.setProperty("--size", size);
      return !overflows(list);
    });
    if (fits) continue;
    const pages = [[]];
    for (const item of items) {
      show([...pages.at(-1), item]);
      if (overflows(list) && pages.at(-1).length) pages.push([]);
      pages.at(-1).push(item);
    }
    show(pages[page % pages.length]);
  }
}
