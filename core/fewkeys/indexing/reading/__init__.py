"""Files as people have them, read as clean text."""

from fewkeys.indexing.reading.files import STANDARD_INPUT, UnreadableError, find_files, read_text
from fewkeys.indexing.reading.plain import Findings

__all__ = ["STANDARD_INPUT", "Findings", "UnreadableError", "find_files", "read_text"]
