"""Corpus reports, and evaluation of indexes."""
