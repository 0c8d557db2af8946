"""Building and studying the person's indexes, in a child process."""
