// The exported page: its title scene, and the way from there to a match or to practice.

import { button, h, lookOf } from "../views/elements.js";
import { frameOf } from "../views/frame.js";
import { besideBoard, lobby, seatNames } from "../views/lobby.js";
import { table } from "../views/table.js";
import { readAddress } from "./address.js";
import { flagsOf } from "./flags.js";
import { findSaved, localHost, unplayed } from "./host.js";
import { chooseEdition, languageButtons } from "./languages.js";
import { practiceOf } from "./practice.js";
import { joinCourse } from "./scorm.js";

/** @type {PageData} */
const data = JSON.parse(String(document.querySelector("#game")?.textContent));
const [{ editions }, edition] = [data, chooseEdition(data)];
const looks = editions.map((each) => lookOf(each.room, (id) => data.pictures[id]));
const frame = frameOf(looks[editions.indexOf(edition)], looks);
const { room, say, icon, emblem } = frame;
const MATCH_KEY = `${data.id}:match`;
const finished = joinCourse();
const flags = flagsOf(frame, editions[0]);
const practice = practiceOf(frame, edition, `${data.id}:practice`, { home, finished, flag: flags.add });
/** @type {number | undefined} */
let pause;

/** What goes on with the stored match, if one is unfinished. */
function findResume() {
  const saved = room.has_board && findSaved(edition, MATCH_KEY);
  return saved && !saved.isOver ? () => play(findSaved(edition, MATCH_KEY) ?? saved) : undefined;
}

function home() {
  const resume = findResume();
  /** @param {string} symbol @param {string} phrase @param {() => unknown} onclick @param {boolean} isFirst */
  const entry = (symbol, phrase, onclick, isFirst) => button(isFirst ? "primary" : "", { onclick, "data-focus": isFirst }, icon(symbol), say(phrase));
  frame.show(besideBoard(frame, h("div.title", null,
    h("h1", { dir: "auto" }, room.title),
    h("div.emblems", null, room.categories.map((_, index) => emblem(index))),
    h("div.menu", null,
      resume && entry("clock-rotate-left", "resume", resume, true),
      room.has_board && entry("dice", "play_match", chooseMatch, !resume),
      entry("graduation-cap", "practice", practice.choose, !room.has_board),
      room.has_board && entry("book-open", "rules", frame.showRules, false),
      flags.saveButton()),
    languageButtons(data, edition),
    h("small", { dir: "auto" }, room.credits))));
}

function chooseMatch() {
  frame.show(lobby(frame, { start: async (wanted) => start(wanted), resume: findResume(), back: home }));
}

/** @param {NewMatch} wanted */
function start(wanted, seed = BigInt(Math.floor(Math.random() * 1_000_000))) {
  const { names, accuracy, open_answers, precision, minutes, languages } = wanted;
  const players = seatNames(wanted, say).map((name, seat) => ({ name, bot: seat >= names.length, accuracy, language: (seat < names.length && languages?.[seat]) || undefined }));
  if (names.length && findResume()) frame.notify(say("will_replace"), { seconds: 10 });
  play(unplayed({ players, open_answers, precision, minutes }, seed, location.hash));
}

/** @param {import("./host.js").Saved} saved */
function play(saved) {
  const { host, view } = localHost(edition, MATCH_KEY, saved, { pause, finished, editions });
  practice.leave();
  frame.show(table(frame, host, view, { left: home, again: chooseMatch, flag: flags.add, extras: flags.saveButton }));
}

/** A reload goes on where it was. Another address starts the match that it names. */
function followAddress() {
  if (chooseEdition(data) !== edition) return location.reload();
  const address = readAddress(location.hash.slice(1), frame);
  const saved = room.has_board && findSaved(edition, MATCH_KEY);
  pause = address.pause;
  if (address.mistake) frame.notify(address.mistake);
  if (saved && !saved.isLeft && (!address.wanted || saved.address === location.hash)) play(saved);
  else if (address.wanted) start(address.wanted, address.seed);
  else if (!practice.resume()) home();
}

[document.documentElement.lang, document.title] = [room.language, room.title];
const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => (document.documentElement.dataset.theme = dark.matches ? "dark" : "light");
dark.onchange = followTheme;
followTheme();

// A browser too old for the player keeps the advice.
if (CSS.supports("container-type: size")) {
  document.querySelector("#no-scripts")?.replaceWith(h("main", null, frame.element));
  followAddress();
  addEventListener("hashchange", followAddress);
}
