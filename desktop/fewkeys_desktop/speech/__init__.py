"""Speaking with the system's own voices."""
