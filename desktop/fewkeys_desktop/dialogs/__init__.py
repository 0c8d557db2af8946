"""The dialogs. None is imported until it is opened."""
