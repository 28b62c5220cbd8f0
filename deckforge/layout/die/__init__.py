"""The die: a cube to cut out, fold and glue."""
