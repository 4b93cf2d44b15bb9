"""What lies around the table: blocks, reports, holidays, reactions, statistics and export."""
