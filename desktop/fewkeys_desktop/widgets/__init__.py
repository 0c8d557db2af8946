"""Parts that the window and the dialogs share."""
