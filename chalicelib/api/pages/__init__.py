"""The reference page and the API reference."""
