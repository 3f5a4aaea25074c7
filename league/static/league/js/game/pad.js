// The score screen: joins the game, the draft and the outbox, and redraws when any changes.

import { el, fill, readJson, refill } from "../dom.js";
import * as outbox from "../outbox.js";
import { Refused } from "../twin/rules.js";
import { faultsInHand } from "../twin/scoring.js";
import { Draft, valuesOf } from "./draft.js";
import { changeGame, gameOnPhone } from "./kept.js";
import { listenToKeyboard } from "./keyboard.js";
import { drawKeys, drawWhichHand } from "./keys.js";
import { showPanel } from "./panels.js";
import { whenStill } from "./still.js";
import { Table } from "./table.js";
import { drawHand, drawSides, entryText, shortScreen } from "./tiles.js";
import { refusalText } from "./wording.js";

// How long a tap on a name keeps the pad on its hand, once the table has moved on.
const ATTENTION = 15_000;
// What a screen reader is told is then taken away, since it may not stay true.
const HEARD = 10_000;

const text = readJson("pad-text");
const part = (name) => document.getElementById(`pad-${name}`);

/** The pad that is open, if one is, and its game's id and title. */
let pad, game, title;
let draft, table, problems;
/** The server's questions about the last save: { hand, warnings }. */
let doubt;
/** Whether Save was tapped on what may be a late count, and the pad is asking which hand it is. */
let askingHand;
let lastAsked, lapse, silence;
let lastTap = 0;

export function openPad(element, onPhone) {
  pad = element;
  ({ id: game, title } = onPhone.game);
  [draft, table] = [new Draft(game, onPhone.rights.player), new Table(onPhone)];
  [problems, doubt, askingHand, lastAsked] = [[], null, false, null];
  // A hand that was only looked at is not where the next visit should begin.
  if (draft.isEmpty || (table.finished && draft.isIn(table))) draft.reset();
  else showPanel("score");
  draw();
}

export function closePad() {
  clearTimeout(lapse);
  pad = game = null;
}

function say(words) {
  const said = part("said");
  if (!words || said.textContent === words) return;
  said.textContent = words;
  clearTimeout(silence);
  silence = setTimeout(() => said.replaceChildren(), HEARD);
}

function drawNotes() {
  const button = (label, click) => el("button", { class: "btn", "data-key": label, click }, label);
  const doubted = doubt && el("div", { class: "notice warn row" },
    el("p", {}, el("b", {}, fill(text.check, doubt), ". "), doubt.warnings.map(({ message }) => message).join(" ")),
    button(text.change, () => openHand(doubt.hand, doubt.warnings[0].side)),
    button(text.right, change(() => (doubt = null))),
  );
  const notes = [doubted, ...problems.map(({ message }) => el("p", { class: "notice bad" }, message))].filter(Boolean);
  if (notes.map((note) => note.textContent).join("") !== part("notes").textContent) refill(part("notes"), notes);
}

function draw() {
  if (!pad) return;
  // A finished game has no next hand to offer.
  if (table.finished && draft.hand === null && table.highest) draft.hand = table.highest;
  const hadFocus = pad.contains(document.activeElement);
  drawHand(part("hand"), table, draft, title, act.goTo);
  drawNotes();
  const late = askingHand && draft.lateFor(table, outbox.list(game));
  const asked = late ? drawWhichHand(part("keys"), table, draft, late, act) : drawKeys(part("keys"), table, draft, act);
  // The tiles come last, as they fit themselves to the room that is left.
  drawSides(part("sides"), table, draft, problems.map(({ side }) => side), act.pick);
  if (asked !== lastAsked) {
    say(asked);
    part("sides").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }
  lastAsked = asked;
  if (hadFocus && !pad.contains(document.activeElement)) {
    part("keys").querySelector(".keys button, .save:enabled, button")?.focus({ preventScroll: true });
  }
}

/** Wrap a change to the draft, so that it is stored and shown. */
function change(apply) {
  return (...values) => {
    lastTap = Date.now();
    askingHand = false;
    apply(...values);
    if (problems.length) problems = check();
    draft.keep();
    draw();
  };
}

/** The reasons to refuse the draft. A second caller is for the server to hold, not to refuse. */
function check() {
  const hand = draft.number(table);
  const { entries: stored } = table.hand(hand);
  const entries = table.sides.flatMap(({ side }) => {
    const { name } = table.side(side, hand);
    const entry = draft.entries[side] ?? (stored[side] && { ...stored[side], called: false });
    return entry ? [{ ...entry, side, name, pile: table.pileFor(side, hand) }] : [];
  });
  const complete = table.waitingFor(hand).every((side) => draft.entries[side]);
  return faultsInHand(table.rules, entries, complete).map((fault) => ({ side: fault.side, message: refusalText(fault) }));
}

