"""Why did the model say that? Term-by-term traces and telling words, as tables."""

from course_lib.explain.tables import evidence, telling_words, trace

__all__ = ["evidence", "telling_words", "trace"]
