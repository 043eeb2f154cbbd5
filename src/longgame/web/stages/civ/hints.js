/** Spares a person the typing of ids and names, by picking them out of what the game has said. */

/** The kinds of name that each field takes. @type {Record<string, string>} */
const NAMES = {
  improvement: "IMPROVEMENT",
  promotion_type: "(?:GOVERNOR_)?PROMOTION",
  item_name: "UNIT|BUILDING|DISTRICT|PROJECT",
  district_type: "DISTRICT",
  wonder_name: "BUILDING",
  tech_or_civic: "TECH|CIVIC",
  government_type: "GOVERNMENT",
  governor_type: "GOVERNOR",
  belief_type: "BELIEF",
  follower_belief: "BELIEF",
  founder_belief: "BELIEF",
  religion_type: "RELIGION",
};

/** A unit is named by its kind, in capitals, and a city by its own name. @type {Record<string, RegExp>} */
const IDS = {
  unit_id: /(?<label>\b[A-Z_]{3,}(?: at)? \(\d+,\d+\))[^[\n]*\[id:(?<value>\d+)/g,
  city_id: /(?<=^|[:,] )(?<label>\p{Lu}\p{Ll}[\p{L}' -]*?)(?:(?: \(capital\))? pop [^[\n]*| )\[id:(?<value>\d+)/gmu,
};

/** @type {NonNullable<import("longgame/types").StageModule["suggest"]>} */
export function suggest(field, heard) {
  const pattern = IDS[field] ?? (NAMES[field] && new RegExp(`\\b(?<value>(?:${NAMES[field]})_[A-Z0-9_]+)`, "g"));
  if (!pattern) return new Map();
  return new Map([...heard.matchAll(pattern)].map(({ groups = {} }) => [groups.value, groups.label ?? ""]));
}
