"""The pathways game's board: five columns that carry a temple's roof."""
