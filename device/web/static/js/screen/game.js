// A game in play on /screen: whose turn it is, the clock, the counts, the table, and what is in dispute.

import { h } from "../core/dom.js";
import { inPlay, nameOf, players } from "../core/store.js";
import { sentence, t } from "../core/words.js";
import { culprits } from "../drawing/board.js";
import { COLOURS, inTableOrder, joker, tileName } from "../drawing/tiles.js";
import { moodOf, title } from "../game/banner.js";
import { clock } from "../game/clock.js";
import { listPanel } from "./fitting.js";

const LONG_HEADING = 26; // letters, beyond which it may take a second line from the table

export function gameView(state) {
  const said = sentences(state);
  const bare = !state.has_camera && !said.length;
  return [
    h(
      "header",
      { class: [moodOf(state), `seat-${state.current}`, bare && "alone"] },
      h(
        "div",
        h("h1", { class: heading(state).length > LONG_HEADING && "long" }, heading(state)),
        (moodOf(state) !== "foul" || !state.fouls.length) && h("p", { role: "status" }, state.headline),
      ),
      inPlay() && clock(),
    ),
    h(
      "ul.seats",
      players().map((seat) => seatCard(seat, state)),
      turnedTile(state.rules),
    ),
    !bare &&
      h(
        "div.columns",
        state.has_camera && table(state),
        said.length > 0 &&
          listPanel(
            t(state.fouls.length ? "page_game.foul" : "page.notices"),
            said.map((words) => h("li", sentence(words))),
            { list: "sentences" },
          ),
      ),
  ];
}

function heading(state) {
  const named = state.current !== null && (inPlay() || state.has_camera);
  return named ? title(state) : t("page_scores.nearly");
}

const sentences = ({ fouls, doubts, notices, headline }) => [
  ...new Set([
    ...fouls.map(({ message }) => message),
    ...[...doubts, ...notices].map(({ message }) => message).filter((words) => !headline.includes(words)),
  ]),
];

/** With no camera the referee knows no counts, so it shows none. */
function seatCard({ seat, count, opened, left, pile, penalty }, { current, has_camera, rules }) {
  const unopened = has_camera && !opened && !rules.shows_hand && inPlay();
  return h(
    "li",
    { class: [`seat-${seat}`, seat === current && "current"] },
    h("bdi.name", nameOf(seat)),
    has_camera &&
      h("span.holding", h("b.count", count ?? ""), pile.length > 0 && h("span.meld", face(pile.at(-1).tile))),
    h(
      "span.quiet",
      left ? t("page_game.status.left") : unopened ? t("page_game.status.unopened") : "\u00a0",
      penalty > 0 && [" ", h("b", `+${penalty}`)],
    ),
  );
}

const turnedTile = ({ wild_tile: wild }) =>
  wild &&
  h("li", h("span", t("page_discard.wild")), h("span.holding", h("span.meld", face(wild))), h("span"));

function table({ table: accepted, present, live, fouls, missing, doubts, game, headline }) {
  const rows = present ?? live ?? accepted;
  const old = new Set(accepted.flat().map(({ id }) => id));
  const unjudged = rows.flat().some(({ id }) => !old.has(id));
  // A foul that nobody pressed for is marked while the headline speaks of it. Its row may have moved.
  const pointedOut = game.unpressed
    .flatMap((turn) => turn.pointed_out)
    .filter(({ message }) => headline.includes(message))
    .map((foul) => ({ ...foul, row: null }));
  const blame = (foul) => culprits(foul, rows, missing, accepted).flat();
  const blamed = new Set([...fouls, ...pointedOut].flatMap(blame));
  const marks = ({ id, place }) => [
    (unjudged ? !old.has(id) : game.last_played.includes(id)) && "fresh",
    doubts.some((doubt) => doubt.place.x === place.x && doubt.place.y === place.y) && "doubted",
  ];
  const meld = (row) =>
    h(
      "li.meld",
      { class: row.some((placed) => blamed.has(placed)) && "faulty" },
      row.map((placed) => face(placed.tile, marks(placed))),
    );
  const melds = inTableOrder(rows).map(({ row }) => meld(row));
  const gone = missing.length > 0 && [h("li", t("page_game.table.gone")), meld(missing)];
  const shown = melds.length || gone ? [melds, gone] : h("li.quiet", t("page_game.table.empty"));
  return listPanel(t("page_game.table"), shown, { list: "melds", panel: "wide" });
}

/** A tile whose number is real text, so that it is as large as the rest. */
function face(code, marks = []) {
  const props = { class: [`ink-${code[0]}`, ...marks], role: "img", "aria-label": tileName(code) };
  const drawn =
    code === "J"
      ? h("svg.joker", { viewBox: "-18 -26 36 48" }, joker())
      : [code.slice(1), h("svg", { viewBox: "-8 -8 16 16" }, h("path", { d: COLOURS[code[0]].shape }))];
  return h("span.face", { ...props, "data-tile": code }, drawn);
}
