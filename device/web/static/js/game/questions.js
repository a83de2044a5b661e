// What a score sheet still needs, one question for each player at a time; and changing an answer later.

import { button, buttons, field, form, note, panel, primary, submit } from "../core/controls.js";
import { askFirst, finish, unchanged } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, whenPaired } from "../core/pairing.js";
import { app, openDialog, toast } from "../core/store.js";
import { listed, t } from "../core/words.js";
import { picker } from "../drawing/tiles.js";
import { photoButton, seenRack, totalButton, typeRack } from "../mending/rack-entry.js";
import { about, endingOf, playerOf } from "./endings.js";

const FEATS = {
  wild: "page_end.finish.wild",
  pairs: "page_end.finish.pairs",
  at_once: "page_end.finish.at_once",
  foot: "page_end.finish.foot",
};

const state = (ending, { seat }, facts) => change("PUT", about(ending.id, `/api/seats/${seat}/rack`), facts);

/** `skipped` is a seat whose rack the camera is asking for already. */
export function questions(ending, title = t("page_end.title"), skipped = null) {
  const needs = ending.needs.filter(({ seat, fact }) => !(fact === "rack" && seat === skipped));
  const wanted = (seat) => needs.find((need) => need.seat === seat)?.fact;
  // A hand that is not typed has no tile to be wild, and its finish is asked for in plain words.
  const indicator = wanted(null) && !(ending.rules.shows_hand && wanted(ending.out));
  const block = (player) => {
    const fact = wanted(player.seat);
    return (
      (fact || changeable(ending, player)) &&
      h(
        "li.question",
        { key: player.seat, class: `seat-${player.seat}`, "aria-label": player.name },
        h("div.asked", h("h3", h("bdi.name", player.name)), !fact && note(t("page_end.done"))),
        fact && h("div.answer", { key: fact }, QUESTIONS[fact](ending, player)),
        changeButton(ending, player),
      )
    );
  };
  return (
    needs.length > 0 &&
    panel(
      title,
      { class: "questions", key: `questions ${ending.id}` },
      h("ul", ending.players.map(block), indicator && h("li.question", indicatorQuestion(ending))),
      ending.id !== null &&
        (ending !== app.state.ending || app.state.phase === "lobby") &&
        buttons(button(t("page_end.forget"), whenPaired(forgetting(ending)), { class: "slight" })),
    )
  );
}

const forgetting = (ending) => () =>
  askFirst(
    t("page_end.forget"),
    t("page_end.forget.note"),
    t("page_end.forget"),
    () => change("DELETE", `/api/games/${ending.id}`),
    unchanged(() => endingOf(ending.id)?.needs.length > 0),
  );

/** "Bob and Cy", for a game that waits. */
export const waitsFor = ({ needs, players }) =>
  listed(players.filter(({ seat }) => needs.some((need) => need.seat === seat)).map(({ name }) => name));

function indicatorQuestion({ id }) {
  const choose = (code) => finish(change("PUT", about(id, "/api/indicator"), { tile: code }));
  const holds = unchanged(() => endingOf(id)?.rules.indicator);
  const ask = () => openDialog(t("page_discard.indicator.ask"), () => picker(choose), holds);
  return [h("p", t("page_discard.indicator.ask")), buttons(primary(t("page_end.indicator"), whenPaired(ask)))];
}

function openingQuestion(ending, player) {
  const { opened, pairs } = player;
  const choice = (code, facts, chosen) =>
    button(t(code), () => state(ending, player, facts), { "aria-pressed": chosen });
  return h(
    "div.choices",
    ending.asks.includes("pairs")
      ? [
          choice("page_end.opened.melds", { opened: true, pairs: false }, pairs === false && opened === true),
          choice("page_end.opened.pairs", { opened: true, pairs: true }, pairs === true),
        ]
      : choice("page_end.opened", { opened: true }, opened === true),
    choice("page_end.unopened", { opened: false }, opened === false),
  );
}

