"""Linux: text is read through AT-SPI, and written with X11's synthetic keys."""
