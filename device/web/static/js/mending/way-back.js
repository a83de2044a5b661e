// The referee's way back, as steps that say where each tile lies and where it goes.

import { apart, carried } from "../drawing/places.js";

/**
 * A step's `kind` is "take" (to the rack), "move" (across the table) or "return" (from the rack).
 * Each of its `tiles` has `now` and `was`, as placed in the present and the last legal table, and `to`,
 * the place on the present table where it should be laid. `rests` gives what is left of each old meld.
 */
export function wayBack({ target, to_rack, moves, missing }, present) {
  const lying = new Map(present.flat().map((placed) => [placed.id, placed]));
  const leaving = new Set([...to_rack, ...moves.map((move) => move.id)]);
  const arriving = new Set([...missing, ...moves.map((move) => move.becomes)]);
  const unclaimed = new Set(present.map((row) => row.filter((placed) => !leaving.has(placed.id))));

  const rests = new Map();
  const steps = [{ kind: "take", row: [], tiles: to_rack.map((id) => ({ now: lying.get(id) })) }];
  target.forEach((row, at) => {
    rests.set(
      row,
      claim(
        row.filter((placed) => !arriving.has(placed.id)),
        unclaimed,
      ),
    );
    const arrival = (id, now) => {
      const was = row.find((placed) => placed.id === id);
      return { now, was, to: beside(was, rests.get(row)) };
    };
    const moved = moves
      .filter((move) => move.row === at)
      .map((move) => arrival(move.becomes, lying.get(move.id)));
    const returned = row.filter((placed) => missing.includes(placed.id)).map((placed) => arrival(placed.id));
    steps.push({ kind: "move", row, tiles: moved }, { kind: "return", row, tiles: returned });
  });
  const numbered = steps.filter((step) => step.tiles.length).map((step, at) => ({ ...step, number: at + 1 }));
  return { steps: numbered, present, target, rests };
}

/** The row that these old tiles now form, as `[was, now]` pairs. Twins look alike, so ids only break ties. */
function claim(kept, unclaimed) {
  const faces = (row) =>
    row
      .map((placed) => placed.tile)
      .sort()
      .join();
  const shared = (row) => row.filter((placed) => kept.some((old) => old.id === placed.id)).length;
  const [row] = [...unclaimed]
    .filter((there) => faces(there) === faces(kept))
    .sort((a, b) => shared(b) - shared(a));
  if (!unclaimed.delete(row)) return [];
  return kept.map((old) => [
    old,
    ...row.splice(
      row.findIndex((placed) => placed.tile === old.tile),
      1,
    ),
  ]);
}

/** A meld may have been pushed aside since, so a tile goes to where its nearest neighbour lies now. */
function beside(was, rest) {
  const [nearest] = [...rest].sort(([a], [b]) => apart(a.place, was.place) - apart(b.place, was.place));
  return nearest ? carried(was.place, nearest[0].place, nearest[1].place) : { ...was.place };
}
