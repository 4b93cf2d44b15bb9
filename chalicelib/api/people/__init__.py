"""Blocks, reports, holidays, reactions, statistics and export."""
