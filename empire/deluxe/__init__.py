"""Empire Deluxe."""
