// A card's two faces, on which each question can be clicked.

/** @import { Bands, Category, Side } from "../types" */
import { h, refill } from "../dom.js";

/** @type {Side[]} */
const SIDES = ["front", "back"];

/** @param {number | string} number @param {(category: string) => unknown} choose */
export function cardFaces(number, choose) {
  const faces = SIDES.map((side) => {
    const [picture, zones] = [h("img.face", { alt: `Card ${number}, ${side}` }), h("div.zones")];
    return { side, picture, zones, element: h("div.side", null, picture, zones) };
  });
  return {
    elements: faces.map((face) => face.element),
    /**
     * The pictures are kept and only given a new address, so that they do not blink.
     * @param {(side: Side) => string} source @param {Bands} bands @param {Category[]} categories @param {string} [chosen]
     */
    show(source, bands, categories, chosen) {
      for (const { side, picture, zones } of faces) {
        if (picture.getAttribute("src") !== source(side)) picture.src = source(side);
        // The keyboard and screen readers have a list of the questions instead.
        refill(zones, [bands[side], categories, chosen], () => bands[side].map(([top, height], index) =>
          categories[index] && h(categories[index].id === chosen ? "div.zone.chosen" : "div.zone", {
            title: `Edit ${categories[index].name}`,
            style: { top: `${top * 100}%`, height: `${height * 100}%` },
            onclick: () => choose(categories[index].id),
          })));
      }
    },
  };
}
