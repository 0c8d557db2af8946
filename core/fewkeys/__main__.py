"""`python -m fewkeys` is the `fewkeys` command."""

import sys

from fewkeys.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
