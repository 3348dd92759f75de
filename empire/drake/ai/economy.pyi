# Only other compiled modules call this one: see economy.pxd.
