"""Reads a buyer's words by rules: a strict intent, or questions. It never guesses."""

from dealwright.quoting.reader.index import Index
from dealwright.quoting.reader.reading import Line, Question, Reading, read, traceable

__all__ = ["Index", "Line", "Question", "Reading", "read", "traceable"]
