"""Which model Boost uses, and where it is kept. Importing this is cheap."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from fewkeys.errors import FewkeysError, reason
from fewkeys.storage import folders
from fewkeys_assets import BOOST_MODEL


class Published(NamedTuple):
    name: str
    size: int
    sha256: str


REPOSITORY = "HuggingFaceTB/SmolLM2-135M"
REVISION = "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"
FILES = (
    Published(
        "tokenizer.json",
        2_104_556,
        "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    ),
    Published(
        "model.safetensors",
        269_060_552,
        "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
    ),
)
DOWNLOAD_MB = round(sum(file.size for file in FILES) / 1e6)
INSTALLED_MB = 153
MEMORY_MB = 500
COST = f"It takes {INSTALLED_MB} MB of disk, and up to {MEMORY_MB} MB of memory while it is on."
OFFER = (
    f"Boost needs a {DOWNLOAD_MB} MB download from Hugging Face: the language model "
    f"{REPOSITORY} (Apache-2.0). {COST} What you write never leaves this computer."
)
TOO_SLOW = (
    "Boost has stopped, as this computer is too slow or too busy for it. "
    "Suggestions go on without it"
)
NO_RUNTIME = (
    "Boost is not available, as onnxruntime is not installed: it needs Python 3.14 or older, "
    "and on a Mac, macOS 13 or later and Python 3.13 or older. All else works without it"
)


def is_bundled() -> bool:
    """Whether an installer has brought the model."""
    return BOOST_MODEL.is_file()


def model_path() -> Path:
    return BOOST_MODEL if is_bundled() else downloaded_path()


def downloaded_path() -> Path:
    return folders.cache() / "boost" / BOOST_MODEL.name


def partial_path(file: Published) -> Path:
    return downloaded_path().with_name(f"{file.name}.partial")


def partial_bytes() -> int:
    return sum(path.stat().st_size for path in map(partial_path, FILES) if path.exists())


def has_runtime() -> bool:
    """Whether ONNX Runtime is here. Fewkeys installs without it where it has no build."""
    try:
        return find_spec("onnxruntime") is not None
    except ImportError:
        return False


def require_runtime() -> None:
    if not has_runtime():
        raise FewkeysError(NO_RUNTIME)


def is_installed() -> bool:
    return model_path().is_file()


def is_available() -> bool:
    return is_installed() and has_runtime()


def remove() -> None:
    """Delete the downloaded model, and whatever an unfinished installation has left."""
    path = downloaded_path()
    try:
        for file in path, *map(partial_path, FILES), *path.parent.glob(f".{path.name}.*.part"):
            file.unlink(missing_ok=True)
    except OSError as error:
        raise FewkeysError(f"cannot remove {path} ({reason(error)}): delete it yourself") from error


class TooLittleMemoryError(FewkeysError):
    def __init__(self) -> None:
        super().__init__(
            f"Boost needs {MEMORY_MB} MB of free memory: close other programs and try again"
        )


def require_memory() -> None:
    """Ask first: many systems grant memory that they lack, and then kill the whole program."""
    import psutil

    if psutil.virtual_memory().available < MEMORY_MB * 1e6:
        raise TooLittleMemoryError


def require_speed() -> None:
    """Without these the runtime unpacks its weights at every pass, and takes 17 times as long."""
    features = import_module("numpy._core._multiarray_umath").__cpu_features__
    if not (features.get("AVX2") or features.get("ASIMD")):
        raise FewkeysError(
            "Boost is off, as this processor is too old for it (it has neither AVX2 nor NEON). "
            "Suggestions go on without it"
        )


def can_keep_up() -> bool:
    """As far as can be told without trying."""
    try:
        for require in require_runtime, require_speed, require_memory:
            require()
    except FewkeysError:
        return False
    return True
