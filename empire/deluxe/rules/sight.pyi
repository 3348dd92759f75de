# Only other compiled modules call this one: see sight.pxd.
