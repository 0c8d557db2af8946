"""ARPA files: the text form in which KenLM, SRILM and others exchange back-off models."""

from fewkeys.indexing.arpa.exporting import export_arpa
from fewkeys.indexing.arpa.importing import import_arpa

__all__ = ["export_arpa", "import_arpa"]