function rackQuestion(ending, { seat, rack }) {
  const { id } = ending;
  const seen = ending === app.state.ending ? app.state.seats[seat].seen : [];
  return [
    seen.length > 0 ? seenRack(seat) : h("p", t("page_end.rack")),
    buttons(
      totalButton(seat, id),
      button(
        t("page_game.show.type"),
        whenPaired(() => typeRack(seat, rack ?? seen, id)),
      ),
      photoButton(seat, id),
    ),
  ];
}

const tilesQuestion = ({ id }, { seat }) => [
  h("p", t("page_end.tiles")),
  buttons(
    primary(
      t("page_game.show.type"),
      whenPaired(() => typeRack(seat, [], id)),
    ),
    photoButton(seat, id),
  ),
];

const numberQuestion = (fact, code, least) => (ending, player) => {
  const range = { type: "number", inputmode: "numeric", min: least, required: true };
  const save = async ({ elements }) =>
    (await state(ending, player, { [fact]: Number(elements[fact].value) })) &&
    app.dialog &&
    toast(t("page.saved"));
  return form(
    save,
    h(
      "div.figure",
      field(t(code), h("input", { name: fact, value: player[fact], ...range })),
      submit(t("page_end.save")),
    ),
  );
};

function finishQuestion({ id, feats, finish: given, rules }) {
  const label = (feat) => t(feat === "pairs" && rules.shows_hand ? "page_end.finish.hand_of_pairs" : FEATS[feat]);
  const box = (feat) => field(label(feat), h("input", { type: "checkbox", name: feat, checked: given[feat] }));
  const save = ({ elements }) => {
    const ticked = Object.fromEntries(feats.map((feat) => [feat, elements[feat].checked]));
    return finish(change("PUT", about(id, "/api/finish"), ticked));
  };
  return form(save, h("p", t("page_end.finish")), feats.map(box), buttons(submit(t("page_end.finish.save"))));
}

function penaltyQuestion(ending, player) {
  const step = ending.penalty_points;
  const set = (penalty) => () => state(ending, player, { penalty });
  return [
    h("p", t("page_end.penalties", { points: player.penalty })),
    buttons(
      button(t("page_end.penalty.add", { points: step }), set(player.penalty + step)),
      player.penalty > 0 &&
        button(t("page_end.penalty.remove", { points: step }), set(Math.max(0, player.penalty - step))),
    ),
  ];
}

const QUESTIONS = {
  finish: finishQuestion,
  opened: openingQuestion,
  pairs: openingQuestion,
  rack: rackQuestion,
  tiles: tilesQuestion,
  count: numberQuestion("count", "page_end.count", 1),
  laid: numberQuestion("laid", "page_end.laid", 0),
  penalty: penaltyQuestion,
};

/** The facts of this player's that count under the game's rules. */
function factsOf(ending, player) {
  const isOut = player.seat === ending.out;
  const counts = {
    finish: isOut && ending.feats.length > 0,
    opened: !isOut && ending.asks.includes("opened"),
    rack: !isOut && !ending.sheet && player.given !== null,
    count: ending.out === null && player.total !== null && ending.asks.includes("count"),
    laid: ending.asks.includes("laid"),
    penalty: ending.penalty_points !== null,
  };
  return Object.keys(counts).filter((fact) => counts[fact]);
}

/** Whether there is anything to change but what is being asked. */
const changeable = (ending, player) =>
  factsOf(ending, player).some(
    (fact) => !ending.needs.some((need) => need.seat === player.seat && need.fact === fact),
  );

export function changeButton(ending, player) {
  const { id, penalty_points } = ending;
  const { seat, name } = player;
  const body = () => {
    const [now, they] = [endingOf(id), playerOf(id, seat)];
    return factsOf(now, they).map((fact) => h("div.answer", { key: fact }, QUESTIONS[fact](now, they)));
  };
  const open = () =>
    openDialog(
      name,
      body,
      unchanged(() => endingOf(id)?.out),
    );
  const [code, named] =
    penalty_points === null
      ? ["page_end.change", "page_end.change_named"]
      : ["page_end.penalty_or_change", "page_end.penalty_or_change_named"];
  return (
    changeable(ending, player) &&
    button(t(code), whenPaired(open), { class: "slight change", "aria-label": t(named, { name }) })
  );
}
