"""Computer players for Indian Rummy, in which a whole hand is declared at once."""
