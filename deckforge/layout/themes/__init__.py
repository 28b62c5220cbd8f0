"""How a game is drawn: the interface in `theme`, and a module for each of templates/themes.toml."""
