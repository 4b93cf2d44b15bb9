"""Computer players for the games in which melds are laid down in play."""
