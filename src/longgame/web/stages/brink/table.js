/** The table at any entry, worked out from the events of its incident. It holds only what the viewpoint heard. */

/** @import { Data, Replay } from "longgame/types" */
/** @import { Nation, Table } from "stages/brink/types" */

export const CITIES = 12;
export const HAND = 5;
export const PEACE = 5;
const CITY_SCORE = 5;
const FIRST_DEAL = 3;

/** @type {Record<string, number>} */
export const POINTS = {
  first_strike: 4,
  ballistic_sub: 3,
  strategic_bomber: 2,
  missile_silo: 2,
  abm_shield: 1,
  spy_satellite: 1,
  dud: 0,
};

/** @param {Nation} nation */
export const scoreOf = ({ cities, influence }) => influence + CITY_SCORE * cities;

/** Null unless the truth of every card is known. @param {Nation} nation */
export function pointsOf({ hand }) {
  const total = hand.reduce((sum, { face }) => sum + (POINTS[face ?? ""] ?? NaN), 0);
  return hand.length && total >= 0 ? total : null;
}

/** @param {Table} table */
const stillIn = ({ order, nations }) => order.filter((role) => !nations[role].folded && nations[role].cities);

/** @type {(table: Table, sums: Record<string, number>, word: string) => void} */
function pay({ nations }, sums, word) {
  for (const [role, sum] of Object.entries(sums)) {
    nations[role].influence += sum;
    if (word) nations[role].deed = `${word} +${sum}`;
  }
}

/** @type {Record<string, (table: Table, data: Data) => unknown>} */
const EFFECTS = {
  incident_began(table, { order, desperate, influence, pot }) {
    Object.assign(table, { order, pot });
    for (const nation of Object.values(table.nations)) {
      nation.influence = influence[nation.role] ?? 0;
      nation.desperate = desperate.includes(nation.role);
      nation.paid = Number(nation.role in influence && !nation.desperate);
    }
  },
  crisis_turned(table, { round, crisis, defcon }) {
    table.crises.push(crisis);
    table.defcon = defcon;
    table.toAct = stillIn(table);
    for (const nation of table.toAct.map((role) => table.nations[role])) {
      nation.deed = "";
      while (nation.hand.length < FIRST_DEAL + round - 1) nation.hand.push({ face: null, open: false, spies: [] });
    }
  },
  aided: ({ nations }, { roles, amount }) =>
    roles.forEach((/** @type {string} */ role) => (nations[role].influence += amount)),
  dealt({ nations }, { role, cards }) {
    nations[role].hand.slice(-cards.length).forEach((card, index) => (card.face = cards[index]));
  },
  spied({ nations }, { role, owner, place, card }) {
    nations[owner].hand[place].face = card;
    nations[owner].hand[place].spies.push(role);
  },
  defected: ({ nations }, { owner, place, card }) =>
    Object.assign(nations[owner].hand[place], { face: card, open: true }),
  shown({ nations }, { role, place, face }) {
    const card = nations[role].hand[place];
    Object.assign(card, { face: card.face ?? face, open: true });
  },
  acted(table, { role, action, amount, targets, paid, influence, stake, pot, defcon }) {
    const seats = stillIn(table);
    const next = [...seats.slice(seats.indexOf(role) + 1), ...seats.slice(0, seats.indexOf(role))];
    const figure = action === "raise" ? amount : (action === "call" && paid) || "";
    Object.assign(table.nations[role], { influence, folded: action === "fold", deed: `${action} ${figure}`.trim() });
    table.nations[role].paid += pot - table.pot;
    Object.assign(table, { stake, pot, defcon });
    table.toAct = action === "raise" || action === "launch" ? next : table.toAct.slice(1);
    if (action === "launch") table.volleys.push({ role, targets });
  },
  hotline: ({ cables }, { role, to, pledge }) => cables.push({ from: role, to, pledge, verdict: null }),
  pledge_scored({ cables }, { role, to, pledge, verdict }) {
    for (const cable of cables)
      if (cable.from === role && cable.to === to && cable.pledge === pledge) cable.verdict ??= verdict;
  },
  responded(table, { role, action, targets }) {
    table.nations[role].deed = action;
    table.toAct = [];
    if (targets.length) table.volleys.push({ role, targets });
  },
  struck(table, data) {
    const nations = Object.values(table.nations);
    table.strike = { data, cities: Object.fromEntries(nations.map(({ role, cities }) => [role, cities])) };
    table.pot = 0;
    for (const nation of nations) nation.cities -= data.lost[nation.role] ?? 0;
  },
  eliminated(table, { role, influence, heir }) {
    table.nations[role].influence = 0;
    if (heir) pay(table, { [heir]: influence }, "");
  },
  revealed({ nations }, { role, cards }) {
    nations[role].hand.forEach((card, place) => Object.assign(card, { face: cards[place], open: true }));
  },
  awarded(table, { won, returned }) {
    pay(table, returned, "");
    pay(table, won, "wins");
    Object.assign(table, { pot: 0, toAct: [] });
  },
  treaty_held: (table, { banked }) => pay(table, banked, ""),
};

/**
 * @param {Replay} replay
 * @param {number} at
 * @returns {Table}
 */
export function tableAt(replay, at) {
  const { entries, frames } = replay;
  let start = at;
  for (let entry; start > 0; start--)
    if ((entry = entries[start]).kind === "happened" && entry.event === "incident_began") break;

  // An incident's frame follows its deal, and no city falls before that.
  const { board } = replay.frameAt(frames.find((frame) => frame > start) ?? at);
  /** @type {[string, Nation][]} */
  const nations = Object.entries(board.nations ?? {}).map(([role, { cities, influence, paid, doctrine }]) => [
    role,
    {
      role,
      cities,
      influence: influence + paid,
      paid: 0,
      doctrine,
      desperate: false,
      folded: false,
      hand: [],
      deed: "",
    },
  ]);
  /** @type {Table} */
  const table = {
    ...{ defcon: PEACE, stake: 1, pot: 0, nations: Object.fromEntries(nations), strike: null },
    ...{ crises: [], order: [], toAct: [], cables: [], volleys: [] },
  };
  for (const entry of entries.slice(start, at + 1))
    if (entry.kind === "happened") EFFECTS[entry.event]?.(table, entry.data);
  return table;
}
