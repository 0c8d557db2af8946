"""Self-contained pages: markup, style and charts."""
