"""Programs that play: bots, and the tournaments that rank them."""
