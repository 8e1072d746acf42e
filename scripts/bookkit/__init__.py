"""The book's tooling: from MyST sources to executed notebooks and HTML."""
