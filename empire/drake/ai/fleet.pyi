# Only other compiled modules call this one: see fleet.pxd.
