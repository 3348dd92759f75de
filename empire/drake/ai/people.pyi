# Only other compiled modules call this one: see people.pxd.
