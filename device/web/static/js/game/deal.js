// A game with a discard: the turned tile, the wild tile, and each player's pile and penalties.

import { button, buttons, field, form, note, panel, submit } from "../core/controls.js";
import { finish, unchanged } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, whenPaired } from "../core/pairing.js";
import { app, inPlay, openDialog, stillPlaying } from "../core/store.js";
import { t } from "../core/words.js";
import { picker, tile, tileButton, tileName } from "../drawing/tiles.js";
import { correctableTile } from "../mending/corrections.js";

const TURNED = {
  indicator: { name: "page_discard.indicator", ask: "page_discard.indicator.ask" },
  trump: { name: "page_discard.trump", ask: "page_discard.trump.ask" },
};

export function dealPanel(state) {
  const { rules, has_camera } = state;
  const turned = TURNED[rules.turned_tile];
  const piles = state.game.players.map(({ seat, name }) => ({ ...state.seats[seat], name }));
  return panel(
    t("page_discard.deal"),
    { class: "deal" },
    turned &&
      h(
        "ul.piles",
        turnedTile(turned, rules),
        rules.wild_tile && spot(t("page_discard.wild"), tile(rules.wild_tile, { class: "wild" })),
      ),
    rules.wild_tile && note(t("page_discard.picture_tiles", { tile: tileName(rules.wild_tile) })),
    has_camera && h("ul.piles", { "aria-label": t("page_discard.piles") }, piles.map(pile)),
    claims(state),
    unconfirmedNote(rules),
  );
}

const spot = (label, ...shown) => h("li", h("span", label), shown);

function turnedTile(codes, { indicator }) {
  const choose = whenPaired(() => setIndicator(codes));
  return spot(
    t(codes.name),
    indicator
      ? tileButton(indicator, choose)
      : button(t("page_discard.choose"), choose, { "aria-label": t(codes.ask) }),
  );
}

function setIndicator(codes) {
  let inView = true;
  const choose = (code) => finish(change("PUT", "/api/indicator", { tile: code, in_view: inView }));
  const outOfView = h("input", { type: "checkbox", onchange: ({ target }) => (inView = !target.checked) });
  const body = () => [
    app.state.has_camera && app.state.rules.indicator && field(t("page_discard.out_of_view"), outOfView),
    picker(choose),
  ];
  openDialog(
    t(codes.ask),
    body,
    unchanged((state) => state.game?.id),
  );
}

function pile({ seat, name, pile: tiles, penalty }) {
  return h(
    "li",
    { class: `seat-${seat}` },
    h("bdi.name", name),
    tiles.length
      ? correctableTile(tiles.at(-1), { key: tiles.at(-1).id })
      : h("span.no-tile", { role: "img", "aria-label": t("page_game.doubt.none") }),
    penalty > 0 && penaltyFlag(penalty),
  );
}

export const penaltyFlag = (points) => h("span.flag.penalty", t("page_discard.penalty", { points }));

/** What the camera cannot know, and the players must say. */
function claims({ rules, game }) {
  return buttons(
    game.may_show_twin.length > 0 && button(t("page_discard.twin"), whenPaired(showTwin)),
    rules.priced_hands && !game.ended && button(t("page_discard.hand"), whenPaired(priceHand)),
  );
}

function showTwin() {
  const choice = ({ seat, name }) =>
    button(name, () => finish(change("POST", `/api/seats/${seat}/twin`), t("page.saved")));
  const able = ({ game }) => game?.players.filter(({ seat }) => game.may_show_twin.includes(seat));
  openDialog(t("page_discard.twin.who"), () => h("div.choices", able(app.state).map(choice)), unchanged(able));
}

function priceHand() {
  const save = ({ elements }) =>
    finish(change("PUT", `/api/seats/${elements.seat.value}/hand`, { price: Number(elements.price.value) }));
  const likeliest = String(app.state.current);
  const body = () =>
    form(
      save,
      field(
        t("page_scores.player"),
        h(
          "select",
          { name: "seat", value: likeliest },
          stillPlaying().map(({ seat, name }) => h("option", { value: seat }, name)),
        ),
      ),
      field(
        t("page_discard.hand.price"),
        h("input", { name: "price", type: "number", inputmode: "numeric", min: 1, required: true }),
      ),
      note(t("page_discard.hand.note")),
      buttons(submit(t("page_buttons.out.yes"))),
    );
  openDialog(t("page_discard.hand"), body, inPlay);
}

export function unconfirmedNote({ unconfirmed }) {
  const words = t("page_discard.unconfirmed", { count: unconfirmed.length });
  return unconfirmed.length > 0 && h("a.note", { href: "#setup" }, words);
}
