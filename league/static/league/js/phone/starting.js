// Starting a game, or a rematch, on the phone. See league/games/actions/starting.py.

import { gameOnPhone, rematchOf, startGame } from "../game/kept.js";
import { readBox } from "../names_box.js";
import * as outbox from "../outbox.js";
import { largestPile, limits, Refused } from "../twin/rules.js";
import { sidesOf } from "../twin/state.js";
import { family, ownPile, personNamed, usualRules } from "./family.js";
import { readRules } from "./rules_form.js";
import { text } from "./templates.js";

const ONE_NIGHT = 8 * 3_600_000;

/** The names in a form's box, as a list of sides. */
export function typedSides(form) {
  const sides = readBox(form.elements.names).sides.map(({ names }) => names);
  if (!sides.length) throw new Refused("no_names");
  const long = sides.flat().map((name) => [...name]).find((letters) => letters.length > limits.name_length);
  if (long) throw new Refused("long_name", { start: long.slice(0, 20).join(""), most: limits.name_length });
  return sides;
}

export function chosenRules(form) {
  const panel = form.querySelector("[data-rules-form]");
  const rules = panel ? readRules(panel) : (text.presets[form.elements.preset.value] ?? usualRules());
  const quicker = new URLSearchParams(new FormData(form).get("quicker") ?? "");
  return { ...rules, ...Object.fromEntries([...quicker].map(([key, value]) => [key, Number(value)])) };
}

export function startFromForm(form) {
  const rules = chosenRules(form);
  const sides = typedSides(form).map((names) => names.map(personNamed));
  const piles = rules.handicap === "fixed" ? sides.map(ownPile).map((pile) => pile && Math.min(pile, largestPile(rules))) : [];
  return startGame({ rules, sides, piles, server: family().server });
}

const isTonights = (game) => Date.now() - Math.max(game.changed_at ?? 0, outbox.list(game.id).at(-1)?.at ?? 0) < ONE_NIGHT;

/** The same night, whoever is still playing. Another day, everyone, as they first sat down. */
function backForMore(game) {
  if (isTonights(game) && game.playing.length >= limits.fewest_sides) return game.playing.map((side) => [side, game.seats[side]]);
  const everyone = {};
  for (const seating of [...game.written.map(({ dealt }) => dealt), game.seats]) {
    for (const side of sidesOf(seating)) {
      if (!Object.values(everyone).flat().some((player) => seating[side].includes(player))) everyone[side] ??= seating[side];
    }
  }
  return game.sides.filter(({ number }) => everyone[number]).map(({ number }) => [number, everyone[number]]);
}

/** The id of the same table's next game. Asking twice gives the same one. */
export function rematch(game) {
  const next = rematchOf(game) && gameOnPhone(rematchOf(game))?.game;
  if (next) return !next.finished && isTonights(next) ? next.id : rematch(next);
  const [table, decks] = [backForMore(game), game.decks()];
  return startGame({
    rules: game.rules,
    sides: table.map(([, players]) => players.map((id) => ({ name: game.names[id], ...(id > 0 && { id }) }))),
    piles: game.rules.handicap === "none" ? [] : table.map(([side]) => game.pileFor(side, game.highest + 1)),
    decks: table.map(([side]) => decks[side]),
    by_player: game.by_player,
    rematch_of: game.id,
    server: game.server,
  });
}
