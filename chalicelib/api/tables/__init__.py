"""Finding games, coming and going."""
