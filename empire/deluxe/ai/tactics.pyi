# Only other compiled modules call this one: see tactics.pxd.
