// The games on this phone: the server's last word on each, with this phone's own changes on top.

import { nameKey } from "../name_key.js";
import * as outbox from "../outbox.js";
import * as store from "../store.js";
import { apply } from "../twin/changes.js";
import { limits, Refused } from "../twin/rules.js";
import { Game } from "../twin/state.js";

// Copies must never take the room that unsent changes need. The smallest browsers store 2.5 million.
const MOST_LETTERS = 600_000;
const MOST_COPIES = 40;
const STARTERS_RIGHTS = { role: "organiser", scores: true, corrects: true, arranges: true, player: null };

/** Keep the server's `state` of a game, and this phone's `rights` in it, as phone_state.py gives them. */
export function keepCopy(state, rights) {
  store.put(`game.${state.id}`, { state, rights, kept: Date.now() });
}

export const copies = () => store.all("game.");

/** Drop a copy, unless changes to it have yet to be sent. */
export function forgetCopy(id) {
  const items = outbox.list(id);
  if (!items.every(outbox.isDelivered)) return;
  store.remove(`game.${id}`);
  // The game would be put together again from these.
  for (const item of items) if (item.kind === "start") outbox.discard(item);
}

/** Make room, at the cost of the copies that were kept longest ago. */
export function forgetOldCopies() {
  let letters = 0;
  copies().sort((a, b) => b.kept - a.kept).forEach((copy, at) => {
    letters += JSON.stringify(copy).length;
    if (at > 0 && (at >= MOST_COPIES || letters > MOST_LETTERS)) forgetCopy(copy.state.id);
  });
}

/**
 * Gives { game, rights, ahead, joined }, or null for a game that is not here. `ahead` are the changes
 * that the server's copy lacks, and `joined` has the side of each joining that this phone made.
 */
export function gameOnPhone(id, items = outbox.list(id)) {
  const copy = store.get(`game.${id}`);
  const start = items.find(({ kind }) => kind === "start");
  if (!copy && !start) return null;
  let game = copy ? new Game(copy.state) : Object.assign(started(start.body), { id, server: start.body.server, version: 0, title: "", started_at: start.at });
  // What was just delivered stays on top until the copy that holds it arrives.
  const isAhead = (item) => item.state === "unsent" || (item.state === "sent" && item.version > game.version);
  const ahead = items.filter((item) => (item === start ? !copy : isAhead(item)));
  const joined = Object.fromEntries(items.filter(({ side }) => side).map(({ key, side }) => [key, side]));
  for (const item of ahead.filter((each) => each !== start)) {
    const change = withIds(game, renumbered(item, joined));
    try {
      game = apply(game, change);
    } catch (error) {
      // The game has changed under it. The server will refuse it too, and say why.
      if (!(error instanceof Refused)) throw error;
    }
    if (item.kind === "join") joined[item.key] = game.sideOf(change.people[0].id);
  }
  return { game, rights: copy?.rights ?? STARTERS_RIGHTS, ahead, joined };
}

/** Someone whom the server has not met has an id below 0, which never leaves the phone. */
function identified(names, people) {
  return people.map(({ id, name }) => {
    const ids = Object.keys(names).map(Number);
    const found = id ?? ids.find((other) => nameKey(names[other]) === nameKey(name)) ?? Math.min(0, ...ids) - 1;
    return { id: found, name: (names[found] ??= name) };
  });
}

const withIds = (game, change) => (change.people ? { ...change, people: identified({ ...game.names }, change.people) } : change);

function started(table) {
  const names = {};
  return Game.start({ ...table, sides: table.sides.map((people) => identified(names, people)) });
}

/** Where another phone seated someone first, the side that joined here has another number now. */
function renumbered(item, joined) {
  const now = new Map(Object.entries(item.joined ?? {}).map(([key, side]) => [side, joined[key] ?? 0]));
  const moved = (part) => (now.has(part.side) ? { ...part, side: now.get(part.side) } : part);
  const change = moved({ ...outbox.changeOf(item), key: item.key });
  return change.entries ? { ...change, entries: change.entries.map(moved) } : change;
}

/** Every game here, the latest first. */
export function gamesOnPhone() {
  const items = outbox.list();
  const ids = new Set([...copies().map(({ state }) => state.id), ...items.map(({ game }) => game)]);
  const games = [...ids].map((id) => gameOnPhone(id, items.filter(({ game }) => game === id)));
  return games.filter(Boolean).sort((a, b) => b.game.started_at - a.game.started_at);
}

/** The id of a game's rematch, if this phone knows of one. */
export function rematchOf(game) {
  const isNews = (item) => item.kind === "start" && item.body.rematch_of === game.id && !(item.version <= game.version);
  return game.finished ? (game.rematch ?? outbox.list().find(isNews)?.game ?? null) : null;
}

/** Make a change, or throw `Refused`. The `summary` stands for it where the server will not take it. */
export function changeGame(id, change, summary) {
  const { game, joined } = gameOnPhone(id);
  const key = outbox.newKey();
  apply(game, withIds(game, { ...change, key }));
  const { kind, ...body } = change;
  const hand = kind === "hand" ? body.hand : null;
  if (hand) delete body.hand;
  if (body.side) body.seen = game.version;
  const sides = Object.entries(joined).filter(([, side]) => side);
  outbox.add({ key, game: id, kind, hand, body, summary, joined: sides.length ? Object.fromEntries(sides) : undefined });
}

/** Start a game, or throw `Refused`. Returns its id, which the server will keep. */
export function startGame(table) {
  const game = started(table);
  const { letters, length } = limits.game_id;
  const id = [...crypto.getRandomValues(new Uint32Array(length))].map((lot) => letters[lot % letters.length]).join("");
  const summary = game.playing.map((side) => game.nameOf(side)).join(", ");
  const body = { ...table, time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone };
  outbox.add({ game: id, kind: "start", hand: null, body, summary, seed: outbox.newKey() + outbox.newKey() });
  return id;
}
