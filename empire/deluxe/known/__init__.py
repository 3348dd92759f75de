"""What a seat may know, and all that follows from that alone. Nothing here sees the truth."""
