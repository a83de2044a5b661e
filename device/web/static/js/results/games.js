// The history: every game, and each one turn by turn.

import { load } from "../core/connection.js";
import { button, buttons, note, once, panel } from "../core/controls.js";
import { h } from "../core/dom.js";
import { whenPaired } from "../core/pairing.js";
import { app, changing, inGame } from "../core/store.js";
import {
  dated,
  dayOf,
  editionName,
  listed,
  minutes,
  rich,
  rulesName,
  sentence,
  signed,
  t,
} from "../core/words.js";
import { hintsTaken } from "../hints/hint.js";
import { foulPhoto, tablePhoto } from "../drawing/board.js";
import { inRackOrder, inTableOrder, meld, tile } from "../drawing/tiles.js";
import { penaltyFlag } from "../game/deal.js";
import { correctableTile, correctionsPanel } from "../mending/corrections.js";
import { reportButton } from "../mending/report.js";
import { clubPanel } from "./club.js";
import { missedScreen } from "./missed.js";
import { enterPaperGame, resultButtons } from "./paper.js";
import { missedLink, sheetPanel } from "./scores.js";

const PAGE = 20;
const EXPORTS = {
  csv: t("page_scores.export.csv"),
  json: t("page_scores.export.json"),
  zip: t("page_scores.export.zip"),
};

const unfolded = new Set();
let offset = 0;

export function games(state, id, section) {
  if (/^\d+$/.test(id) && section === "missed") return missedScreen(state, id);
  if (/^\d+$/.test(id)) {
    const current = state.game?.id === Number(id);
    const story = load(`/api/games/${id}`, current ? state.game.entries : "over");
    return [
      h("h1.title", t("page_scores.game", { number: id })),
      once(story, (game) => oneGame(game, current && !game.abandoned)),
    ];
  }
  const version = [state.game?.id, state.game?.entries];
  return [
    h("h1.title", t("page.tab.games")),
    buttons(button(t("page_people.paper"), whenPaired(enterPaperGame))),
    once(load(`/api/games?limit=${PAGE}&offset=${offset}`, version), list),
    clubPanel(),
  ];
}

function list({ count, games: entries }) {
  if (!count) return h("p.empty", t("page_scores.no_games"));
  const turn = (by) => changing(() => (offset += by));
  return [
    h("ul.games", entries.map(entry)),
    buttons(
      offset > 0 && button(t("page_scores.newer"), turn(-PAGE)),
      offset + PAGE < count && button(t("page_scores.older"), turn(PAGE)),
    ),
  ];
}

function entry(game) {
  const { id, started, day, players, edition, turns, state, scores, winners, source, mended } = game;
  const result = ({ seat, name }, at) =>
    h(
      "span.result",
      { class: `seat-${seat}` },
      winners.includes(seat) && "★ ",
      h("bdi.name", name),
      at in scores && h("b", signed(scores[at])),
    );
  const results = h("span.results", players.map(result));
  if (source !== "table") {
    const facts = [
      dayOf(`${day}T12:00`),
      editionName(edition),
      t(source === "paper" ? "page_people.from_paper" : "page_people.imported"),
    ];
    return h("li.game", h("span.note", facts.join(" · ")), results, resultButtons(game));
  }
  const facts = [dated(started), editionName(edition), t("page_scores.turns", { count: turns })];
  if (state !== "finished")
    facts.push(t(state === "abandoned" ? "page_scores.given_up" : "page_scores.unfinished"));
  if (mended) facts.push(t("page_results.mended"));
  return h("li", h("a.game", { href: `#games/${id}` }, h("span.note", facts.join(" · ")), results));
}

