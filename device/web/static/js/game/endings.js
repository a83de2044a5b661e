// Finds the games that can be answered for: the one on the table, and earlier ones that wait. All go by id.

import { app } from "../core/store.js";

export const endingOf = (game) => [app.state.ending, ...app.state.waiting].find((one) => one?.id === game);

/** As they sat in that game, whoever has the chair by now. */
export const playerOf = (game, seat) => endingOf(game)?.players.find((player) => player.seat === seat);

/** The address for an answer, which then reaches its game even if the next has just begun. */
export const about = (game, url) => (game === null ? url : `${url}?game=${game}`);
