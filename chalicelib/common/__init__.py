"""What every layer may use. `refusals`, `ids`, `text` and `records` are pure."""
