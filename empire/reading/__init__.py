"""Text, fields, options and order words, as people write them."""
