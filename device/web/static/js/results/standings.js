// The standings of any period: a table, a chart, head to head, and the records.

import { load } from "../core/connection.js";
import { button, buttons, field, figures, note, once, panel } from "../core/controls.js";
import { h } from "../core/dom.js";
import { app, changing } from "../core/store.js";
import { dayOf, decimal, editionName, sentence, signed, t, today } from "../core/words.js";
import { MOST_LINES, chart } from "../drawing/chart.js";

const asked = { since: "", until: "", edition: "" };
const STARTS = { rating: 25, points: 0 };
let measure = "rating";
let followed = null; // whose head to head is shown

export function standingsScreen({ game }) {
  const query = new URLSearchParams(Object.entries(asked).filter(([, value]) => value));
  const show = (all) =>
    all.standings.length
      ? [h("div.pair", tablePart(all), chartPart(all)), h("div.pair", headToHead(all), records(all))]
      : h("p.empty", t("page_people.standings.none"));
  return [period(), once(load(`/api/standings?${query}`, [game?.id, game?.entries]), show)];
}

function period() {
  const day = today();
  const starts = {
    "page_people.period.all": "",
    "page_people.period.year": `${day.slice(0, 4)}-01-01`,
    "page_people.period.month": `${day.slice(0, 7)}-01`,
    "page_people.period.today": day,
  };
  const preset = ([code, since]) =>
    button(
      t(code),
      changing(() => Object.assign(asked, { since, until: "" })),
      { class: "slight", "aria-pressed": asked.since === since && !asked.until },
    );
  const bound = (key) => ({
    value: asked[key],
    onchange: changing(({ target }) => (asked[key] = target.value)),
  });
  return panel(
    t("page_people.period"),
    {},
    buttons(Object.entries(starts).map(preset)),
    field(
      t("page_setup.edition"),
      h(
        "select",
        bound("edition"),
        h("option", { value: "" }, t("page_people.period.any_edition")),
        editionOptions(),
      ),
    ),
    h(
      "details",
      h("summary", t("page_results.period.other")),
      h(
        "div.stack",
        field(t("page_people.period.since"), h("input", { type: "date", ...bound("since") })),
        field(t("page_people.period.until"), h("input", { type: "date", ...bound("until") })),
      ),
    ),
  );
}

export const editionOptions = () =>
  app.state.editions.map((name) => h("option", { value: name }, editionName(name)));

const colourAt = (at) => at < MOST_LINES && `seat-${at}`;

function tablePart({ standings }) {
  const mixed = standings[0].penalty_points !== null;
  const row = ({ name, games: played, wins, points, penalty_points: penalty, rating }, at) =>
    h(
      "tr",
      { class: colourAt(at) },
      h("th", { scope: "row" }, h("bdi.name", name)),
      h("td", played),
      h("td", wins),
      h("td", signed(points)),
      mixed && h("td", signed(penalty)),
      h("td", h("b", decimal(rating))),
    );
  const headings = [
    "page_scores.player",
    "page_people.games",
    "page_people.wins",
    "page_people.points",
    ...(mixed ? ["page_results.penalty_points"] : []),
    "page_people.rating",
  ];
  return panel(
    t("page_people.standings"),
    { class: "standings" },
    figures(
      headings.map((code) => t(code)),
      standings.map(row),
    ),
    mixed && note(t("page_results.penalty_points.note")),
    note(t("page_people.rating.note")),
  );
}

function chartPart({ standings, progress }) {
  const best = standings.slice(0, MOST_LINES);
  const moments = [...new Set(best.flatMap(({ person }) => progress[person].map(({ when }) => when)))].sort(
    (a, b) => new Date(a) - new Date(b),
  );
  const stepOf = new Map(moments.map((when, at) => [when, at + 1]));
  const line = ({ person, name }, colour) => {
    const points = progress[person].map((step) => [stepOf.get(step.when), step[measure]]);
    return { name, colour, points: [[points[0][0] - 1, STARTS[measure]], ...points] };
  };
  const choice = (wanted, code) =>
    button(
      t(code),
      changing(() => (measure = wanted)),
      { class: "slight", "aria-pressed": measure === wanted },
    );
  const title = t("page_people.progress");
  const ends = moments.length > 1 ? [moments[0], moments.at(-1)] : moments;
  return panel(
    title,
    {},
    chart({
      label: title,
      lines: best.map(line),
      steps: ends.map((when) => [stepOf.get(when), dayOf(when)]),
      write: measure === "points" ? signed : String,
    }),
    buttons(choice("rating", "page_people.rating"), choice("points", "page_people.points")),
  );
}

function headToHead({ standings, head_to_head: pairings }) {
  const names = new Map(standings.map(({ person, name }) => [person, name]));
  const person = names.has(followed) ? followed : standings[0].person;
  const duel = ({ other, games: count, ahead, behind }) =>
    h(
      "li.duel",
      h("bdi", names.get(other)),
      h("span.note", t("page_people.duel", { ahead, behind })),
      h(
        "span.bar",
        { "aria-hidden": true },
        [ahead, count - ahead - behind, behind].map((share) => h("i", { style: `flex: ${share}` })),
      ),
    );
  const options = [...names].map(([value, name]) => h("option", { value }, name));
  return (
    pairings.length > 0 &&
    panel(
      t("page_people.head_to_head"),
      {},
      field(
        t("page_scores.player"),
        h(
          "select",
          { value: person, onchange: changing(({ target }) => (followed = target.value)) },
          options,
        ),
      ),
      h(
        "ul.duels",
        pairings
          .filter((pairing) => pairing.person === person)
          .sort((a, b) => b.games - a.games)
          .map(duel),
      ),
    )
  );
}

const records = (all) =>
  all.records.length > 0 &&
  panel(
    t("page_people.records"),
    {},
    h(
      "ul.recital",
      all.records.map(({ text }) => h("li", sentence(text))),
    ),
  );
