"""What the command line, the studio and Python callers all call."""
