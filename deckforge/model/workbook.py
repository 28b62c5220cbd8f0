"""What the writer and the reader of our own workbooks must agree on."""

FORMAT = "deckforge-workbook"
VERSION = 1
LEFT_OVER = "Left over"  # the sheet where `deal` keeps what is on no card
