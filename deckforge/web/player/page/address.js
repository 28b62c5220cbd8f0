// A match that the address sets up: game.html#players=Owls,Foxes&bots=1&seed=7.
// The names and their meanings are those of `deckforge play`. `languages` has one for each team.

import { findMistake, usualMatch } from "../views/lobby.js";

const WHOLE = /^\d{1,9}$/;
const MOST_PLAYERS = 99;

/** @param {string} text @param {number} low @param {number} high */
const isWithin = (text, low, high) => text.trim() !== "" && Number(text) >= low && Number(text) <= high;
const isSwitch = (/** @type {string} */ text) => ["", "1", "true", "0", "false"].includes(text);

/** @type {Record<string, (text: string) => boolean>} */
const SETTINGS = {
  "players": (text) => !/^[-+]?[\d.]+$/.test(text) || (WHOLE.test(text) && isWithin(text, 0, MOST_PLAYERS)),
  "bots": (text) => WHOLE.test(text) && isWithin(text, 0, MOST_PLAYERS),
  "bot-accuracy": (text) => isWithin(text, 0.1, 0.99),
  "seed": (text) => /^-?\d+$/.test(text),
  "open": isSwitch,
  "full-name": isSwitch,
  "year-tolerance": (text) => WHOLE.test(text),
  "minutes": (text) => Number(text) > 0,
  "pause": (text) => isWithin(text, 0, 60),
  "language": () => true,
  "languages": () => true,
};

/**
 * `wanted` is there if the address names a match, and `mistake` if it cannot be used.
 * @param {string} address @param {import("../views/frame.js").Frame} look
 * @returns {{ wanted?: NewMatch, seed?: bigint, pause?: number, mistake?: string }}
 */
export function readAddress(address, look) {
  const given = Object.fromEntries(new URLSearchParams(address));
  const lacksEdition = (/** @type {string} */ name) =>
    name.startsWith("language") && !given[name].split(",").every((code) => look.looks.some(({ setup }) => setup.language === code));
  const bad = Object.keys(given).find((name) => !Object.hasOwn(SETTINGS, name) || !SETTINGS[name](given[name]) || lacksEdition(name));
  if (bad !== undefined) return { mistake: look.say("bad_address", { setting: `${bad}=${given[bad]}` }) };
  const pause = "pause" in given ? Number(given.pause) : undefined;
  if (!look.setup.has_board || Object.keys(given).every((name) => ["pause", "language"].includes(name))) return { pause };
  const isOn = (/** @type {string} */ name) => name in given && !["0", "false"].includes(given[name]);
  const [usual, bots] = [usualMatch(), Number(given.bots ?? 0)];
  const players = given.players ?? String(bots ? 1 : usual.names.length);
  const wanted = {
    names: WHOLE.test(players) ? Array(Number(players)).fill("") : players.split(",").filter((name) => name.trim()),
    languages: given.languages?.split(","),
    bots,
    accuracy: Number(given["bot-accuracy"] ?? usual.accuracy),
    open_answers: isOn("open"),
    minutes: "minutes" in given ? Number(given.minutes) : null,
    precision: { surname_alone: !isOn("full-name"), year_tolerance: Number(given["year-tolerance"] ?? 0) },
  };
  const mistake = findMistake(wanted, look)?.text;
  return mistake ? { mistake } : { wanted, pause, seed: "seed" in given ? BigInt(given.seed) : undefined };
}
