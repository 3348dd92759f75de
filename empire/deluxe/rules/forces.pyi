# Only other compiled modules call this one: see forces.pxd.
