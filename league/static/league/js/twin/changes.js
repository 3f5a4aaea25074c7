// The changes that a phone can make alone. See nertz_rules/game/applying.py.

import { resultOf } from "./result.js";
import { limits, Refused } from "./rules.js";
import { faultsInHand } from "./scoring.js";
import { comeBack, join, leave, setPile } from "./seating.js";
import { Game, isComplete, sidesOf } from "./state.js";

/** The game after a change, which is { kind, key } and the kind's own values. Throws `Refused`. */
export function apply(before, change) {
  const game = new Game(before);
  CHANGES[change.kind](game, change);
  if (game.conceded && !resultOf(game).finished) game.conceded = null;
  game.finished = resultOf(game).finished;
  return game;
}

/** The pad has checked the entries, and where they clash with another phone's the server holds them. */
function enter(game, { hand: number, entries, key }) {
  if (!game.hand(number) && game.hands.length >= limits.hands) throw new Refused("too_many_hands", { most: limits.hands });
  const hand = { number, voided: false, entries: {}, ...game.hand(number), dealt: game.dealtIn(number) };
  const written = {};
  for (const { side, based_on, ...values } of entries) {
    game.knownSide(side);
    hand.dealt[side] ??= dealIn(game, hand, side);
    written[side] = { ...values, pile: values.pile ?? hand.entries[side]?.pile ?? game.pileFor(side, number), revision: key };
  }
  for (const side of game.sides) {
    if (game.highest < number && number <= side.carried_through) side.carried_through = number - 1;
  }
  Object.assign(hand.entries, written);
  game.hands = [...game.hands.filter((other) => other.number !== number), hand].sort((a, b) => a.number - b.number);
}

function dealIn(game, hand, side) {
  const players = game.playersOf(side);
  const twice = players.find((player) => Object.values(hand.dealt).flat().includes(player));
  if (twice) throw new Refused("player_twice", { player: game.names[twice] });
  return players;
}

function firstFault(game, rules, hand) {
  const entries = sidesOf(hand.entries).map((side) => ({ ...hand.entries[side], side, name: game.nameOf(side, hand.number) }));
  return faultsInHand(rules, entries, isComplete(hand))[0];
}

function setVoided(game, { hand: number, voided }) {
  const hand = game.hand(number);
  if (!hand) throw new Refused("no_such_hand", { hand: number });
  const fault = hand.voided && !voided && firstFault(game, game.rules, hand);
  if (fault) throw new Refused(fault.code, fault.facts);
  hand.voided = voided;
}

function adjust(game, { key, side, points, reason }, kind = "points") {
  if (game.adjustments.some((each) => each.key === key)) return;
  game.knownSide(side);
  if (!reason && kind !== "start") throw new Refused("no_reason");
  if (!points || Math.abs(points) > limits.points) throw new Refused("bad_adjustment", { most: limits.points });
  if (game.adjustments.length >= limits.hands) throw new Refused("too_many_adjustments");
  game.adjustments.push({ key, side, points, reason, after_hand: game.highest, kind, players: game.playersOf(side), calls: 0 });
}

function joinTable(game, { key, people, starting_total: points }) {
  const side = join(game, people);
  if (side && points) adjust(game, { key, side, points, reason: "" }, "start");
}

/** A change to the table stops the decks where they are, unless it turns out to change nothing. */
const arranging = (arrange) => (game, change) => {
  const [unpinned, before] = [new Game(game), JSON.stringify(game)];
  arrange(unpinned, change);
  if (JSON.stringify(unpinned) === before) return;
  game.pinDecks();
  arrange(game, change);
};

function setRules(game, change) {
  const was = game.rules;
  const rules = { ...was, ...change.rules };
  const differs = (name) => rules[name] !== was[name];
  if (!Object.keys(rules).some(differs)) return;
  for (const hand of game.hands) {
    const cause = !hand.voided && firstFault(game, rules, hand);
    if (cause) throw new Refused("hand_does_not_fit", { hand: hand.number, cause });
  }
  game.pinDecks();
  if (rules.handicap === "fixed" && was.handicap === "moving") {
    for (const side of game.sides) side.pile = game.pileFor(side.number, game.current);
  }
  game.rules = rules;
  if (game.ending === "play_on" && limits.end_conditions.some(differs)) game.ending = "rules";
}

function end(game, { concede }) {
  if (game.finished) return;
  game.conceded = concede ? game.sides.filter((side) => !side.playing).map(({ number }) => number) : null;
  if (game.ending === "play_on" && game.counted.length) {
    game.last_hand = game.counted.at(-1).number;
    if (resultOf(game).finished) return;
  }
  Object.assign(game, { ending: "ended", last_hand: null });
}

function lastHand(game, { hand }) {
  if (!game.finished) Object.assign(game, { last_hand: hand, conceded: null });
}

function playOn(game) {
  if (game.totals_only) throw new Refused("slip_is_final");
  const wasPlayingOn = game.ending === "play_on";
  Object.assign(game, { ending: "rules", last_hand: null, conceded: null });
  if (wasPlayingOn || resultOf(game).finished) game.ending = "play_on";
}

const CHANGES = {
  hand: enter,
  void: setVoided,
  adjust,
  join: arranging(joinTable),
  leave: arranging(leave),
  come_back: arranging(comeBack),
  pile: arranging(setPile),
  rules: setRules,
  end,
  last_hand: lastHand,
  play_on: playOn,
};
