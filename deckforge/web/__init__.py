"""What runs in a browser: the studio and the report."""
