# Only other compiled modules call this one: see combat.pxd.
