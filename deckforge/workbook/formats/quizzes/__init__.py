"""The formats of quiz programs, which only `deal` reads."""
