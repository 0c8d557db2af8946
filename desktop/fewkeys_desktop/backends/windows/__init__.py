"""Windows: text is read by edit controls' messages or UI Automation, and written with SendInput."""
