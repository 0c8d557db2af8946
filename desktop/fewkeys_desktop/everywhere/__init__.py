"""Everywhere and Send, as the person sees them."""
