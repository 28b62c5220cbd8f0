"""Users' files: reading any of them into a Draft, and writing workbooks."""
