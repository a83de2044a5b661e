// Whose turn it is, what they should do, and the answers that the table can give the referee.

import { button, buttons, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { command, whenPaired } from "../core/pairing.js";
import { inPlay, nameOf } from "../core/store.js";
import { t } from "../core/words.js";
import { overrule } from "../mending/interventions.js";
import { clock } from "./clock.js";

export const moodOf = (state) => (state.paused ? "paused" : state.looking ? "looking" : state.phase);

export function banner(state) {
  return h(
    "section.banner",
    { class: [moodOf(state), `seat-${state.current}`], "aria-label": t("page.tab.now") },
    inPlay() && clock(),
    h("div.banner-words", h("h1", title(state)), headline(state)),
    answers(state),
  );
}

export function title({ paused, phase, current }) {
  const codes = {
    turn: "page_game.title.turn",
    foul: "page_game.title.foul",
    unsure: "page_game.title.unsure",
    put_back: "page_game.title.put_back",
    racks: "page.rack_of",
  };
  return t(paused ? "page_game.title.paused" : codes[phase], { name: nameOf(current) });
}

/** Where the panels below spell it all out, the referee's headline is only read aloud. */
export function headline(state) {
  const advice = adviceFor(state);
  return [
    h("p.headline", { role: "status", class: advice && "unseen" }, state.headline),
    advice && h("p.headline", advice),
  ];
}

function adviceFor(state) {
  const { fouls, put_back, put_back_costs: count, doubts: open } = state;
  switch (moodOf(state)) {
    case "foul":
      return (
        fouls.length > 0 && t(count ? "page_game.advice.foul_costs" : "page_game.advice.foul", { count })
      );
    case "put_back":
      return (
        put_back?.steps.length > 0 &&
        !open.length &&
        t(count ? "page_game.advice.put_back_costs" : "page_game.advice.put_back", { count })
      );
    case "unsure":
      return open.length > 0 && t("page_game.advice.unsure");
    default:
      return null;
  }
}

export function answers({ phase, paused, looking }) {
  if (paused) return buttons(primary(t("page.play_on"), () => command("resume")));
  if (phase === "turn" || phase === "racks") return null;
  return buttons(
    primary(t("page_game.look_again"), () => command("look-again"), { disabled: looking }),
    button(t("page_game.overrule"), whenPaired(overrule), { disabled: looking }),
    phase !== "unsure" && button(t("page_game.not_me"), () => command("not-me"), { disabled: looking }),
  );
}
