// Each player's rack as a count, the pool, and showing a rack at the end.

import { button, buttons, note, panel, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { command, whenPaired } from "../core/pairing.js";
import { players } from "../core/store.js";
import { t } from "../core/words.js";
import { tablePhoto } from "../drawing/board.js";
import { inRackOrder } from "../drawing/tiles.js";
import { correctCount, correctableTile } from "../mending/corrections.js";
import { photoButton, seenRack, totalButton, typeRack } from "../mending/rack-entry.js";

const MOST_BACKS = 30;

export function racks(state) {
  const pool = h(
    "li.pool",
    h("span.pile", h("i"), h("i"), h("i")),
    h("strong.count", state.pool),
    h("span", t("page_game.pool")),
  );
  return h(
    "ul.racks",
    { "aria-label": t("page_game.racks") },
    players().map((seat) => rack(seat, state)),
    state.has_camera && pool,
  );
}

function statusOf({ seat, opened, pairs, left, shown }, { game, has_camera, rules }) {
  if (game.ended?.out === seat) return t("page_game.status.out");
  if (left) return t("page_game.status.left");
  if (shown) return t("page_game.status.shown");
  if (pairs) return t("page_discard.status.pairs");
  return (
    has_camera && !rules.shows_hand && t(opened ? "page_game.status.opened" : "page_game.status.unopened")
  );
}

function rack(player, state) {
  const { seat, name, count, opened, left } = player;
  const { current, game, has_camera } = state;
  const mend = () => (game.ended || left ? typeRack(seat, player.rack ?? []) : correctCount(seat));
  const backs = Array.from({ length: Math.min(count, MOST_BACKS) }, () => h("i"));
  return h(
    "li",
    h(
      "button.rack",
      {
        type: "button",
        class: `seat-${seat}`,
        "aria-current": seat === current,
        disabled: game.ended?.out === seat,
        onclick: whenPaired(mend),
      },
      h("span.name", name),
      h("span.status", { class: opened && "opened" }, statusOf(player, state)),
      has_camera && [
        h("strong.count", count, h("span.unseen", " ", t("page_game.rack.tiles", { count }))),
        h("span.backs", backs),
      ],
    ),
  );
}

export function rackPanel({ current, queried, picture, looking, largest_upload, seats }) {
  const { seen } = seats[current];
  const read = inRackOrder(queried ?? [], (placed) => placed.tile);
  const type = whenPaired(() => typeRack(current, read.length ? read.map((placed) => placed.tile) : seen));
  return panel(
    t("page_game.show.title"),
    { class: "showing" },
    read.length > 0
      ? [
          h(
            "div.shelf",
            h(
              "span.meld",
              read.map((placed) => correctableTile(placed)),
            ),
          ),
          tablePhoto(picture, read, t("page.the_rack")),
        ]
      : seen.length > 0
        ? seenRack(current)
        : h("p", t("page_game.show.turn_up")),
    buttons(
      read.length > 0 &&
        primary(t("page_game.show.accept", { count: read.length }), () => command("overrule"), {
          disabled: looking,
        }),
      button(t("page_game.show.look"), () => command("look-again"), { disabled: looking }),
      photoButton(current),
      button(t("page_game.show.type"), type),
      totalButton(current),
    ),
    note(t("page_game.show.photo_note", { megabytes: largest_upload / 1e6 })),
  );
}
