"""Files as bytes: writing them whole or not at all, the user's data folder, and pictures."""
