// One's own printer: its choices, and lining up its fronts and backs.

import { download, post } from "../api.js";
import { button, checkbox, field, h, icon, propose, select, toast } from "../dom.js";

/** @typedef {{ printer: string | null, paper: string, duplex: string, flip: string, board: string, reverse_backs: boolean, back_offset: number[],
 *   gap: number | null, thickness: number }} Chosen */

const FLIPS = [["long", "On the long edge"], ["short", "On the short edge"]];

/** As the routes take them. @param {Chosen} chosen */
export const describePaperwork = ({ paper, duplex, flip, board, reverse_backs, gap, thickness, back_offset: [offset_right, offset_up] }) =>
  ({ paper, duplex, flip, board, reverse_backs, gap, thickness, offset_right, offset_up });

/** @param {string} name @param {number} value */
const millimetres = (name, value) => h("input", { type: "number", name, value, min: -10, max: 10, step: 0.1, required: true });

/** @param {Chosen} chosen */
function calibrate(chosen) {
  const [right, up] = [millimetres("right", chosen.back_offset[0]), millimetres("up", chosen.back_offset[1])];
  const flip = select("flip", [["long", "LONG"], ["short", "SHORT"]], chosen.flip);
  const name = h("input", { value: chosen.printer, maxlength: 100, placeholder: "my-printer" });
  const reversed = checkbox("reversed", "The large numbers on a sheet's two sides differ", chosen.reverse_backs);
  const { paper, duplex } = chosen;
  async function save() {
    await post("print/calibration", {
      paper, duplex, printer: name.value.trim(), flip: flip.value, offset_right: right.value, offset_up: up.value,
      reverse_backs: reversed.querySelector("input")?.checked,
    });
    toast("Saved. Cards are printed with these measures.");
  }
  propose("Line up fronts and backs", ["Save for this printer"], save,
    h("ol.steps", null,
      h("li", null, h("p", null, "Print the test sheet on both sides, at actual size, just as you will print the cards."),
        button("", { onclick: () => download("print/calibration", { paper, duplex }) }, icon("download"), "Download the test sheet")),
      h("li", null, h("p", null, "Hold it against the light, follow the steps on its back, and type what you read."),
        h("div.trio", null, field("The cross is in", flip), field("Scale X", right), field("Scale Y", up)), duplex === "manual" && reversed),
      h("li", null, field("The printer's name", name))));
}

/** @param {Chosen} chosen @param {string[]} printers those saved @param {boolean} isUnfolded */
export function printerChoices(chosen, printers, isUnfolded) {
  const [right, up] = chosen.back_offset;
  const isFolded = chosen.duplex === "fold";
  const shift = [right && `${Math.abs(right)} mm ${right > 0 ? "right" : "left"}`, up && `${Math.abs(up)} mm ${up > 0 ? "up" : "down"}`].filter(Boolean);
  return [
    printers.length > 0 && field("Saved printer", select("printer", printers.map((name) => [name, name]), chosen.printer)),
    field("Paper", select("paper", [["a4", "A4"], ["letter", "Letter"], ["a3", "A3"]], chosen.paper)),
    field("Both sides", select("duplex", [["auto", "The printer turns the sheet"], ["manual", "I turn it by hand"], ["fold", "Fold and glue"]], chosen.duplex)),
    !isFolded && field("Flip", select("flip", FLIPS, chosen.flip)),
    chosen.duplex === "manual" && checkbox("reverse_backs", "Backs from last to first", chosen.reverse_backs),
    field("Board", select("board", [["tiles", "Tiles to join"], ["one-page", "One large page"], ["one-sheet", "Shrunk to a sheet"]], chosen.board)),
    !isFolded && shift.length > 0 && h("p.quiet.small", null, `The backs are moved ${shift.join(" and ")}. `,
      button("link", { onclick: () => post("print/choices", { offset_right: 0, offset_up: 0 }) }, "Do not move them")),
    !isFolded && button("link", { onclick: () => calibrate(chosen) }, icon("crosshairs"), "Line up fronts and backs"),
    h("details.small", { open: isUnfolded }, h("summary", null, "Measures, in mm"), h("div.pair", null,
      field("Between cards", h("input", { type: "number", name: "gap", value: chosen.gap, min: 0, max: 20, step: "any", placeholder: "Least" })),
      field("A card's thickness", h("input", { type: "number", name: "thickness", value: chosen.thickness, min: 0.05, max: 2, step: "any" })))),
  ];
}
