"""The plumbing that every route shares."""
