"""Events as records: their kinds, their bytes, the hash chain, and reading older shapes."""
