// How long a match lasts and how fair it is, from matches played by bots.

import { paced, post } from "../api.js";
import { field, fill, h, offer, select, whileBusy } from "../dom.js";

const BARS = 14;

/** @param {number} share */
const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {string} title @param {{ label: string, value: number, figure?: string, hint: string }[]} bars @param {number} [line] a value to mark */
function chart(title, bars, line) {
  const most = Math.max(...bars.map((bar) => bar.value), line ?? 0) * 1.15;
  return h("figure.chart", null, h("figcaption", null, title),
    h("div.bars", { role: "img", "aria-label": bars.map((bar) => bar.hint).join(". ") },
      bars.map(({ label, value, figure, hint }) =>
        h("div", { title: hint }, h("div.bar", { style: { height: percent(value / most) } }, figure && h("b", null, figure)), h("span", null, label))),
      line && h("hr", { style: { bottom: percent(line / most) } })));
}

/** @param {{ histogram: { questions: number, matches: number }[], pace_seconds: number, games: number, minutes: Record<string, number> }} result */
function lengthChart({ histogram, pace_seconds, games, minutes }) {
  const step = [1, 2, 5, 10, 15, 30, 60, 120].find((each) => each * BARS > minutes.p90 * 1.4) ?? 600;
  const counts = Array(BARS).fill(0);
  for (const { questions, matches } of histogram) counts[Math.min(BARS - 1, Math.floor((questions * pace_seconds) / 60 / step))] += matches;
  return chart("Matches, by their length in minutes", counts.map((count, index) => {
    const [from, isLast] = [index * step, index === BARS - 1];
    return { label: `${from}${isLast ? "+" : ""}`, value: count, hint: `${isLast ? `Over ${from}` : `${from} to ${from + step}`} minutes: ${percent(count / games)}` };
  }));
}

/** @param {any} result as the route gives it */
function describe(result) {
  /** @type {number[]} */
  const wins = result.wins_by_seat;
  const [first, last] = [result.wins_by_seat_interval[0], result.wins_by_seat_interval.at(-1)];
  const fairness = first[0] > last[1] ? "Going first helps" : first[1] < last[0] ? "Going last helps" : "Going first makes no clear difference";
  const needed = Math.ceil(result.cards.for_no_repeated_question);
  return [
    h("h3", null, `A match takes about ${Math.round(result.minutes.median)} minutes`),
    h("p", null, `Nine in ten end within ${Math.round(result.minutes.p90)} minutes, and ${percent(result.fits_lesson)} fit a ${result.lesson_minutes}-minute lesson. `,
      `To repeat no question takes ${needed} cards, and this deck has ${result.cards_in_deck}.`),
    lengthChart(result),
    wins.length > 1 && [h("h3", null, fairness), chart("Wins, by the order of play. The line is a fair share.",
      wins.map((value, seat) => ({ label: `Team ${seat + 1}`, value, figure: percent(value), hint: `Team ${seat + 1} wins ${percent(value)}` })), 1 / wins.length)],
    h("p.quiet.small", null, `From ${result.games} matches played by bots, so a share can be off by about three points.`),
  ];
}

/** @param {() => object} listChanges the settings that are not saved yet */
export function matchCharts(listChanges) {
  const players = select("players", []);
  const accuracy = select("accuracy", [["0.4", "4 in 10"], ["0.6", "6 in 10"], ["0.8", "8 in 10"]], "0.6");
  const pace = select("pace", [["20", "20 s"], ["30", "30 s"], ["45", "45 s"], ["60", "60 s"]], "30");
  const charts = h("div.charts", null, h("p.quiet", null, "Playing matches…"));
  let played = "";

  const play = paced(async () => {
    const asked = { changes: listChanges(), players: players.value, accuracy: accuracy.value, pace: pace.value };
    const result = await whileBusy(charts, post("design/matches", asked).catch((error) => error));
    fill(charts, result instanceof Error ? h("p.banner.warning", null, result.message) : describe(result));
  });

  return {
    element: h("div.panel", null,
      h("div.trio", { onchange: play }, field("Teams", players), field("Right answers", accuracy), field("A question takes", pace)), charts),
    /** @param {number} seats @param {unknown} rules whatever else the matches depend on */
    show(seats, rules) {
      const counts = Array.from({ length: seats }, (_, index) => [String(index + 1), String(index + 1)]);
      offer(players, counts, String(Math.min(seats, Number(players.value) || 4)));
      if (played !== (played = JSON.stringify(rules))) play();
    },
  };
}
