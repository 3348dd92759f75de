"""Orders and names as players write them."""
