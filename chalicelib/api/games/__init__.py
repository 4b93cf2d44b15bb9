"""A game on the wire, as every feature shows it: its shapes, and the views that fill them."""