function oneGame(game, correctable) {
  const names = Object.fromEntries(game.players.map(({ seat, name }) => [seat, name]));
  const file = ([format, label]) =>
    h("a.button", { href: `/api/games/${game.id}/export?format=${format}`, download: "" }, label);
  const turns = game.turns.map((turn, at) =>
    fold(`${game.id} turn ${at}`, turn.seat, [h("span.number", at + 1), gist(turn, names)], () => [
      detail(turn, game.turns[at - 1]?.table ?? [], correctable),
      correctable && app.state.has_camera && buttons(reportButton(at + 1)),
    ]),
  );
  const racks = game.racks.map(({ seat, tiles, total, picture }) => {
    const summary = [
      h("span.gist", rich("page_scores.left_with", { name: h("bdi.name", names[seat]) })),
      tiles
        ? meld(inRackOrder(tiles), "small")
        : total === null
          ? t("page_scores.rack_not_read")
          : t("page_scores.rack_total", { count: total }),
    ];
    return fold(
      `${game.id} rack ${seat}`,
      seat,
      summary,
      () => tablePhoto(picture, [], t("page.the_rack")) ?? note(t("page_scores.no_picture")),
    );
  });
  return [
    h(
      "p",
      t("page_scores.about", {
        players: listed(Object.values(names)),
        date: dated(game.started),
        rules: rulesName(game.rules),
      }),
      game.abandoned && [" ", sentence(t("page_scores.given_up"))],
    ),
    hintsTaken(game),
    h(
      "div.buttons",
      { role: "group", "aria-label": t("page_scores.export") },
      Object.entries(EXPORTS).map(file),
    ),
    game.sheet && sheetPanel(game.sheet, game.players, correctable),
    game.sheet && !inGame() && missedLink(game.id),
    !(inGame() && app.state.phase !== "racks" && app.state.game.id === game.id) &&
      resultButtons(asListed(game), () => (location.hash = "#games")),
    correctable && correctionsPanel(app.state),
    panel(
      t("page_scores.turn_by_turn"),
      {},
      turns.length ? h("ol.turns", turns, racks) : h("p.empty", t("page_scores.no_turns")),
    ),
  ];
}

const asListed = ({ id, players, sheet, day, edition, turns }) => ({
  id,
  players,
  day,
  scores: sheet?.lines.map(({ score }) => score) ?? [],
  edition,
  turns: turns.length,
});

/** Its pictures are fetched only once it is opened. */
function fold(key, seat, summary, body) {
  const ontoggle = changing(({ target }) => (target.open ? unfolded.add(key) : unfolded.delete(key)));
  const open = unfolded.has(key);
  return h(
    "li",
    { key, class: `seat-${seat}` },
    h("details", { ontoggle, open }, h("summary", summary), open && h("div.detail", body())),
  );
}

/** A foul that still stands when time runs out is called again. */
function distinct(fouled) {
  const words = (call) => JSON.stringify(call?.fouls);
  return fouled.filter((call, at) => words(call) !== words(fouled[at - 1]));
}

/** Who did what, with the tiles that they laid. */
export function turnInBrief(turn, names) {
  const did = {
    played: "page_scores.turn.laid",
    drew: turn.discarding
      ? "page_discard.turn"
      : turn.drawn
        ? "page_scores.turn.drew"
        : "page_scores.turn.passed",
    unseen: "page_scores.turn.unseen",
    caught_up: "page_scores.turn.caught_up",
  }[turn.outcome];
  return [
    h("span.gist", rich(did, { name: h("bdi.name", names[turn.seat]), count: turn.drawn })),
    turn.played.length > 0 &&
      meld(
        turn.played.map((placed) => placed.tile),
        "small",
      ),
  ];
}

/** A foul that nobody pressed for. It costs nothing. */
export const pointedOut = ({ pointed_out: fouls }) =>
  fouls.length > 0 &&
  h("p.hint", t("page_end.pointed_out", { why: fouls.map(({ message }) => sentence(message)).join(" ") }));

function gist(turn, names) {
  const flags = [
    turn.fouled.length > 0 && t("page_scores.turn.fouls", { count: distinct(turn.fouled).length }),
    !(turn.pressed || turn.discarding || turn.timed_out || turn.inferred) && t("page_scores.turn.unpressed"),
    turn.inferred && t("page_end.inferred"),
    turn.pointed_out.length > 0 && t("page_end.pointed_out.flag"),
    turn.timed_out && t("page_scores.turn.timed_out"),
    turn.overruled && t("page_scores.turn.overruled"),
  ];
  return [
    turnInBrief(turn, names),
    turn.discarding?.tile &&
      h("span.read-as", t("page_discard.discarded"), meld([turn.discarding.tile], "small")),
    turn.penalty > 0 && penaltyFlag(turn.penalty),
    flags.filter(Boolean).map((flag) => h("span.flag", flag)),
    h("span.note.took", minutes(turn.seconds)),
  ];
}

function detail(turn, before, correctable) {
  const face = (placed) => (correctable ? correctableTile(placed) : tile(placed.tile));
  return [
    distinct(turn.fouled).map((fouled) => h("div.foul", foulPhoto(fouled, before))),
    pointedOut(turn),
    turn.picture && h("div", tablePhoto(turn.picture, turn.table.flat(), t("page_scores.turn.photo"))),
    turn.table.length
      ? h(
          "ul.melds.crowded",
          inTableOrder(turn.table).map(({ row }) => h("li.meld", row.map(face))),
        )
      : note(t("page_scores.turn.empty")),
  ];
}
