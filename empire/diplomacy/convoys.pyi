# Only other compiled modules call this one: see its .pxd file.
