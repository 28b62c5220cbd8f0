// games/match.py and games/bots.py: the rules with a seed, a pile, a clock and a log.

import { LETTERS } from "../words.js";
import { Chance, Pile } from "./chance.js";
import { pathwaysRules } from "./pathways.js";
import { ringRules } from "./ring.js";
import { RIGHT, ROLL, WRONG, action, breakTie, callTime, endsRound, isSame } from "./rules.js";

/** @type {Record<string, typeof ringRules>} */
const RULE_SETS = { ring: ringRules, pathways: pathwaysRules };

const SAY = action("say", "");
const SHOW_VARIANTS = action("variants");
const TIME = action("time");

export const correctIndex = (/** @type {Question} */ question) => LETTERS.indexOf(question.correct);

/** What may be done about a question. @param {Asked} asked @param {boolean} isBot */
export function listActions({ question, said, isOpen }, isBot) {
  if (said !== null || (isOpen && isBot)) return [RIGHT, WRONG];
  if (isOpen) return question.variants.length > 1 ? [SAY, SHOW_VARIANTS] : [SAY];
  return question.variants.map((_, index) => action("answer", index));
}

export const isRightAnswer = (/** @type {Action} */ given, /** @type {Question} */ question) =>
  isSame(given, RIGHT) || isSame(given, action("answer", correctIndex(question)));

export class Match {
  /**
   * @param {Edition} edition @param {Table} table @param {bigint} seed
   * @param {() => number} elapsed the seconds played so far
   * @param {Action[]} [log]
   */
  constructor(edition, table, seed, elapsed, log = []) {
    const { deck, setup } = edition;
    this.edition = edition;
    this.deck = deck;
    this.setup = setup;
    this.table = table;
    this.seed = seed;
    this.elapsed = elapsed;
    this.rules = RULE_SETS[deck.game.rule_set](deck, setup);
    this.chance = new Chance(seed);
    this.pile = new Pile(deck.cards.length, deck.categories.length, this.chance, this.rules.cardsReturn);
    /** @type {Step[]} */
    this.history = [];
    /** @type {Asked | null} */
    this.asked = null;
    /** @type {Action[]} */
    this.actions = [];
    this.timeIsUp = this.timeIsCalled = false;
    this.actor = this.card = 0;
    this.state = this.rules.start(table.players.length);
    this.enter(this.state);
    for (const each of log) this.take(isSame(each, TIME) ? TIME : this.requireLegal(each));
    this.step = log.length;
  }

  get log() {
    return this.history.map((step) => step.action);
  }

  get winner() {
    return this.state.phase === "over" ? this.state.seat : null;
  }

  get finalCard() {
    return this.state.phase === "final" ? this.deck.cards[this.card] : null;
  }

  get secondsLeft() {
    return this.table.minutes === null ? null : Math.max(0, this.table.minutes * 60 - this.elapsed());
  }

  get actorIsBot() {
    return this.table.players[this.actor].bot;
  }

  get botIsToAct() {
    return this.actions.length > 0 && this.actorIsBot;
  }

  get canReplace() {
    return this.asked !== null && !this.actorIsBot;
  }

  /** Where in the history a person last acted, or -1. */
  get lastByAPerson() {
    return this.history.map((step) => step.action !== TIME && !this.table.players[step.actor].bot).lastIndexOf(true);
  }

  /** @param {Action} wanted */
  act(wanted) {
    const legal = this.requireLegal(wanted);
    if (!this.timeIsUp && this.secondsLeft === 0) this.take(TIME);
    this.take(legal);
    this.step += 1;
  }

  /** Takes back a person's last action and the bots' since. The luck stays as it was. */
  undo() {
    if (this.lastByAPerson < 0) throw new RangeError("There is nothing to undo.");
    const earlier = new Match(this.edition, this.table, this.seed, this.elapsed, this.log.slice(0, this.lastByAPerson));
    Object.assign(this, earlier, { step: this.step + 1 });
  }

