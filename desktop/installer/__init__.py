"""What `build_installer.spec` puts in the bundle, and the installers that wrap it."""

import tomllib
from pathlib import Path

RECIPES = Path(__file__).parent
ROOT = RECIPES.parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
