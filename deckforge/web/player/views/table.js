// A match on one screen. The host runs the engine; this shows its views and sends it actions.

import { die, makeBoard } from "./board.js";
import { answeredCard, askedCard, missedList } from "./cards.js";
import { button, fill, h, input, mayMove, rich, wait } from "./elements.js";
import { confetti, landToken, scores } from "./scores.js";

const BOT_PAUSE = 0.8; // seconds
const QUICK_PAUSE = 0.04;
const RUSH_MILLISECONDS = 40;
const READING = 4; // pauses for which a bot's question, and then its key, stay on the screen
const UNTOLD = ["explanation", "turn", "answered", "right", "wrong"]; // events that the screen shows in its own way

const listTexts = (/** @type {MatchEvent[]} */ events) => events.filter(({ kind }) => !UNTOLD.includes(kind)).map(({ text }) => text);

/** @param {Shown | null} one @param {Shown | null} other */
const isSameQuestion = (one, other) => one && other && one.card === other.card && one.category === other.category;

/**
 * @param {import("./frame.js").Frame} frame @param {Host} host @param {View} view
 * @param {{ left: () => unknown, again: () => unknown, flag: (shown: Shown, note: string) => Promise<unknown>, extras?: () => Child }} callbacks
 * `extras` are more buttons for the menu and the ending.
 * @returns {Scene}
 */
