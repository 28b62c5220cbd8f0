// The players with their tokens, and the die.

import { h, icon } from "../dom.js";
import { emblem } from "../question.js";

// The cells of a 3 × 3 grid that each face fills.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function players(view, room, say, art) {
  return view.players.map((player, seat) =>
    h("li", { "aria-current": seat === view.seat && "true" },
      h("span.pawn", { style: { "--color": player.color } }, seat + 1),
      h("div", null,
        h("strong", { dir: "auto" }, player.name, player.bot && icon("robot")),
        room.has_tokens ? tokens(player, room, say, art) : h("small", null, player.place))));
}

function tokens(player, room, say, art) {
  const names = player.tokens.map((index) => room.categories[index].name).join(", ");
  return h("span.tokens", { role: "img", "aria-label": say("tokens", { categories: names || 0 }) },
    room.categories.map((category, index) =>
      player.tokens.includes(index) ? emblem(category, art) : h("span", { style: { "--color": category.color } })));
}

export function die(view, room, art, isNew) {
  if (view.die === null) return null;
  const face = room.die_shows_categories
    ? emblem(view.die === room.logo_face ? { id: "" } : room.categories[view.die], art)
    : PIPS[view.die - 1].map((cell) => h("b", { style: { "grid-area": `${Math.floor(cell / 3) + 1}/${(cell % 3) + 1}` } }));
  return h(isNew ? "div.die.rolled" : "div.die", { role: "img", "aria-label": view.die_label }, face);
}
