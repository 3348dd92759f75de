"""What a record means: chances, luck, mistakes and tables."""
