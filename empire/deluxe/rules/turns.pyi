# Only other compiled modules call this one: see turns.pxd.
