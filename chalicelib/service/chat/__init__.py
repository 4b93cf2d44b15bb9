"""Talk at a table or in a club."""