function save() {
  const hand = draft.number(table);
  const entries = Object.values(draft.entries).filter(({ side }) => table.side(side));
  if (!entries.length) return;
  askingHand = Boolean(draft.lateFor(table, outbox.list(game)));
  if (askingHand || (problems = check()).length) return;

  // Moving the call is one correction, where this phone made the first or is mending a whole hand.
  const { entries: stored } = table.hand(hand);
  const [caller, called] = Object.entries(stored).find(([, entry]) => entry.called) ?? [];
  const ownCall = called && outbox.list(game).some(({ key }) => key === called.revision);
  const takesCall = entries.find((entry) => entry.called);
  const mendsHand = takesCall?.based_on && takesCall.side !== table.sideOf(draft.player, hand);
  if (takesCall && called && !draft.entries[caller] && (ownCall || mendsHand)) {
    entries.push({ side: Number(caller), ...valuesOf({ ...called, called: false }), based_on: called.revision });
  }

  const summary = entries.map((entry) => `${table.side(entry.side, hand).name} ${entryText(table.rules, entry)}`).join("; ");
  // The piles that were dealt, though another phone may change them before this arrives.
  const dealt = entries.map((entry) => ({ ...entry, pile: table.pileFor(entry.side, hand) }));
  const seen = draft.seen;
  const isCorrection = entries.every((entry) => entry.based_on);
  if (!isCorrection) draft.forEveryone &&= entries.length > 1;
  doubt = null;
  // Into the outbox first: the draft is only let go once the entries are stored somewhere else.
  try {
    changeGame(game, { kind: "hand", hand, entries: dealt, seen }, summary);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    problems = [{ message: refusalText(error) }];
    return;
  }
  draft.reset();
  follow(gameOnPhone(game));
  say(fill(text.saved, { hand }));
  if (table.finished) showPanel("sheet");
}

function answer(value, more = {}) {
  const asking = draft.question(table);
  if (draft.byPoints) draft.finish(table, { points: value, ...more });
  else if (asking.foundation != null) draft.finish(table, { left: value, ...more });
  else if (more.called) draft.finish(table, { foundation: value, left: 0, ...more });
  else draft.note(table, { foundation: value });
}

function switchMode() {
  draft.note(table, { foundation: null, called: false, minus: false, page: 0 });
  draft.byPoints = !draft.byPoints;
}

const act = Object.fromEntries(
  Object.entries({
    save,
    saveAs(hand) {
      draft.moveTo(table, hand);
      save();
    },
    switchMode,
    answer: (value) => answer(value),
    typed: (value, more) => answer(draft.question(table).minus && value ? -value : value, more),
    note: (answers) => draft.note(table, answers),
    pick: (side) => draft.pick(table, side),
    back: () => draft.back(table),
    clear: () => draft.reset(draft.hand < table.current ? draft.hand : null),
    sitOut: () => draft.finish(table, { sat_out: true }),
    enterOthers: () => (draft.forEveryone = true),
    call() {
      const asking = draft.question(table);
      if (draft.byPoints) draft.note(table, { called: !asking.called });
      else if (asking.foundation != null) answer(0, { called: true });
    },
    minus() {
      if (!draft.byPoints) switchMode();
      draft.note(table, { minus: !draft.question(table).minus });
    },
    goTo(hand) {
      if (hand === draft.number(table)) return;
      if (draft.isEmpty || confirm(fill(text.dropDraft, { hand: draft.number(table) }))) {
        draft.reset(hand === table.current ? null : hand);
        draft.meant = hand;
      }
    },
  }).map(([name, apply]) => [name, change(apply)]),
);

export function openHand(hand, side) {
  doubt = null;
  if (hand >= 1 && hand <= table.highest + 1) act.goTo(hand);
  if (draft.number(table) === hand && table.side(side) && !table.hand(hand).voided) act.pick(side);
  showPanel("score");
  draw();
}

/** Someone who has just tapped a name is about to answer for that hand, not for the next. */
function followTable() {
  const patience = draft.asking ? lastTap + ATTENTION - Date.now() : 0;
  clearTimeout(lapse);
  if (patience <= 0) {
    draft.reset();
    draft.keep();
    return;
  }
  const { hand } = draft;
  lapse = setTimeout(() => {
    if (draft.isEmpty && draft.asking && draft.hand === hand) followTable();
    whenStill(draw);
  }, patience);
}

/** Show the game as it stands now. */
export function follow(onPhone) {
  const before = table;
  table = new Table(onPhone);
  if (table.finished && !before.finished && draft.isIn(table)) followTable();
  // An untouched draft follows the table, unless someone has gone back to an earlier hand.
  const wasAhead = draft.hand >= before.current || before.finished !== table.finished;
  if (draft.isEmpty && wasAhead && (draft.hand <= table.current || table.finished)) {
    if (draft.hand !== table.current || !draft.asking) followTable();
  }
  if (table.finished && !before.finished && draft.isEmpty && !doubt) showPanel("sheet");
  if (!table.finished && before.finished) showPanel("score");
  if (table.highest && table.current !== before.current) say(table.verdict);
  draw();
}

shortScreen.addEventListener("change", draw);
document.addEventListener("outbox:delivered", ({ detail: { item, warnings } }) => {
  if (item.game !== game) return;
  if (item.state === "held") say(fill(text.held, item));
  if (!warnings.length) return;
  doubt = { hand: item.hand, warnings };
  // The winner was shown at once, and this may be the slip that made them.
  const justWon = table.finished && Date.now() - item.at < ATTENTION;
  whenStill(() => {
    if (justWon && pad) showPanel("score");
    draw();
  });
});
document.addEventListener("outbox:edit", ({ detail: item }) => {
  act.goTo(item.hand);
  if (draft.number(table) !== item.hand) return;
  draft.hand = item.hand;
  draft.seen = item.body.seen;
  for (const entry of item.body.entries) draft.entries[entry.side] = entry;
  draft.keep();
  outbox.discard(item);
  problems = check();
  showPanel("score");
  draw();
});

listenToKeyboard(
  () => Boolean(pad?.offsetParent),
  () => draft.question(table) !== null,
  act,
  (digits) => document.getElementById("ask")?.setAttribute("data-digits", digits),
);
