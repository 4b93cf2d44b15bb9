"""One round of cards. Pure and immutable."""
