"""The search for the best melds in a hand."""
