// The printed board's own drawing, with the pawns, the legal moves and the die laid over it.

import { button, fill, h, mayMove, restyle, wait } from "./elements.js";

const STEP_MILLISECONDS = 170;
const THROW_MILLISECONDS = 620;
const LONGEST_WALK = 7;
const PAWN = "M20 2a10 10 0 0 1 6.5 17.6c1 8 4.5 14 9.5 20.4 2 5-7 8-16 8s-18-3-16-8c5-6.4 8.5-12.4 9.5-20.4A10 10 0 0 1 20 2z";
// The cells of a 3 × 3 grid that each face fills.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** Its number tells it from the others without colour. @param {number} seat @param {Setup} setup */
export const pawn = (seat, setup) => h("span.pawn", { "aria-hidden": "true", style: { "--color": setup.pawn_colors[seat] } },
  h("svg", { viewBox: "0 0 40 50" }, h("path", { d: PAWN }), h("path.shine", { d: "M14 11a6.5 6.5 0 0 1 5-5" })), h("b", null, seat + 1));

/** @param {number} face @param {string | null} label @param {import("./elements.js").Look} look */
export function die(face, label, { setup, emblem }) {
  const pip = (/** @type {number} */ cell) => h("b", { style: { "grid-area": `${Math.floor(cell / 3) + 1}/${(cell % 3) + 1}` } });
  const shown = setup.die_shows_categories ? emblem(face === setup.logo_face ? null : face) : PIPS[face - 1].map(pip);
  return h("span.die", { role: label && "img", "aria-label": label }, shown);
}

/** @param {import("./elements.js").Look} look */
export function makeBoard(look) {
  const { setup, say } = look;
  const [width, height] = setup.board_size;
  const share = (/** @type {number} */ length, /** @type {number} */ whole) => `${(100 * length) / whole}%`;
  const [moves, pawns, thrown] = [h("div"), h("div"), h("div.thrown")];
  const narrowest = Math.min(...Object.values(setup.spaces).map(({ box }) => box[2]));
  const element = h("div.board-place", { style: { "--shape": width / height, "--pawn": narrowest < width / 15 ? 1 : 1.35 } },
    h("div.board", null, h("img", { src: setup.board, alt: say("board") }), moves, pawns, thrown));

  /** Pawns that share a space stand in a small ring. @param {string} space */
  function locate(space, turn = 0, among = 1) {
    const [x, y, across, down] = setup.spaces[space].box;
    const [reach, angle] = [among > 1 ? 6 + 2 * among : 0, Math.PI * (1 + (2 * turn) / among)];
    return {
      left: share(x + across / 2 + reach * Math.cos(angle), width),
      top: share(y + down / 2 + 0.7 * reach * Math.sin(angle), height),
    };
  }

  /** @param {string} from @param {string} to */
  function findPath(from, to) {
    const ways = [[from]];
    for (const path of ways) {
      const last = path[path.length - 1];
      if (last === to) return path;
      if (path.length > LONGEST_WALK) break;
      ways.push(...setup.spaces[last].neighbours.filter((next) => !path.includes(next)).map((next) => [...path, next]));
    }
    return [from, to];
  }

  /** Returns how long it takes. @param {HTMLElement} piece @param {string | undefined} from @param {string} to @param {Keyframe} goal */
  function walk(piece, from, to, goal) {
    if (!from) {
      piece.animate([{ transform: "translateY(-150%)", opacity: 0 }, {}], { duration: 2 * STEP_MILLISECONDS, easing: "ease-in" });
      return 2 * STEP_MILLISECONDS;
    }
    const steps = findPath(from, to).slice(0, -1).map((each) => locate(each));
    piece.animate([...steps, goal], STEP_MILLISECONDS * steps.length);
    const hop = [{ easing: "ease-out" }, { transform: "translateY(-35%) scale(1.1)", easing: "ease-in" }, {}];
    piece.animate(hop, { duration: STEP_MILLISECONDS, iterations: steps.length });
    return STEP_MILLISECONDS * (steps.length + 1.5);
  }

  /** Returns the milliseconds until all pawns have arrived. @param {PlayerView[]} players @param {number} active @param {boolean} isLively */
  function placePawns(players, active, isLively) {
    return Math.max(...players.map((player, seat) => {
      const piece = /** @type {HTMLElement} */ (pawns.children[seat] ?? pawns.appendChild(pawn(seat, setup)));
      const [from, together] = [piece.dataset.space, players.filter((other) => other.space === player.space)];
      piece.hidden = !player.space;
      piece.dataset.space = player.space ?? "";
      piece.classList.toggle("active", seat === active);
      if (!player.space) return 0;
      const goal = locate(player.space, together.indexOf(player), together.length);
      restyle(piece, goal);
      return isLively && mayMove() && from !== player.space ? walk(piece, from, player.space, goal) : 0;
    }));
  }

  /** The stage has the same choices for the keyboard. @param {Offer[]} offers @param {(action: Action) => unknown} act */
  function offerMoves(offers, act) {
    fill(moves, offers.map((offer, index) => {
      if (offer.kind !== "move" && offer.kind !== "start") return null;
      const [x, y, across, down] = setup.spaces[offer.value].box;
      const style = { left: share(x + across / 2, width), top: share(y + down / 2, height), width: share(across, width), height: share(down, height) };
      return button("move", { style, tabindex: -1, "aria-hidden": "true", title: offer.label, onclick: () => act(offer) }, h("kbd", null, index + 1));
    }));
  }

  /** It tumbles through other faces, and lies still for `rest` milliseconds. @param {number} face @param {number} rest */
  async function throwDie(face, rest) {
    if (mayMove()) {
      const flight = [{ transform: "translate(170%, 130%) rotate(540deg) scale(1.7)" }, { transform: "translate(-14%, -18%) rotate(-24deg)", offset: 0.75 }, {}];
      thrown.animate(flight, { duration: THROW_MILLISECONDS, easing: "ease-out" });
      for (const other of setup.die_faces.filter((each) => each !== face)) {
        fill(thrown, die(other, null, look));
        await wait(THROW_MILLISECONDS / 5);
      }
    }
    fill(thrown, die(face, null, look));
    await wait(rest);
    fill(thrown);
  }

  return { element, placePawns, offerMoves, throwDie };
}
