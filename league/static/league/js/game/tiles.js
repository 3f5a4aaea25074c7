// The top of the score screen: the hand's number, and a tile for each side.

import { el, fill, number, readJson, refill, signed } from "../dom.js";
import { termsOf } from "../twin/rules.js";
import { score } from "../twin/scoring.js";
import { goalText, initials } from "./wording.js";

const text = readJson("pad-text");
// With the browser's own bars showing, many phones have only about 620px.
export const shortScreen = matchMedia("(max-height: 44rem)");

export function entryText(rules, entry) {
  if (entry.sat_out) return text.out;
  const parts = [entry.points == null ? fill(text.played, entry) : fill(text.net, { points: number(entry.points), count: Math.abs(entry.points) })];
  if (entry.called) parts.push(termsOf(rules).call);
  else if (entry.left != null) parts.push(fill(text.left, entry));
  if (entry.kings) parts.push(`♚${entry.kings}`);
  return parts.join(", ");
}

/** For a tile, where the points stand beside it. */
function briefly(rules, entry) {
  if (entry.sat_out) return text.out;
  const ending = entry.called ? termsOf(rules).call : entry.left != null && fill(text.left, entry);
  return [entry.foundation?.toString(), ending, entry.kings && `♚${entry.kings}`].filter(Boolean).join(" · ");
}

export function drawHand(parent, table, draft, title, goTo) {
  const hand = draft.number(table);
  const past = hand < table.current && !table.waitingFor(hand).length;
  const state = table.hand(hand).voided ? text.voided : past ? text.correcting : table.goal;
  const last = table.finished ? table.highest : table.highest + 1;
  const hands = table.rules.max_hands;
  const counted = hand <= hands && state === goalText({ max_hands: hands });
  const aside = el("small", { class: state === table.goal && table.isLastHand && "last-hand" }, state);
  const step = (to, label) =>
    el("button", { class: "back", "aria-label": label, "data-key": label, disabled: (to < 1 || to > last) && "", click: () => goTo(to) });
  refill(
    parent,
    step(hand - 1, text.earlier),
    el("h2", {}, fill(counted ? text.handOf : text.hand, { hand, hands }), " ", !counted && aside, title && el("bdi", {}, title)),
    step(hand + 1, text.later),
  );
}

function entryLine(table, draft, hand, side) {
  const { entries } = table.hand(hand);
  const typed = draft.entries[side];
  const entry = typed ?? entries[side];
  if (!entry) {
    const isCounting = Object.keys(entries).length > 0 && table.waitingFor(hand).includes(side);
    const before = table.hand(hand - 1).voided ? null : table.hand(hand - 1).entries[side];
    const last = before && !before.sat_out && fill(text.before, { hand: hand - 1, points: signed(score(table.rules, before)) });
    return el("span", { class: "entry" }, isCounting ? el("i", {}, text.counting) : last && el("span", { class: "before" }, last));
  }
  const points = score(table.rules, entry);
  return el(
    "span",
    { class: typed ? "entry draft" : "entry" },
    el("span", {}, briefly(table.rules, entry)),
    !entry.sat_out && el("b", { class: points < 0 && !typed ? "minus" : null }, signed(points)),
  );
}

function facts(table, side, hand, total) {
  const pile = table.pileFor(side.side, hand);
  const toGo = table.target && !table.finished && total < table.target;
  const parts = [
    pile !== table.rules.pile && el("span", {}, fill(text.pileOf, { pile }), " "),
    side.deck && hand >= table.current &&
      el("span", { class: `deck-${side.deck}` }, el("span", { class: "deck" }), side.deck_name, " "),
    toGo && el("span", { class: "to-go" }, fill(text.toGo, { points: table.target - total })),
  ];
  return el("span", { class: "facts" }, parts.filter(Boolean));
}

export function drawSides(parent, table, draft, refused, pick) {
  const hand = draft.number(table);
  const asking = draft.question(table)?.side;
  const totals = new Map(table.sides.map(({ side }) => [side, table.totalsOf(side)]));
  const bests = [...totals.values()].map((side) => Math.max(...side.totals));
  const top = Math.max(...bests);
  const sides = table.sidesIn(hand);

  const tile = (side) => {
    const { totals: own, provisional } = totals.get(side.side);
    const best = Math.max(...own);
    const leads = best === top && bests.some((other) => other < top);
    const entry = entryLine(table, draft, hand, side.side);
    const classes = (...names) => names.filter(Boolean).join(" ");
    return el(
      "button",
      {
        class: classes("tile", side.colour, refused.includes(side.side) && "refused", entry.querySelector(":not(.before)") && "entered"),
        "aria-current": side.side === asking && "true",
        "data-key": `side-${side.side}`,
        disabled: table.hand(hand).voided && "",
        click: () => pick(side.side),
      },
      el("span", { class: "name" },
        el("span", { class: "avatar", "data-initials": initials(side.name), "aria-hidden": "true" }),
        el("bdi", {}, side.name),
        leads && el("span", { class: "crown", role: "img", "aria-label": text.leads }, "♛"),
      ),
      el("span", { class: classes("total", best < 0 && "minus", provisional && "provisional", own.length > 1 && "several") },
        own.map(number).join("\n"),
      ),
      facts(table, side, hand, best),
      entry,
      el("span", { class: "meter", style: `--done:${Math.max(0, (100 * best) / Math.max(table.target ?? 0, top, 1))}` }),
    );
  };
  parent.classList.toggle("two-rows", sides.length <= 4);
  parent.classList.toggle("crowded", sides.length > 4);
  parent.classList.toggle("packed", sides.length > (shortScreen.matches ? 6 : 8));
  parent.classList.remove("no-initials");
  const scrolled = parent.scrollTop;
  refill(parent, sides.map(tile));
  // Long names take more lines, so a few sides can need the smaller tiles too.
  for (const smaller of ["crowded", "no-initials", "packed"]) {
    if (parent.scrollHeight > parent.clientHeight + 2) parent.classList.add(smaller);
  }
  const isCutShort = (name) => name.scrollWidth > name.clientWidth;
  if ([...parent.querySelectorAll("bdi")].some(isCutShort)) parent.classList.add("no-initials");
  parent.scrollTop = scrolled;
}