export function table(frame, host, view, { left, again, flag, extras }) {
  const { setup, say, icon, emblem, tool } = frame;
  /** The frame in the language of the team whose turn is on show. */
  let team = frame;
  const board = makeBoard(frame);
  const [roster, call, stage, round, clock] = [h("ul.players"), h("div.call"), h("div.stage"), h("span"), h("span.clock", { role: "timer" })];
  const quick = input({ type: "checkbox", name: "quick", onchange: () => (letBotsPlay(), frame.focus()) });
  /** While a verdict is on show, the view in which its question was asked. @type {View | null} */
  let settled = null;
  let [isBusy, isClosed, botTimer, deadline] = [false, false, 0, 0];
  const pause = () => (quick.checked ? QUICK_PAUSE : (host.pause ?? BOT_PAUSE));

  /** One at a time. @param {() => Promise<View | null>} request */
  async function send(request, isUndo = false) {
    if (isBusy) return;
    isBusy = true;
    clearTimeout(botTimer);
    try {
      await receive(await request(), isUndo);
    } catch (error) {
      frame.notify(/** @type {Error} */ (error).message, { seconds: 6 });
    } finally {
      isBusy = false;
      letBotsPlay();
    }
  }

  /** @param {View | null} next */
  async function receive(next, isUndo = false) {
    if (isClosed) return;
    if (!next) return void left();
    for (const notice of next.notices ?? []) frame.notify(notice);
    if (next.step === view.step) return;
    const before = view;
    const follows = !isUndo && next.step === before.step + 1;
    const happened = (/** @type {string[]} */ ...kinds) => follows && next.news.some(({ kind }) => kinds.includes(kind));
    const isLively = follows && (!before.bot_to_act || pause() > QUICK_PAUSE) && host.pause !== 0;
    view = next;
    deadline = performance.now() + 1000 * (view.seconds_left ?? 0);
    settled = happened("right", "wrong") && isSameQuestion(before.question, view.last_answered) ? before : null;
    if (isLively && !settled) await actOut(before, before.phase === "roll" && happened("rolled"));
    if (!isClosed) draw(isLively);
  }

  /** The die rolls and the pawn walks, before the stage says what comes next. @param {View} before @param {boolean} hasRolled */
  async function actOut(before, hasRolled) {
    if (!mayMove() || before.question) return;
    board.offerMoves([], act);
    for (const each of stage.querySelectorAll("button")) each.disabled = true;
    if (hasRolled) await board.throwDie(Number(view.die), view.die_is_in_use ? 350 : 700);
    await wait(board.placePawns(view.players, before.seat, true));
  }

  /** @param {Action} action */
  function act({ kind, value }) {
    return send(() => host.act({ kind, value }, view.step));
  }

  function goOn() {
    settled = null;
    draw(true);
    letBotsPlay();
  }

  /** Bots take their time, so that people can follow. */
  function letBotsPlay() {
    clearTimeout(botTimer);
    if (isClosed || isBusy || !(settled ?? view).bot_to_act) return;
    botTimer = setTimeout(() => {
      if (frame.element.querySelector("dialog")) letBotsPlay();
      else if (settled) goOn();
      else send(letBotAct);
    }, 1000 * pause() * (settled || view.question ? READING : 1));
  }

  /** Without a pause nobody could follow each step, so most are not drawn. */
  async function letBotAct() {
    const until = performance.now() + RUSH_MILLISECONDS;
    let next = await host.letBotAct(view.step);
    while (host.pause === 0 && next?.bot_to_act && performance.now() < until) next = await host.letBotAct(next.step);
    return next;
  }

  /** @param {boolean} isLively */
  function draw(isLively) {
    // During a verdict it is still the turn of whoever answered, and no other pawn has moved.
    const turn = settled ?? view;
    const players = view.players.map((player, seat) => (seat === turn.seat ? player : turn.players[seat]));
    const isOver = turn.phase === "over";
    team = { ...frame, ...frame.looks.find((look) => look.setup.language === turn.language) };
    call.lang = stage.lang = team.setup.language;
    element.dataset.shows = isOver ? "ending" : turn.question || turn.phase === "final" ? "card" : "board";
    board.placePawns(players, turn.seat, isLively);
    board.offerMoves(settled ? [] : view.offers, act);
    fill(roster, scores(frame, players, { active: turn.seat, rivals: turn.rivals, winner: turn.winner }));
    fill(round, turn.rivals.length ? say("in_tie_break") : turn.round ? say("round", { number: turn.round }) : say("set_up"));
    drawCall(isOver);
    fill(stage, settled ? verdict() : isOver ? ending() : view.question ? question(view.question) : choices());
    undo.toggleAttribute("disabled", !view.can_undo);
    replace.toggleAttribute("disabled", Boolean(settled) || !view.can_replace);
    flagTool.toggleAttribute("disabled", !view.question && !view.last_answered);
    tick();
    frame.fit();
    frame.settle(stage);
    if (!turn.bot_to_act || !element.contains(document.activeElement)) frame.focus();
    const variants = view.question?.variants ?? [];
    frame.announce(settled ? view.news.map(({ text }) => text) : [...listTexts(view.news), view.prompt, view.question?.text, ...variants.map((text, index) => `${index + 1}: ${text}.`), view.question?.answer]);
    if (settled && isLively) {
      const won = roster.children[turn.seat].querySelectorAll(".tokens > span")[Number(turn.question?.category)];
      landToken(stage.querySelector(".stamp img"), won?.firstElementChild);
    }
  }

  /** @param {boolean} isOver */
  function drawCall(isOver) {
    const rivals = view.rivals.map((seat) => view.players[seat].name).join(", ");
    const outcome = view.news.find(({ kind }) => ["won_on_time", "won_tie_break"].includes(kind));
    call.classList.toggle("winner", isOver);
    fill(call, !settled && [
      isOver ? icon("trophy") : view.die_is_in_use && die(Number(view.die), view.die_label, frame),
      h("div", null,
        h("h2", { dir: "auto", tabindex: -1, "data-focus": isOver }, view.prompt),
        h("p", { dir: "auto" }, rivals && `${team.say("tie_break", { names: rivals })} `, view.goal, outcome?.text)),
    ]);
  }

  function choices() {
    const { offers, phase } = view;
    const held = view.players[view.seat].tokens;
    const buttons = offers.map((offer, index) => {
      const isHeld = held.length < setup.categories.length && offer.category !== null && held.includes(offer.category);
      return button(offer.suggested ? "offer.primary" : "offer", { "data-key": index + 1, "data-focus": offer.suggested, onclick: () => act(offer) },
        phase === "roll" ? icon("dice") : h("kbd", { "aria-hidden": "true" }, index + 1),
        offer.category !== null && emblem(offer.category),
        h("span", { dir: "auto" }, rich(offer.detail ?? offer.label), isHeld && h("small", null, ` (${team.say("token_held")})`)));
    });
    if (phase === "final") return h("div.offers.final.scrolls", null, buttons);
    return [h(offers.length > 2 ? "div.offers.many" : phase === "roll" ? "div.offers.roll" : "div.offers", null, buttons),
      h("ol.log", null, listTexts(view.events).slice(-3).map((text) => h("li", { dir: "auto" }, text)))];
  }

  /** @param {QuestionView} asked */
  function question(asked) {
    const reader = view.players[asked.reader];
    const sharesLanguage = reader.language === view.players[view.seat].language;
    return askedCard(team, asked, view.offers, act, {
      note: asked.reader !== view.seat && !reader.bot && !view.bot_to_act && sharesLanguage && team.say("read_by", { name: reader.name }),
      said: asked.said ? team.say("answered", { name: view.players[view.actor].name, answer: asked.said }) : "",
    });
  }

  function verdict() {
    const answered = /** @type {Answered} */ (view.last_answered);
    const news = listTexts(view.news.filter(({ kind, seat }) => !kind.startsWith("won") && (kind !== "moved" || seat === answered.seat)));
    const isStreak = answered.right && !news.length && view.question && view.seat === answered.seat;
    return answeredCard(team, answered, {
      note: view.players[answered.seat].name,
      news: isStreak ? view.goal : news.join(" "),
      prize: view.news.some(({ kind }) => kind === "token_won") && emblem(answered.category),
      goOn,
    });
  }

  function ending() {
    const newMatch = button("primary", { onclick: () => leave(again) }, icon("play"), say("again"));
    return [missedList(frame, view.missed, host.showsCells), h("div.row", null, newMatch, extras?.()), confetti(setup)];
  }

  function tick() {
    const seconds = Math.ceil((deadline - performance.now()) / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const isRunning = view.seconds_left !== null && view.phase !== "over" && !view.rivals.length;
    fill(clock, isRunning && [icon("hourglass-half"), seconds > 0 ? say("time_left", { time }) : say("last_round")]);
  }

  /** @param {() => unknown} next */
  function leave(next) {
    host.leave().then(next, (error) => frame.notify(error.message, { seconds: 6 }));
  }

  function openMenu() {
    /** @param {string} symbol @param {string} phrase @param {() => unknown} then */
    const entry = (symbol, phrase, then) => button("", { onclick: () => (close(), then()) }, icon(symbol), say(phrase));
    const close = frame.openDialog(say("menu"), h("div.menu", null,
      entry("book-open", "rules", frame.showRules),
      hasBots && button("", { "aria-pressed": String(quick.checked), onclick: () => (close(), quick.click()) }, icon(quick.checked ? "check" : "robot"), say("quick_bots")),
      document.fullscreenEnabled && entry("expand", "full_screen", frame.toggleFullScreen),
      extras?.(),
      entry("door-open", "leave", () => leave(left))));
  }

  const hasBots = view.players.some((player) => player.bot);
  const undo = tool("rotate-left", say("action_undo"), "u", () => send(() => host.undo(view.step), true));
  const replace = tool("arrows-rotate", say("action_replace"), "r", () => act({ kind: "replace", value: null }));
  const flagTool = tool("flag", say("flag"), "f", () => frame.askForNote(/** @type {Shown} */ ((!settled && view.question) || view.last_answered), flag));
  const element = h("div.table", null,
    h("div.bar", null, h("p.status", null, round, clock),
      h("div.wide", null, hasBots && h("label.check", null, quick, say("quick_bots"))), undo, replace, flagTool,
      h("div.wide", null, tool("book-open", say("rules"), null, frame.showRules),
        document.fullscreenEnabled && tool("expand", say("full_screen"), null, frame.toggleFullScreen),
        tool("door-open", say("leave"), null, () => leave(left))),
      h("div.narrow", null, tool("bars", say("menu"), null, openMenu))),
    roster, board.element, h("div.side", null, call, stage));

  const ticker = setInterval(tick, 500);
  const stopWatching = host.watch((next) => {
    if (next ? next.step !== view.step : view.phase !== "over") send(async () => next);
  }, (notice) => frame.notify(notice));
  return {
    element,
    open() {
      deadline = performance.now() + 1000 * (view.seconds_left ?? 0);
      view.notices?.forEach((notice) => frame.notify(notice));
      draw(false);
      letBotsPlay();
    },
    close() {
      isClosed = true;
      stopWatching();
      clearInterval(ticker);
      clearTimeout(botTimer);
    },
  };
}
