"""The `empire` command: arguments in, text or JSON out. It holds no rules."""
