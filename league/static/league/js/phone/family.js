// What a phone remembers of its family for when it is alone: recent games, names and house rules.

import { fetchWithin } from "../connection.js";
import { copies, forgetCopy, forgetOldCopies, gamesOnPhone, keepCopy } from "../game/kept.js";
import { nameKey } from "../name_key.js";
import * as outbox from "../outbox.js";
import * as store from "../store.js";
import { text } from "./templates.js";

const TIMEOUT = 20_000;
const FRESH_FOR = 5 * 60_000;

export const family = () => store.get("family") ?? { rules: text.presets.standard, players: [], may_start: true, at: 0 };

async function fetchFamily() {
  const have = copies().map(({ state }) => `${state.id}.${state.version}`).join(",");
  const asked = Date.now();
  const { headers, text: answer } = await fetchWithin(TIMEOUT, `/phone/games/?have=${have}`);
  if (headers.get("Content-Type") !== "application/json") return;
  const { games, gone, lost, ...usual } = JSON.parse(answer);
  // A game's own page may have heard more while this was on its way.
  const newer = copies().filter(({ kept }) => kept >= asked).map(({ state }) => state.id);
  for (const { state, rights } of games.reverse()) if (!newer.includes(state.id)) keepCopy(state, rights);
  lost.forEach(outbox.markLost);
  gone.forEach(forgetCopy);
  forgetOldCopies();
  store.put("family", { ...usual, at: asked, games: copies().map(({ state }) => state.id) });
}

/** A page with no role in it is the home page, or one that says that its `game` is gone or private. */
export function refreshFamily(game) {
  const isNew = game && !family().games?.includes(game);
  if (isNew || !document.body.dataset.role || Date.now() - family().at > FRESH_FOR) fetchFamily();
}

/** The games begun here since the server was last asked. */
function newGames() {
  const starts = outbox.list().filter((item) => item.kind === "start" && (item.at > family().at || !outbox.isDelivered(item)));
  return gamesOnPhone().map(({ game }) => game).filter(({ id }) => starts.some(({ game }) => game === id));
}

export const usualRules = () => newGames()[0]?.rules ?? family().rules;

export function usualNames() {
  const names = [...newGames().flatMap((game) => game.sides.flatMap(({ number }) => game.playersOf(number).map((id) => game.names[id]))), ...family().players.map(({ name }) => name)];
  return names.filter((name, at) => names.findIndex((other) => nameKey(other) === nameKey(name)) === at);
}

/** Someone keeps their id, and so their games, though they are renamed before this one is sent. */
export const personNamed = (name) => family().players.find((player) => nameKey(player.name) === nameKey(name)) ?? { name };

/** The pile that these people dealt in their last game with a fixed handicap, if there was one. */
export function ownPile(people) {
  const lineup = (names) => names.map(nameKey).sort().join("\n");
  const wanted = lineup(people.map(({ name }) => name));
  for (const { game } of gamesOnPhone().filter(({ game: { rules } }) => rules.handicap === "fixed")) {
    const side = game.sides.find(({ number }) => lineup(game.playersOf(number).map((id) => game.names[id])) === wanted);
    if (side) return game.pileFor(side.number, game.highest + 1);
  }
  return null;
}

document.addEventListener("outbox:delivered", ({ detail: { item } }) => {
  const isLast = !outbox.list().some(({ state }) => state === "unsent");
  const isOpen = document.getElementById("own-sheet")?.dataset.id === item.game;
  if (isLast && (!isOpen || item.kind === "start" || Date.now() - item.at > TIMEOUT)) fetchFamily();
});
