"""One small function per finding code."""
