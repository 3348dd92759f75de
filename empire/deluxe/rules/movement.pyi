# Only other compiled modules call this one: see movement.pxd.
