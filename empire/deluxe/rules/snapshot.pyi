# Only other compiled modules call this one: see snapshot.pxd.
