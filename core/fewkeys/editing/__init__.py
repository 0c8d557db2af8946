"""The rules of typing and picking, for any text field and any way of pressing a key."""
