"""Boards and positions as JSON."""
