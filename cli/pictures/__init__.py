"""Pictures and replay pages. Each game paints a view once, and both are made from that."""
