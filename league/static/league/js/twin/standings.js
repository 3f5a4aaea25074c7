// Totals, places, and whether a game is over. See nertz_rules/standings.py.

import { score } from "./scoring.js";

const newTally = (key) => ({ key, total: 0, hands: 0, calls: 0, scored: false, conceded: false });

/**
 * Score the game's `columns`, and judge the end after the last hand. `race` has, for each hand that
 * counts, the total of every line that has a score by then.
 */
export function judge(game, columns, hasConceded) {
  const { rules, counted } = game;
  const tallies = [...columns.keys()].map((key) => ({ ...newTally(key), conceded: hasConceded(key) }));
  let adjustedUpTo = -Infinity;
  function adjustBefore(hand) {
    for (const tally of tallies) {
      for (const { after_hand, points, calls } of columns.get(tally.key).adjustments) {
        if (after_hand >= adjustedUpTo && after_hand < hand) add(tally, points, calls);
      }
    }
    adjustedUpTo = hand;
  }

  const race = [];
  let [reason, overAfter, tied, playedOff] = [null, null, false, false];
  counted.forEach(({ number }, at) => {
    for (const tally of tallies) {
      const entry = columns.get(tally.key).entries.get(number);
      if (entry) add(tally, score(rules, entry), entry.called ? 1 : 0, 1);
    }
    const next = counted[at + 1];
    adjustBefore(next?.number ?? Infinity);
    race.push({ hand: number, totals: new Map(tallies.filter(({ scored }) => scored).map(({ key, total }) => [key, total])) });

    playedOff = tied;
    let met = game.ending === "play_on" ? null : conditionMet(rules, tallies.filter(({ hands }) => hands), at + 1);
    if (game.last_hand !== null && number >= game.last_hand) met ??= "by_hand";
    reason = met ?? (playedOff ? reason : null);
    tied = reason !== null && rules.tie_break === "extra_hand" && rank(rules, tallies, reason)[1]?.place === 1;
    if (reason && !tied && next) overAfter ??= number;
  });
  adjustBefore(Infinity);

  const ended = game.ending === "ended";
  if (ended) reason ??= "by_hand";
  const finished = ended || (reason !== null && !tied);
  const standings = rank(rules, tallies, reason);
  return { standings, finished, reason, tie_break: tieBreak(standings, reason, finished, playedOff), over_after: overAfter, race };
}

/** A finished game of which only each line's { key, total, calls } is known. */
export function judgeTotals(rules, totals) {
  const tallies = totals.map((line) => ({ ...newTally(line.key), ...line, scored: true }));
  const reason = conditionMet(rules, tallies, 0) ?? "by_hand";
  const standings = rank(rules, tallies, reason);
  return { standings, finished: true, reason, tie_break: tieBreak(standings, reason, true, false), over_after: null, race: [] };
}

function add(tally, points, calls, hands = 0) {
  tally.total += points;
  tally.calls += calls;
  tally.hands += hands;
  tally.scored = true;
}

function conditionMet(rules, tallies, hands) {
  const totals = tallies.filter(({ scored }) => scored).map(({ total }) => total).sort((a, b) => b - a);
  if (!totals.length) return null;
  if (rules.hands_to_win && tallies.some(({ calls }) => calls >= rules.hands_to_win)) return "hands_to_win";
  if (rules.target && totals[0] >= rules.target) return "target";
  if (rules.lead_to_win && totals.length > 1 && totals[0] - totals[1] >= rules.lead_to_win) return "lead_to_win";
  if (rules.floor && totals.at(-1) <= rules.floor) return "floor";
  if (rules.max_hands && hands >= rules.max_hands) return "max_hands";
  return null;
}

function rank(rules, tallies, reason) {
  const mostCalls = Math.max(...tallies.map(({ calls }) => calls));
  const merit = ({ conceded, scored, total, calls }) =>
    [!conceded, reason === "hands_to_win" && calls === mostCalls, scored, total, rules.tie_break === "calls" && calls].map(Number);
  function compare(one, other) {
    const ours = merit(one);
    return merit(other).map((value, at) => value - ours[at]).find(Boolean) ?? 0;
  }
  const inOrder = [...tallies].sort(compare);
  return inOrder.map((tally) => {
    const { key, total, hands, calls } = tally;
    return { key, place: inOrder.findIndex((other) => !compare(other, tally)) + 1, total, hands, calls };
  });
}

function tieBreak([first, second], reason, finished, playedOff) {
  if (reason === null || !second) return null;
  if (second.place === 1) return finished ? "shared" : "extra_hand";
  if (playedOff) return "extra_hand";
  return reason !== "hands_to_win" && first.total === second.total && first.calls > second.calls ? "calls" : null;
}
