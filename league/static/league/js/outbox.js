// Changes to games, stored before they are sent, sent in order, and kept for a while afterwards.
//
// A phone may hold one across an upgrade, so the stored shape only ever gains fields:
// { key, order, game, kind, hand, body, joined, summary, state, at, version, side, message }.
// league/site/phone/shapes.py has the kinds and their bodies, and release 1.0's hands have no kind.
// `state` is "unsent", "sent", "held", "refused" or "missing". Each has its own storage key, so that
// two tabs cannot overwrite each other's.

import { fetchWithin, setAway } from "./connection.js";
import { announce, readJson } from "./dom.js";
import * as store from "./store.js";

const TIMEOUT = 8_000;
const FIRST_RETRY = 500;
const SLOWEST_RETRY = 5_000;
const KEPT_DAYS = 30;
const KEPT_SENT = 1_500;

const text = readJson("outbox-text");
let sending = false;
let delay = FIRST_RETRY;
let retry;
let trouble = null;

/** Why the last try failed: "" for no answer, or the server's words. Null while all is well. */
export const lastTrouble = () => trouble;

export function list(game) {
  const items = [...store.all("out."), ...store.all("change.")].filter((item) => !game || item.game === game);
  return items.sort((a, b) => a.order - b.order || a.at - b.at);
}

export const isDelivered = (item) => item.state === "sent" || item.state === "held";

export const isHand = (item) => (item.kind ?? "hand") === "hand";
export const changeOf = (item) => ({ kind: item.kind ?? "hand", ...(isHand(item) && { hand: item.hand }), ...item.body });

// A tab that still runs release 1.0 would take anything under "out." for a hand of a stored game.
const placeOf = (item) => `${item.kind ? "change" : "out"}.${item.key}`;

function save(item) {
  store.put(placeOf(item), item);
  announce("outbox:change");
}

export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function add(change) {
  const order = (list().at(-1)?.order ?? 0) + 1;
  save({ key: newKey(), ...change, order, state: "unsent", at: Date.now() });
  send();
}

export function discard(item) {
  store.remove(placeOf(item));
  announce("outbox:change");
}

export function sendAgain(items) {
  for (const item of items) save({ ...item, state: "unsent", message: null });
  send();
}

async function call(path, options = {}) {
  const { status, text } = await fetchWithin(TIMEOUT, path, options);
  try {
    return { status, body: JSON.parse(text) };
  } catch {
    return { status, body: {} };
  }
}

export function csrfToken() {
  const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
  return cookie?.[1] ?? document.forms.act.elements.csrfmiddlewaretoken?.value;
}

/** A change as the server and a saved file take it. */
export const packed = (item) => ({ key: item.key, game: item.game, at: item.at, joined: item.joined, change: changeOf(item) });

function post(item) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": item.key, "X-CSRFToken": csrfToken() };
  const to = (path, body) => call(path, { method: "POST", headers, body: JSON.stringify(body) });
  // The server is told how long ago it was, so it does not matter whether this clock is right.
  const seconds_ago = Math.max(0, Math.floor((Date.now() - item.at) / 1000));
  if (isHand(item) && !item.joined) return to(`/api/v1/games/${item.game}/hands/${item.hand}`, { ...item.body, seconds_ago });
  return to("/phone/changes/", { ...packed(item), seconds_ago, seed: item.seed });
}

/** Whether the server dealt with it, one way or another. */
async function deliver(item) {
  const { status, body } = await post(item);
  const message = body?.problems?.map((problem) => problem.message).join(" ") ?? "";
  // A hotel's sign-in page answers 200 as well. Only our own server echoes the key.
  if (body?.key !== item.key || status >= 500 || status === 408 || status === 429) {
    trouble = message;
    // The cookie that guards forms has lapsed, and this sets it again.
    if (status === 403) await fetchWithin(TIMEOUT, "/phone/games/");
    else if (!message) setAway(true);
    return false;
  }
  trouble = null;
  setAway(false);
  if (status === 200 || status === 409) {
    const delivered = { ...item, state: status === 200 ? "sent" : "held", version: body.version, side: body.side, seed: undefined };
    save(delivered);
    announce("outbox:delivered", { item: delivered, warnings: body.warnings ?? [] });
  } else {
    const why = { 401: text.noAccess, 403: text.noAccess, 404: text.noGame }[status] ?? message;
    save({ ...item, state: "refused", message: why });
  }
  return true;
}

/** What was played in a game that the server would not start, or has lost, has to wait with it. */
function next() {
  const items = list();
  const unstarted = items.filter(({ kind, state }) => kind === "start" && (state === "refused" || state === "missing")).map(({ game }) => game);
  return items.find(({ state, game }) => state === "unsent" && !unstarted.includes(game));
}

export async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  try {
    for (let item; (item = next()); delay = FIRST_RETRY) {
      if (!(await deliver(item))) {
        retry = setTimeout(send, delay);
        delay = Math.min(delay * 2, SLOWEST_RETRY);
        announce("outbox:change");
        return;
      }
    }
  } finally {
    sending = false;
  }
}

/** Find what this phone delivered and the server no longer has, as after a restore. */
export async function checkDelivered(game) {
  const delivered = list(game).filter(isDelivered);
  if (!delivered.length) return;
  const { status, body } = await call(`/api/v1/games/${game}/keys`);
  if (status !== 200 || !Array.isArray(body.keys)) return;
  const known = new Set(body.keys);
  for (const item of delivered) if (!known.has(item.key)) save({ ...item, state: "missing" });
}

/** The server has no trace of a game. One that began on this phone can be sent again whole. */
export function markLost(game) {
  const items = list(game);
  if (items[0]?.kind === "start" && isDelivered(items[0])) for (const item of items) save({ ...item, state: "missing" });
}

function forgetOld() {
  const items = list();
  // A game that began on this phone may be nothing but these, until the last of them has gone.
  const waiting = new Set(items.filter((item) => !isDelivered(item)).map(({ game }) => game));
  const delivered = items.filter(({ game }) => !waiting.has(game)).reverse();
  const oldest = Date.now() - KEPT_DAYS * 86_400_000;
  delivered.forEach((item, at) => {
    if (at >= KEPT_SENT || item.at < oldest) store.remove(placeOf(item));
  });
}

/** What the server had not taken when this page was asked for. */
export const atPageLoad = list().filter((item) => !isDelivered(item));

forgetOld();
addEventListener("online", send);
addEventListener("storage", () => announce("outbox:change"));
document.addEventListener("connection:back", send);
// News from the server shows that the wifi is back. A server that said it was busy is left alone.
document.addEventListener("live:update", () => trouble === "" && send());
document.addEventListener("visibilitychange", () => document.hidden || send());
send();
