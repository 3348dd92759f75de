"""The commands, by what they are for. app.py imports only the module that it needs."""
