"""Finding a game, taking a seat and giving it up."""
