"""Handing out and grading exercises."""
