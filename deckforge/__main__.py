from deckforge.cli.main import main

main()
