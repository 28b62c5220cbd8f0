// The exported page: its title scene, and the way from there to a match or to practice.

import { button, h, makeLook } from "../views/elements.js";
import { makeFrame } from "../views/frame.js";
import { besideBoard, lobby, seatNames } from "../views/lobby.js";
import { table } from "../views/table.js";
import { readAddress } from "./address.js";
import { makeFlags } from "./flags.js";
import { findSaved, makeLocalHost, makeSaved } from "./host.js";
import { chooseEdition, languageButtons } from "./languages.js";
import { makePractice } from "./practice.js";
import { joinCourse } from "./scorm.js";

/** @type {PageData} */
const data = JSON.parse(String(document.querySelector("#game")?.textContent));
const [{ editions }, edition] = [data, chooseEdition(data)];
const looks = editions.map((each) => makeLook(each.setup, (id) => data.pictures[id]));
const frame = makeFrame(looks[editions.indexOf(edition)], looks);
const { setup, say, icon, emblem } = frame;
const MATCH_KEY = `${data.id}:match`;
const finished = joinCourse();
const flags = makeFlags(frame, editions[0]);
const practice = makePractice(frame, edition, `${data.id}:practice`, { home, finished, flag: flags.add });
/** @type {number | undefined} */
let pause;

/** What goes on with the stored match, if one is unfinished. */
function findResume() {
  const saved = setup.has_board && findSaved(edition, MATCH_KEY);
  return saved && !saved.isOver ? () => play(findSaved(edition, MATCH_KEY) ?? saved) : undefined;
}

function home() {
  const resume = findResume();
  /** @param {string} symbol @param {string} phrase @param {() => unknown} onclick @param {boolean} isFirst */
  const entry = (symbol, phrase, onclick, isFirst) => button(isFirst ? "primary" : "", { onclick, "data-focus": isFirst }, icon(symbol), say(phrase));
  frame.show(besideBoard(frame, h("div.title", null,
    h("h1", { dir: "auto" }, setup.title),
    h("div.emblems", null, setup.categories.map((_, index) => emblem(index))),
    h("div.menu", null,
      resume && entry("clock-rotate-left", "resume", resume, true),
      setup.has_board && entry("dice", "play_match", chooseMatch, !resume),
      entry("graduation-cap", "practice", practice.choose, !setup.has_board),
      setup.has_board && entry("book-open", "rules", frame.showRules, false),
      flags.saveButton()),
    languageButtons(data, edition),
    h("small", { dir: "auto" }, setup.credits))));
}

function chooseMatch() {
  frame.show(lobby(frame, { start: async (wanted) => start(wanted), resume: findResume(), back: home }));
}

/** @param {NewMatch} wanted */
function start(wanted, seed = BigInt(Math.floor(Math.random() * 1_000_000))) {
  const { names, accuracy, open_answers, precision, minutes, languages } = wanted;
  const players = seatNames(wanted, say).map((name, seat) => ({ name, bot: seat >= names.length, accuracy, language: (seat < names.length && languages?.[seat]) || undefined }));
  if (names.length && findResume()) frame.notify(say("will_replace"), { seconds: 10 });
  play(makeSaved({ players, open_answers, precision, minutes }, seed, location.hash));
}

/** @param {import("./host.js").Saved} saved */
function play(saved) {
  const { host, view } = makeLocalHost(edition, MATCH_KEY, saved, { pause, finished, editions });
  practice.leave();
  frame.show(table(frame, host, view, { left: home, again: chooseMatch, flag: flags.add, extras: flags.saveButton }));
}

/** A reload goes on where it was. Another address starts the match that it names. */
function followAddress() {
  if (chooseEdition(data) !== edition) return location.reload();
  const address = readAddress(location.hash.slice(1), frame);
  const saved = setup.has_board && findSaved(edition, MATCH_KEY);
  pause = address.pause;
  if (address.mistake) frame.notify(address.mistake);
  if (saved && !saved.isLeft && (!address.wanted || saved.address === location.hash)) play(saved);
  else if (address.wanted) start(address.wanted, address.seed);
  else if (!practice.resume()) home();
}

[document.documentElement.lang, document.title] = [setup.language, setup.title];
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
