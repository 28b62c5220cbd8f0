#let cards = json(bytes(sys.inputs.cards))
#let tints = (red, blue, orange, green, purple, teal).map(color => color.lighten(88%))
#set page(paper: "a4", margin: 0mm)
#set text(font: "Fira Sans", stretch: 75%, size: 7pt)

#let question(entry) = entry.at(0)
#let variants(entry) = for (label, (variant, bold)) in ("a) ", "b) ", "c) ").zip(entry.at(1)) {
  if bold { strong(label + variant) } else { label + variant }
  h(1em)
}
#let face(card, band) = grid(
  columns: 82mm, rows: 9.5mm, inset: 1mm, align: horizon,
  fill: (_, row) => tints.at(row),
  ..card.map(band),
)
#let side(sheet, band, mirrored) = page(for (index, card) in sheet.enumerate() {
  let column = calc.rem(index + int(mirrored), 2)
  place(dx: 20mm + column * 88mm, dy: 25.5mm + calc.quo(index, 2) * 63mm, face(card, band))
})

#for sheet in cards.chunks(8) {
  side(sheet, question, false)
  side(sheet, variants, true)
}
