"""Where deckforge keeps what belongs to the user rather than to one deck's folder."""

import os
from pathlib import Path


def data_folder() -> Path:
    if chosen := os.environ.get("DECKFORGE_DATA"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("deckforge", appauthor=False)
