"""The installed model: one file of 8-bit weights, converted from the published files."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from fewkeys.boost import store
from fewkeys.boost.tokenizer import BYTE_OF, Tokenizer
from fewkeys.errors import FewkeysError
from fewkeys.storage import container

FORMAT = {"model": "SmolLM2-135M", "layout": 1}
LAYERS, WIDTH, HEADS, CACHED_HEADS, HEAD_WIDTH = 30, 576, 9, 3, 64
BLOCK = 32
"""So many weights, and activations, share a scale: an outlier then blurs only its own block."""
ZERO = 128
_REINSTALL = "install Fewkeys again"
_FETCH_AGAIN = "remove it in Settings and switch Boost on again, or run `fewkeys boost install`"

Progress = Callable[[float], None]


class Weights:
    def __init__(self) -> None:
        """Check the installed file, and map it."""
        if not store.is_installed():
            raise FewkeysError(
                "Boost's model is not installed: switch Boost on in Settings, "
                f"or run `fewkeys boost install` ({store.DOWNLOAD_MB} MB)"
            )
        try:
            header, self._sections = container.read(store.model_path())
        except container.BadIndexError:
            header = {}
        if header != FORMAT:
            raise FewkeysError(
                "Boost's model is damaged, or is for another version of Fewkeys: "
                + (_REINSTALL if store.is_bundled() else _FETCH_AGAIN)
            )

    def vector(self, name: str) -> NDArray[np.float32]:
        return self._sections[name]

    def matrix(self, name: str, inputs: int) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
        """Levels by output, block and place in the block; and scales by output and block."""
        levels = self._sections[name].reshape(-1, inputs // BLOCK, BLOCK)
        return levels, self._sections[f"{name}.scales"].reshape(levels.shape[:2])

    def tokenizer(self) -> Tokenizer:
        joined, ends = self._sections["pieces"].tobytes(), self._sections["piece_ends"].tolist()
        texts = [joined[start:end] for start, end in zip([0, *ends], ends, strict=False)]
        return Tokenizer(texts, self._sections["merges"].reshape(-1, 3))


def convert(safetensors: IO[bytes], tokenizer: IO[bytes], out: Path, progress: Progress) -> None:
    """Both files must have passed their checksums: nothing in them is questioned here."""
    sections = _tokenizer_sections(json.load(tokenizer)["model"])
    table = json.loads(safetensors.read(int.from_bytes(safetensors.read(8), "little")))
    table.pop("__metadata__", None)
    origin = safetensors.tell()
    for done, (name, entry) in enumerate(table.items()):
        progress(done / len(table))
        name = name.removeprefix("model.").removesuffix(".weight")
        values = _read_bfloat16(safetensors, origin, entry)
        if values.ndim == 1:
            sections[name] = values
        else:
            sections[name], sections[f"{name}.scales"] = _quantise(values)
    container.write(out, FORMAT, sections)


def _read_bfloat16(file: IO[bytes], origin: int, entry: dict[str, Any]) -> NDArray[np.float32]:
    start, end = entry["data_offsets"]
    file.seek(origin + start)
    bits = np.frombuffer(file.read(end - start), "<u2").astype(np.uint32)
    bits <<= 16
    return bits.view(np.float32).reshape(entry["shape"])


def _quantise(matrix: NDArray[np.float32]) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    blocks = matrix.reshape(-1, BLOCK)
    scales = np.maximum(blocks.max(axis=1), -blocks.min(axis=1)) / np.float32(ZERO - 1)
    blocks /= scales[:, None]
    blocks += ZERO + 0.5
    return blocks.astype(np.uint8).ravel(), scales


def _tokenizer_sections(model: dict[str, Any]) -> dict[str, NDArray[Any]]:
    ids: dict[str, int] = model["vocab"]
    texts = [text.translate(BYTE_OF).encode("latin-1") for text in sorted(ids, key=ids.__getitem__)]
    pairs = map(str.split, model["merges"])
    merges = [(ids[left], ids[right], ids[left + right]) for left, right in pairs]
    return {
        "pieces": np.frombuffer(b"".join(texts), np.uint8),
        "piece_ends": np.cumsum([len(text) for text in texts], dtype=np.uint32),
        "merges": np.array(merges, np.uint32).ravel(),
    }
