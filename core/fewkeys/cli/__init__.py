"""The `fewkeys` command: a thin module for each subcommand."""
