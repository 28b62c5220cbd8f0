"""An editor's advice."""
