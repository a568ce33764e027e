"""A site on disk: its folders, its lock, and the record of the lines that it holds."""
