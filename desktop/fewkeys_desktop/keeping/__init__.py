"""Keeping what is written: files, drafts and learned words."""
