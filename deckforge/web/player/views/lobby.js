// Who plays, and what the table agrees on. The last choices are kept for the next match.

import { recall, store } from "../storage.js";
import { makeBoard, pawn } from "./board.js";
import { button, field, fill, h, input, nameOfLanguage, select } from "./elements.js";

const KEY = "table";
const LONGEST_NAME = 40;

/** @returns {NewMatch} */
export const usualMatch = () => ({
  names: ["", ""], bots: 0, accuracy: 0.6, open_answers: false, minutes: null, precision: { surname_alone: true, year_tolerance: 0 },
});

/** Every seat's name, as jobs/matches.py gives them. @param {NewMatch} wanted @param {Say} say */
export function seatNames({ names, bots }, say) {
  const people = names.map((name, seat) => name.trim().replace(/\s+/g, " ") || say("player", { number: seat + 1 }));
  return [...people, ...Array.from({ length: bots }, (_, index) => say("bot", { number: index + 1 }))];
}

/** What keeps a match from starting, and the name of the control at fault. @param {NewMatch} wanted @param {import("./elements.js").Look} look */
export function findMistake(wanted, { setup, say }) {
  const [all, { minutes, precision: { year_tolerance: years } }] = [seatNames(wanted, say), wanted];
  const twice = all.findIndex((name, seat) => all.lastIndexOf(name) !== seat);
  if (!all.length || all.length > setup.pawn_colors.length) return { text: say("seats_taken", { count: setup.pawn_colors.length }), control: "" };
  if (twice >= 0) return { text: say("same_name", { name: all[twice] }), control: `seat-${twice}` };
  if (minutes !== null && !(minutes > 0 && minutes <= 1000)) return { text: say("bad_minutes"), control: "minutes" };
  return Number.isInteger(years) && years >= 0 && years <= 100 ? null : { text: say("bad_years"), control: "years" };
}

/** The board beside a panel, as every scene before a match has it. @param {import("./frame.js").Frame} frame @param {Child} panel @returns {Scene} */
export function besideBoard(frame, panel) {
  return { element: h("div.front", null, frame.setup.has_board && makeBoard(frame).element, panel) };
}

/**
 * @param {import("./frame.js").Frame} frame
 * @param {{ start: (wanted: NewMatch) => Promise<unknown>, resume?: () => unknown, back?: () => unknown, obstacle?: string }} callbacks
 * `obstacle` says why no new match can start.
 */
export function lobby(frame, { start, resume, back, obstacle }) {
  const { setup, say, icon } = frame;
  /** @type {NewMatch} */
  const last = { ...usualMatch(), ...recall(KEY) };
  const names = last.names.slice(0, setup.pawn_colors.length);
  const offered = frame.looks.map((look) => look.setup.language);
  const languages = names.map((_, seat) => offered.find((code) => code === last.languages?.[seat]) ?? setup.language);
  let bots = Math.min(last.bots, setup.pawn_colors.length - names.length);
  const [seats, problem] = [h("div.seats"), h("p.problem", { role: "alert" }, obstacle)];

  /** @param {string} classes @param {Record<string, unknown>} properties @param {() => unknown} change @param {Child[]} content */
  function changer(classes, properties, change, ...content) {
    const onclick = () => {
      change();
      drawSeats();
      /** @type {HTMLElement} */ (seats.querySelector(`.${classes}:enabled`) ?? heading).focus();
    };
    return button(classes, { ...properties, onclick }, content);
  }

  /** @param {number} seat @param {string} name */
  function languageBox(seat, name) {
    const box = select(`language-${seat}`, offered.map((code) => [code, nameOfLanguage(code)]), languages[seat]);
    box.setAttribute("aria-label", name);
    box.onchange = () => (languages[seat] = box.value);
    return box;
  }

  function drawSeats() {
    const all = seatNames({ ...last, names, bots }, say);
    const disabled = all.length >= setup.pawn_colors.length;
    fill(seats,
      all.map((name, seat) => {
        const isBot = seat >= names.length;
        const box = input({
          type: "text", name: `seat-${seat}`, value: names[seat], placeholder: say("player", { number: seat + 1 }), maxlength: LONGEST_NAME,
          dir: "auto", autocomplete: "off", "aria-label": say("team_name", { number: seat + 1 }), oninput: () => (names[seat] = box.value),
        });
        return h("div.seat", null, pawn(seat, setup), isBot ? h("span.bot", null, icon("robot"), name) : offered.length > 1 ? h("div.team", null, box, languageBox(seat, name)) : box,
          changer("plain", { "aria-label": say("remove", { name }), disabled: all.length < 2 }, () => (isBot ? bots-- : [names, languages].forEach((list) => list.splice(seat, 1))), icon("xmark")));
      }),
      h("div.pair", null,
        changer("add-team", { disabled }, () => (names.push(""), languages.push(setup.language)), icon("user-plus"), say("add_team")),
        changer("add-bot", { disabled }, () => bots++, icon("robot"), say("add_bot"))));
    skillField.hidden = !bots;
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const isOpen = isJudged();
    const wanted = {
      ...(offered.length > 1 && { languages }),
      names, bots, accuracy: Number(skill.value), open_answers: answers.value === "open",
      minutes: Number(minutes.value.replace(",", ".")) === 0 ? null : Number(minutes.value.replace(",", ".")),
      precision: { surname_alone: !isOpen || surname.checked, year_tolerance: isOpen ? Number(years.value) : 0 },
    };
    const mistake = findMistake(wanted, frame);
    fill(problem, mistake?.text);
    if (mistake) return /** @type {HTMLElement | null} */ (form.querySelector(`[name="${mistake.control}"]`))?.focus();
    store(KEY, wanted);
    return start(wanted).catch((error) => fill(problem, error.message));
  }

  const skill = select("accuracy", [[0.4, say("skill_low")], [0.6, say("skill_middle")], [0.8, say("skill_high")]], last.accuracy);
  const skillField = field(say("bot_skill"), skill);
  const answers = select("answers", [["variants", say("answers_variants")], ["open", say("answers_open")]], last.open_answers ? "open" : "variants");
  const minutes = input({ type: "text", inputmode: "decimal", name: "minutes", value: last.minutes, placeholder: say("no_limit") });
  const years = input({ type: "text", inputmode: "numeric", name: "years", value: last.precision.year_tolerance });
  const surname = input({ type: "checkbox", name: "surname", checked: last.precision.surname_alone });
  const isJudged = () => setup.is_all_open || answers.value === "open";
  const precision = h("div.pair", { hidden: !isJudged() }, field(say("year_tolerance"), years), h("label.check", null, surname, say("surname_alone")));
  answers.onchange = () => (precision.hidden = !isJudged());
  const heading = h("h2", { tabindex: -1, "data-focus": true }, say("who_plays"));
  const form = h("form.sheet.lobby", { onsubmit: submit },
    h("header", null, back && button("plain", { "aria-label": say("back"), onclick: back }, icon("arrow-left")), heading,
      button("plain", { onclick: frame.showRules }, icon("book-open"), say("rules"))),
    h("div.content", null, seats, skillField, h("div.pair", null, !setup.is_all_open && field(say("answers"), answers), field(say("time_limit"), minutes)), precision),
    h("footer", null, problem,
      resume && !obstacle && h("p.quiet", { role: "status" }, icon("triangle-exclamation"), " ", say("would_replace")),
      h("button.primary", { disabled: Boolean(obstacle) }, icon("play"), say("start")),
      resume && button("", { onclick: resume }, icon("clock-rotate-left"), say("resume"))));
  drawSeats();
  return besideBoard(frame, form);
}
