"""One module for each rummy. `registry.py` lists them, and nothing else tests a variant's name."""
