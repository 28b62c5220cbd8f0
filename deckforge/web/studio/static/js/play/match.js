// A match on one screen. The engine runs in the studio; this shows its view and sends actions.

import { post } from "../api.js";
import { ask, button, checkbox, fill, h, icon, toast } from "../dom.js";
import { pressKey } from "../question.js";
import { die, players } from "./scores.js";
import { stages } from "./stage.js";

const STALE = 409;
const BOT_MILLISECONDS = { quick: 40, move: 900, reading: 3500 };

export function match(room, say, art, field, reload) {
  let view = room.view;
  let [isResult, isBusy, isClosed, botTimer, deadline] = [false, false, false, null, null];
  const [roster, call, stage, log] = [h("ul.players"), h("div.call"), h("div.stage", { tabindex: -1 }), h("ol.log")];
  const [round, clock] = [h("span"), h("span.clock", { role: "timer" })];
  const stageOf = stages(room, say, art, { act, goOn: () => ((isResult = false), draw()), again: leave });

  async function send(path, values) {
    if (isBusy) return;
    isBusy = true;
    const before = view;
    try {
      view = await post(`match/${path}`, { step: view.step, ...values });
    } catch (error) {
      if (error.status === STALE) return reload();
      throw error;
    } finally {
      isBusy = false;
    }
    const isSettled = before.phase === "verdict" || (path === "bot" ? before.question : values?.action.kind === "answer");
    isResult = path !== "undo" && Boolean(isSettled);
    draw(before.phase === "roll" && path !== "undo", true);
  }

  function act({ kind, value }) {
    return send("act", { action: { kind, value } });
  }

  function leave() {
    return post("match/leave").then(reload);
  }

  async function flagQuestion() {
    const { card, category, text } = (!isResult && view.question) || view.last_answered;
    const heading = say("flag_note", { number: card, category: room.categories[category].name });
    const save = (note) => post("match/flag", { card, category, note });
    if (await ask(heading, text, say("flag_save"), say("cancel"), save)) toast(say("flag_saved"));
  }

  function tick() {
    const seconds = Math.ceil((deadline - performance.now()) / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const isRunning = view.seconds_left !== null && view.phase !== "over";
    fill(clock, isRunning && [icon("hourglass-half"), seconds > 0 ? say("time_left", { time }) : say("last_round")]);
  }

  /** Bots take their time, so that the room can follow. */
  function letBotsPlay() {
    clearTimeout(botTimer);
    const isBots = isResult ? view.players[view.last_answered.seat].bot : view.bot_to_act;
    if (!isBots || isClosed) return;
    const pace = quick.firstChild.checked ? "quick" : isResult || view.question ? "reading" : "move";
    botTimer = setTimeout(() => {
      if (document.querySelector("dialog")) letBotsPlay();
      else if (isResult) (isResult = false), draw();
      else send("bot");
    }, BOT_MILLISECONDS[pace]);
  }

  function draw(hasRolled = false, isNews = false) {
    if (isNews || deadline === null) deadline = performance.now() + 1000 * view.seconds_left;
    view.notices.splice(0).forEach((text) => toast(text));
    field.show(view, isResult ? [] : view.offers, act);
    fill(roster, players(isResult ? { ...view, seat: view.last_answered.seat } : view, room, say, art));
    fill(round, view.round ? say("round", { number: view.round }) : say("set_up"));
    const isOver = view.phase === "over";
    call.classList.toggle("winner", isOver && !isResult);
    fill(call, !isResult && [
      isOver ? icon("trophy") : die(view, room, art, hasRolled),
      h("div", null, h("h2", { dir: "auto" }, view.prompt), h("p", null, view.goal)),
    ]);
    fill(stage, stageOf(view, isResult));
    const told = view.events.filter((event) => !["explanation", "turn", "answered"].includes(event.kind));
    fill(log, !isResult && !view.question && !isOver && told.slice(-4).map((event) => h("li", { dir: "auto" }, event.text)));
    undo.disabled = !view.can_undo;
    flag.disabled = !view.question && !view.last_answered;
    if (!view.bot_to_act || isResult || document.activeElement === document.body) {
      (stage.querySelector("input, .primary") ?? stage).focus({ preventScroll: true });
    }
    tick();
    letBotsPlay();
  }

  const tool = (symbol, label, key, onclick) => button("tool", { "aria-label": label, title: label, "data-key": key, onclick }, icon(symbol));
  const undo = tool("rotate-left", say("action_undo"), "u", () => send("undo"));
  const flag = tool("flag", say("flag"), "f", flagQuestion);
  const fullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  const quick = checkbox("quick", say("quick_bots"));
  quick.onchange = () => draw();
  call.setAttribute("aria-live", "polite");
  const element = h("div.table", null,
    h("div.bar", null, round, clock, view.players.some((player) => player.bot) && quick, undo, flag,
      tool("expand", say("full_screen"), null, fullScreen), tool("door-open", say("leave"), null, leave)),
    roster, call, stage, log);
  const ticker = setInterval(tick, 500);
  return {
    element,
    draw,
    key: (key) => pressKey(element, key),
    close: () => ((isClosed = true), clearInterval(ticker), clearTimeout(botTimer)),
  };
}
