// The players with their tokens, a token's flight to its owner, and the winner's confetti.

import { pawn } from "./board.js";
import { h, mayMove } from "./elements.js";

const CONFETTI = 60;

/** @param {import("./frame.js").Frame} frame @param {PlayerView[]} players @param {{ active: number, rivals: number[], winner: number | null }} standing */
export function scores({ setup, say, icon, emblem }, players, { active, rivals, winner }) {
  /** @param {number[]} held */
  function tokens(held) {
    const names = held.map((index) => setup.categories[index].name).join(", ");
    return h("span.tokens", { role: "img", "aria-label": say("tokens", { categories: names || 0 }) },
      setup.categories.map(({ color }, index) => h("span", { style: { "--color": color } }, held.includes(index) && emblem(index))));
  }

  return players.map((player, seat) =>
    h(rivals.length && !rivals.includes(seat) ? "li.out" : "li", { "aria-current": seat === active && "true" }, pawn(seat, setup),
      h("div", null,
        h("strong", { dir: "auto" }, player.name, player.bot && icon("robot"), seat === winner && icon("trophy")),
        setup.has_tokens && tokens(player.tokens),
        h(setup.has_tokens ? "small.unseen" : "small.place", null, player.place),
        rivals.includes(seat) && h("small.rival", null, icon("scale-balanced"), say("in_tie_break")))));
}

/** @param {Element | null} from @param {Element | null | undefined} token */
export function landToken(from, token) {
  if (!from || !token || !mayMove()) return;
  const [start, end] = [from.getBoundingClientRect(), token.getBoundingClientRect()];
  if (!end.width) return;
  const [x, y] = [start.x + start.width / 2 - end.x - end.width / 2, start.y + start.height / 2 - end.y - end.height / 2];
  token.animate([
    { transform: `translate(${x}px, ${y}px) scale(${start.width / end.width})`, opacity: 0 },
    { transform: `translate(${x}px, ${y - 50}px) scale(5)`, opacity: 1, offset: 0.35 },
    { transform: "scale(2) rotate(360deg)", offset: 0.88 },
    { transform: "rotate(360deg)" },
  ], { duration: 1100, easing: "ease-in-out" });
}

/** @param {Setup} setup */
export function confetti({ categories }) {
  return mayMove() && h("div.confetti", { "aria-hidden": "true" }, Array.from({ length: CONFETTI }, (_, index) => h("span", {
    style: {
      left: `${100 * Math.random()}%`,
      background: categories[index % categories.length].color,
      "--drift": `${Math.random() * 8 - 4}em`,
      "animation-delay": `${1.2 * Math.random()}s`,
    },
  })));
}
