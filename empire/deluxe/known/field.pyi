# Only other compiled modules call this one: see field.pxd.
