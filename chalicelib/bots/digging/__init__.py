"""Computer players for Rummy 500, in which the discard pile can be dug into."""
