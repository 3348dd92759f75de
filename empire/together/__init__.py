"""What people need to share a game without sharing a keyboard."""
