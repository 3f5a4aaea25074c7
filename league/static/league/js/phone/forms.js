// What the phone does with a form or a button that has a `data-change`, its own or the server's.

import { el, fill, signed } from "../dom.js";
import { changeGame, gameOnPhone } from "../game/kept.js";
import { refusalText, rulesLine } from "../game/wording.js";
import { cleanText, nameKey } from "../name_key.js";
import { sideName } from "../name_reader.js";
import { leadersWhoLeft, resultOf } from "../twin/result.js";
import { Refused } from "../twin/rules.js";
import { say } from "./frame.js";
import { home } from "./home.js";
import { visit } from "./routes.js";
import { readRules } from "./rules_form.js";
import { whoCanWin } from "./screens.js";
import { chosenRules, rematch, startFromForm, typedSides } from "./starting.js";
import { text } from "./templates.js";

function change(game, made, facts = {}) {
  const name = made.side && game.nameOf(made.side);
  changeGame(game.id, made, fill(text.changes[made.kind === "void" && !made.voided ? "restore" : made.kind], { ...made, name, ...facts }));
}

function end(game, concede) {
  change(game, { kind: "end", concede, after_hand: game.highest });
  return "#sheet";
}

/** Each is given the game, the button's or form's values and the form, and says which page is next. */
const ACTIONS = {
  void(game, { hand }) {
    change(game, { kind: "void", hand: Number(hand), voided: true });
    return `hands/${hand}/`;
  },
  restore(game, { hand }) {
    change(game, { kind: "void", hand: Number(hand), voided: false });
    return `hands/${hand}/`;
  },
  void_later(game, { hand }) {
    for (const { number } of game.hands.filter((each) => each.number > hand && !each.voided)) ACTIONS.void(game, { hand: number });
    return "#sheet";
  },
  adjust(game, { side, points, points_sign, reason }) {
    const amount = points_sign === "-" ? -Math.abs(points) : Number(points);
    change(game, { kind: "adjust", side: Number(side), points: amount, reason: cleanText(reason) }, { points: signed(amount) });
    return "#sheet";
  },
  join(game, { start }, form) {
    const [names] = typedSides(form);
    const idOf = (name) => Object.keys(game.names).map(Number).find((id) => id > 0 && nameKey(game.names[id]) === nameKey(name));
    const people = names.map((name) => ({ name, id: idOf(name) }));
    change(game, { kind: "join", people, server: game.server, starting_total: Number(start ?? 0) }, { name: sideName(names) });
    return "players/";
  },
  leave(game, { side }) {
    change(game, { kind: "leave", side: Number(side) });
    return "players/";
  },
  come_back(game, { side }) {
    change(game, { kind: "come_back", side: Number(side) });
    return "players/";
  },
  pile(game, { side, pile }) {
    change(game, { kind: "pile", side: Number(side), pile: Number(pile) });
    return "players/";
  },
  rules(game, _, form) {
    const rules = readRules(form.querySelector("[data-rules-form]"));
    // The others may have been changed by another phone, by the time that this arrives.
    const changed = Object.entries(rules).filter(([name, value]) => value !== game.rules[name]);
    change(game, { kind: "rules", rules: Object.fromEntries(changed) }, { rules: rulesLine(rules) });
    return "";
  },
  end: (game) => (leadersWhoLeft(resultOf(game)).length ? whoCanWin : end(game, false)),
  end_as_it_stands: (game) => end(game, false),
  concede: (game) => end(game, true),
  last_hand(game) {
    change(game, { kind: "last_hand", hand: game.current });
    return "#score";
  },
  play_on(game) {
    change(game, { kind: "play_on", after_hand: game.highest });
    return "#score";
  },
};

const kindOf = (form, button) => button.dataset.change ?? form.dataset.change;

/** The tables of a night or a tournament take only hands without the server. */
export function canAct(id, form, button) {
  const game = id && gameOnPhone(id)?.game;
  return kindOf(form, button) === "start" || Boolean(kindOf(form, button) && game && !game.is_table);
}

export function act(id, form, button) {
  form.querySelector("[data-refusal]")?.remove();
  if (button.name !== "customise" && !isFilledIn(form)) return;
  try {
    perform(id && gameOnPhone(id).game, form, button);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    showRefusal(form, refusalText(error));
  }
}

function perform(game, form, button) {
  const kind = kindOf(form, button);
  if (button.name === "customise") return visit("/", () => home({ rules: chosenRules(form), names: form.elements.names.value }));
  if (kind === "start") return visit(`/g/${startFromForm(form)}/`);
  if (kind === "rematch") return visit(`/g/${rematch(game)}/`);
  const next = ACTIONS[kind](game, { ...Object.fromEntries(new FormData(form)), ...form.dataset, ...button.dataset, [button.name]: button.value }, form);
  const page = `/g/${game.id}/`;
  if (typeof next === "function") visit(`${page}more/`, () => next(gameOnPhone(game.id)));
  // The game's own page follows a change by itself.
  else if (location.pathname !== page) visit(page + next);
}

function isFilledIn(form) {
  const wrong = form.querySelector(":is(input, select):invalid");
  wrong?.closest("details")?.setAttribute("open", "");
  return !wrong || wrong.reportValidity();
}

function showRefusal(form, sentence) {
  if (form.hidden) return say(sentence);
  const refusal = el("p", { class: "notice bad", role: "alert", "data-refusal": "" }, sentence);
  form.prepend(refusal);
  refusal.scrollIntoView({ block: "center" });
}
