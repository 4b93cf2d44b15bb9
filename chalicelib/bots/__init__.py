"""The computer players. They get a seat's view and the public events, never the state."""
