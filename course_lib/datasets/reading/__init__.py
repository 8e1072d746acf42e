"""Reading users' own files: bytes to lines, lines to a table, a table to labelled texts."""
