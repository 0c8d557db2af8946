"""The suggestion buttons: what they offer, and the ways to pick."""
