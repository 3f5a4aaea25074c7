// Which scores go to which line of the standings. See nertz_rules/game/columns.py.

const newColumn = () => ({ entries: new Map(), players: new Map(), adjustments: [] });

function* played(game) {
  for (const hand of game.counted) {
    for (const [side, entry] of Object.entries(hand.entries)) {
      if (!entry.sat_out) yield [hand, { ...entry, side: Number(side) }];
    }
  }
}

function write(column, hand, entry, players) {
  column.entries.set(hand, entry);
  column.players.set(hand, players);
}

/** Each line's column, by key. The sides in `unsplit` are taken as never having split off. */
export function columns(game, unsplit = []) {
  if (game.by_player) return byPlayer(game);
  const found = new Map(game.sides.map(({ number }) => [number, newColumn()]));
  for (const [hand, entry] of played(game)) write(found.get(entry.side), hand.number, entry, hand.dealt[entry.side]);
  const havePlayed = new Set([...found.keys()].filter((side) => found.get(side).entries.size));
  for (const each of game.adjustments) found.get(sideThatPays(game, each, havePlayed))?.adjustments.push(each);
  const splitOff = game.sides.filter((side) => side.carried_from).sort((a, b) => a.number - b.number);
  const carried = splitOff.map((side) => [side, carry(game, side, found)]);

  function stands(number) {
    const { entries, adjustments } = found.get(number);
    const seated = game.seats[number] && (game.side(number).playing || entries.size || adjustments.length);
    return havePlayed.has(number) || (seated && !unsplit.includes(number));
  }
  for (const [side, hands] of carried) if (stands(side.number)) takeCredit(game, side, hands, found);
  return new Map([...found].filter(([number]) => stands(number)));
}

/** The sides that split off with a total, where nothing has been scored on either part since. */
export function freshSplits(game) {
  const isFresh = (side) =>
    !game.counted.some(({ number, entries }) => entries[side.number] || (number > side.carried_through && entries[side.carried_from])) &&
    !game.adjustments.some((each) => (each.side === side.carried_from ? !isBeforeSplit(game, each, side) : each.side === side.number));
  return game.by_player ? [] : game.sides.filter((side) => side.carried_from && isFresh(side)).map(({ number }) => number);
}

function byPlayer(game) {
  const found = new Map();
  const columnOf = (player) => found.get(player) ?? found.set(player, newColumn()).get(player);
  game.playing.flatMap((side) => game.seats[side]).forEach(columnOf);
  for (const [hand, entry] of played(game)) {
    for (const player of hand.dealt[entry.side]) write(columnOf(player), hand.number, entry, [player]);
  }
  for (const each of game.adjustments) {
    for (const player of game.ownersOf(each)) if (found.has(player) || game.sideOf(player)) columnOf(player).adjustments.push(each);
  }
  return found;
}

function sideThatPays(game, adjustment, havePlayed) {
  if (havePlayed.has(adjustment.side) || game.seats[adjustment.side]) return adjustment.side;
  return adjustment.kind === "start" ? null : game.ownersOf(adjustment).map((player) => game.sideOf(player)).find(Boolean);
}

function carry(game, side, found) {
  const [source, column] = [found.get(side.carried_from), found.get(side.number)];
  const hands = [...source.entries.keys()].filter((hand) => hand <= side.carried_through && !game.hand(hand).dealt[side.number]);
  for (const hand of hands) write(column, hand, source.entries.get(hand), source.players.get(hand));
  column.adjustments.unshift(...source.adjustments.filter((each) => isBeforeSplit(game, each, side)));
  return hands;
}

function takeCredit(game, side, hands, found) {
  const carriers = carriersOf(game, side);
  function keep(number, carrying) {
    const players = new Map(found.get(number).players);
    for (const hand of hands.filter((each) => players.has(each))) {
      players.set(hand, players.get(hand).filter((player) => carriers.includes(player) === carrying));
    }
    if ([...players.values()].flat().length) found.get(number).players = players;
  }
  keep(side.number, true);
  for (let source = side.carried_from; source; source = game.side(source).carried_from) keep(source, false);
}

function carriersOf(game, { number, carried_from: source, carried_through: hand }) {
  const [own, pair] = [game.playersOf(number, hand), game.playersOf(source, hand)];
  if (own.some((player) => pair.includes(player))) return own;
  return [...own, ...pair.filter((player) => !game.playersOf(source, hand + 1).includes(player))];
}

function isBeforeSplit(game, adjustment, side) {
  if (adjustment.after_hand !== side.carried_through) return adjustment.after_hand < side.carried_through;
  const carriers = carriersOf(game, side);
  return side.carried_keys?.includes(adjustment.key) || game.ownersOf(adjustment).some((player) => carriers.includes(player));
}
