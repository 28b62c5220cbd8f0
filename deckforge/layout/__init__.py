"""Places every component as a Drawing: plain shapes and text in millimetres."""
