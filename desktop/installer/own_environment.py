"""Runs as a frozen program starts, so that what it opens, such as a browser, is not handed the
bundle's libraries in place of the system's."""

import os
import sys

if sys.platform == "linux":
    del os.environ["LD_LIBRARY_PATH"]  # the loader has read it already
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so our own children must set it anew
