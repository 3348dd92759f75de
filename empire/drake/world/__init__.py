"""Where a game begins: the Earth, random boards and scenarios."""
