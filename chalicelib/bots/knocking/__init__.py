"""Computer players for Gin, where melds stay in the hand until somebody knocks."""
