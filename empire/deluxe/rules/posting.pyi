# Only other compiled modules call this one: see posting.pxd.
