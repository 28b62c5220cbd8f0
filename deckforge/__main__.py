from deckforge.cli.program import run

run()
