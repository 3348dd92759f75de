"""The log: its rows, history, snapshots, undo and audit, and the files that hold it."""
