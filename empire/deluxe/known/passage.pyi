# Only other compiled modules call this one: see passage.pxd.
