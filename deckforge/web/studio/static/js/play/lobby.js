// Who plays, and what the table agrees on.

import { button, checkbox, field, fill, h, icon, select } from "../dom.js";

export function lobby(room, say, { start, resume }) {
  const seats = h("div.seats");
  const names = ["", ""];
  let bots = 0;

  function drawSeats() {
    const seat = (index, name, content, remove) =>
      h("div.seat", null, h("span.pawn", { style: { "--color": room.pawn_colors[index] } }, index + 1), content,
        button("", { "aria-label": say("remove", { name }), disabled: names.length + bots < 2, onclick: changing(remove) }, icon("xmark")));
    const isFull = names.length + bots >= room.pawn_colors.length;
    fill(seats,
      names.map((name, index) => {
        const usual = say("player", { number: index + 1 });
        const input = h("input", {
          type: "text", value: name, placeholder: usual, maxlength: 40,
          "aria-label": say("team_name", { number: index + 1 }), oninput: () => (names[index] = input.value),
        });
        return seat(index, name || usual, input, () => names.splice(index, 1));
      }),
      Array.from({ length: bots }, (_, index) => {
        const name = say("bot", { number: index + 1 });
        return seat(names.length + index, name, h("span.bot", null, icon("robot"), name), () => bots--);
      }),
      h("div.row", null,
        button("", { disabled: isFull, onclick: changing(() => names.push("")) }, icon("user-plus"), say("add_team")),
        button("", { disabled: isFull, onclick: changing(() => bots++) }, icon("robot"), say("add_bot"))));
    skill.hidden = !bots;
  }

  const changing = (change) => (event) => {
    const label = event.currentTarget.textContent;
    change();
    drawSeats();
    const same = [...seats.querySelectorAll(".row button:enabled")].find((each) => each.textContent === label);
    (same ?? form.querySelector(".primary")).focus();
  };

  function submit(event) {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(form));
    start({
      names, bots, accuracy: Number(values.accuracy), open_answers: values.answers === "open",
      minutes: Number(values.minutes) || null,
      precision: { surname_alone: "surname" in values, year_tolerance: Number(values.years) },
    });
  }

  const skills = [["0.4", say("skill_low")], ["0.6", say("skill_middle")], ["0.8", say("skill_high")]];
  const skill = field(say("bot_skill"), select("accuracy", skills, "0.6"));
  const precision = h("div.pair", { hidden: true },
    field(say("year_tolerance"), h("input", { type: "number", name: "years", min: 0, max: 100, value: 0 })),
    checkbox("surname", say("surname_alone"), true));
  const answers = select("answers", [["variants", say("answers_variants")], ["open", say("answers_open")]]);
  answers.onchange = () => (precision.hidden = answers.value !== "open");
  const minutes = h("input", { type: "number", name: "minutes", min: 0, max: 1000, step: "any", placeholder: say("no_limit") });
  const form = h("form.lobby", { onsubmit: submit },
    h("h2", null, say("who_plays")), seats, skill,
    h("div.pair", null, field(say("answers"), answers), field(say("time_limit"), minutes)), precision,
    room.can_resume && h("p", { role: "status" }, icon("triangle-exclamation"), " ", say("would_replace")),
    h("button.primary", null, icon("play"), say("start")),
    room.can_resume && button("", { onclick: resume }, icon("clock-rotate-left"), say("resume")));
  drawSeats();
  return form;
}
