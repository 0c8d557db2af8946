"""Model-written files, as other programs save them."""

from pathlib import Path

SAMPLES = Path(__file__).parent
