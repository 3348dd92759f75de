"""A game in motion, with no SQL: turns, batches, computers, hints and views."""
