# Only other compiled modules call this one: see placement.pxd.
