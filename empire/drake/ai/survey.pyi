# Only other compiled modules call this one: see survey.pxd.
