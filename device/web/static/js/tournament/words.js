// What the page, the screen and the printout all say of a tournament.

import { listed, t } from "../core/words.js";

export const TOURNAMENT = "/api/tournament";

export function tournamentTitle({ round, rounds, over, standings }) {
  if (!over) return t("page_tournament.round_of", { round, rounds });
  const first = standings.filter(({ place }) => place === 1).map(({ name }) => name);
  const shared = first.length > 2; // too many names for a heading
  return shared
    ? t("page_tournament.over")
    : t("page_scores.wins", { names: listed(first), count: first.length });
}
