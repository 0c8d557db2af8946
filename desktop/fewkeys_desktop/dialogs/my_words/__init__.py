"""The "My words" dialog: what Fewkeys has learned, and the means to change it."""
