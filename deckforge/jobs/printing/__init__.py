"""The print job: which files a game needs, and writing them."""
