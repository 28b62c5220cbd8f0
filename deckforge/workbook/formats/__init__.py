"""One module per file format. Each turns bytes into sheets of styled cells."""