  chooseBotAction() {
    const { asked, actions } = this;
    if (!asked) {
      const preferred = actions.length > 1 && this.rules.pickPreferred(this.state);
      return actions.find((each) => preferred && isSame(each, preferred)) ?? actions[0];
    }
    const [{ accuracy }, correct] = [this.table.players[this.actor], correctIndex(asked.question)];
    if (asked.isOpen) return asked.luck < accuracy ? RIGHT : WRONG;
    if (asked.luck < accuracy) return actions[correct];
    const miss = Math.floor(((asked.luck - accuracy) / (1 - accuracy)) * (actions.length - 1));
    return actions[(correct + 1 + miss) % actions.length];
  }

  /** @param {Action} wanted */
  requireLegal({ kind, value = null }) {
    const wanted = action(kind, value);
    const isSaid = kind === "say" && typeof value === "string" && this.actions.includes(SAY);
    const isReplaced = isSame(wanted, action("replace")) && this.canReplace;
    if (isSaid || isReplaced || this.actions.some((each) => isSame(each, wanted))) return wanted;
    throw new RangeError(`The action “${kind}” is not possible in that way now.`);
  }

  /** @param {Action} taken */
  take(taken) {
    const { actor, state: before, asked } = this;
    let right = null;
    if (taken === TIME) this.timeIsUp = true;
    else if (!asked) this.advance(taken.kind === "roll" ? action("roll", this.chance.pick(this.setup.die_faces)) : taken);
    else if (taken.kind === "say") this.offer({ ...asked, said: taken.value });
    else if (taken.kind === "replace") this.ask(this.pile.draw(asked.category));
    else if (taken.kind === "variants") this.offer({ ...asked, isOpen: false });
    else {
      right = isRightAnswer(taken, asked.question);
      this.advance(right ? RIGHT : WRONG);
    }
    this.history.push({ actor, action: taken, before, after: this.state, asked, right });
  }

  /** @param {Action} taken */
  advance(taken) {
    const [{ state: before, rules }, categories] = [this, this.deck.categories.length];
    const isTieBreak = before.rivals.length > 0 && before.turn > 0;
    let after = isTieBreak ? breakTie(rules, before, taken === RIGHT, categories) : rules.apply(before, taken);
    if (!isTieBreak && this.timeIsUp && endsRound(before, after)) {
      after = callTime(rules, before, after, categories);
      this.timeIsCalled = true;
    }
    if (before.phase === "final") this.askFinal(after);
    else this.enter(after);
  }

  /** @param {State} state */
  enter(state) {
    [this.state, this.actor, this.asked] = [state, state.seat, null];
    if (state.phase === "answer") this.ask(this.pile.draw(state.category));
    else if (state.phase === "final") this.offerFinal();
    else this.actions = state.phase === "roll" ? [ROLL] : state.phase === "over" ? [] : this.rules.listChoices(state);
  }

  offerFinal() {
    this.card = this.pile.drawToPickFrom();
    const [unasked, { players }] = [this.pile.listUnasked(this.card), this.table];
    this.actions = this.rules.listChoices(this.state).filter(({ value }) => unasked.includes(value));
    const others = players.map((_, gap) => (this.actor + gap) % players.length).slice(1);
    const picker = others.find((seat) => !players[seat].bot);
    if (picker === undefined) this.askFinal(this.rules.apply(this.state, this.chance.pick(this.actions)));
    else this.actor = picker;
  }

  /** @param {State} state */
  askFinal(state) {
    [this.state, this.actor] = [state, state.seat];
    this.pile.ask(this.card, state.category);
    this.ask(this.card);
  }

  /** @param {number} index */
  ask(index) {
    const [card, { category }] = [this.deck.cards[index], this.state];
    const question = card.questions[category];
    const isOpen = (this.table.open_answers && !this.actorIsBot) || question.variants.length === 1;
    this.offer({ card, category, question, luck: this.chance.fraction(), isOpen, said: null });
  }

  /** @param {Asked} asked */
  offer(asked) {
    this.asked = asked;
    this.actions = listActions(asked, this.actorIsBot);
  }
}
