// The printed board's own drawing, with the pawns and the legal moves laid over it.

import { address } from "../api.js";
import { button, fill, h, restyle } from "../dom.js";

const STEP_MILLISECONDS = 110;
const LONGEST_WALK = 7;

export function board(room, say, art) {
  const [width, height] = room.board_size;
  const share = (length, whole) => `${(100 * length) / whole}%`;
  const [moves, pawns] = [h("div"), h("div")];
  const element = h("div.board", { style: { "--shape": width / height } },
    h("img", { src: address("board.svg", art), alt: say("board") }), moves, pawns);

  /** Pawns that share a space stand in a small ring. */
  function spot(space, turn = 0, among = 1) {
    const [x, y, across, down] = room.spaces[space].box;
    const [reach, angle] = [among > 1 ? 7 + 2 * among : 0, Math.PI * (1 + (2 * turn) / among)];
    return {
      left: share(x + across / 2 + reach * Math.cos(angle), width),
      top: share(y + down / 2 + reach * Math.sin(angle), height),
    };
  }

  function way(from, to) {
    const ways = [[from]];
    for (const path of ways) {
      if (path.at(-1) === to) return path;
      if (path.length > LONGEST_WALK) break;
      const onward = room.spaces[path.at(-1)].neighbours.filter((next) => !path.includes(next));
      ways.push(...onward.map((next) => [...path, next]));
    }
    return [from, to];
  }

  function place(pawn, space, goal) {
    if (pawn.dataset.space && pawn.dataset.space !== space && !matchMedia("(prefers-reduced-motion)").matches) {
      const steps = way(pawn.dataset.space, space).slice(0, -1).map((each) => spot(each));
      pawn.animate([...steps, goal], { duration: 150 + STEP_MILLISECONDS * steps.length, easing: "ease-in-out" });
    }
    pawn.dataset.space = space;
    restyle(pawn, goal);
  }

  function show(view, offers, act) {
    view.players.forEach((player, seat) => {
      const pawn = pawns.children[seat]
        ?? pawns.appendChild(h("span.pawn", { "aria-hidden": "true", style: { "--color": player.color } }, seat + 1));
      const together = view.players.filter((other) => other.space === player.space);
      pawn.hidden = !player.space;
      pawn.classList.toggle("active", seat === view.seat);
      if (player.space) place(pawn, player.space, spot(player.space, together.indexOf(player), together.length));
    });
    fill(moves, offers.map((offer, index) => {
      if (offer.kind !== "move" && offer.kind !== "start") return null;
      const [x, y, across, down] = room.spaces[offer.value].box;
      const style = { left: share(x, width), top: share(y, height), width: share(across, width), height: share(down, height) };
      // The panel has the same choices for the keyboard.
      return button("move", { style, tabindex: -1, "aria-hidden": "true", title: offer.label, onclick: () => act(offer) }, h("kbd", null, index + 1));
    }));
  }

  return { element, show };
}
