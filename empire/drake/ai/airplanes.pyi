# Only other compiled modules call this one: see airplanes.pxd.
