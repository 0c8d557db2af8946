"""Reading files into token blocks, noting which of them could not be read."""

import hashlib
import random
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from fewkeys.indexing.language_detection import detect_language
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.parallel import in_processes, workers_within
from fewkeys.indexing.reading import STANDARD_INPUT, Findings, UnreadableError, read_text
from fewkeys.indexing.tokenizing import TokenBlock, peek, tokenize
from fewkeys.text.languages import AUTOMATIC
from fewkeys.text.secrets import names_a_secret

_COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zip")
_SLOW_SUFFIXES = (".pdf", ".rtf")  # a few megabytes of text a second, at best
LEAST_SLOW_BYTES = 1_000_000  # besides the largest file's, to repay starting workers
_LARGEST_READ_AHEAD = 50_000_000  # several wait in memory at once
# Each block lists its own spellings, so large ones are cheaper; but small ones share out better.
_FIRST_BLOCK, _LARGEST_BLOCK, _BLOCK_GROWTH = 3_000_000, 8_000_000, 1.2  # bytes
_MEMORY_PER_BLOCK_BYTE = 250
_COMPRESSION_RATIO = 3.5  # only the progress bar depends on this


@dataclass
class InputFile:
    """One file. All but its path is known only once its blocks have been read."""

    path: Path
    size: int = 0
    modified: int = 0
    digest: str = ""
    """The hash of its cleaned text, so it is the same for a copy in another encoding or archive."""
    failure: UnreadableError | None = None
    """If there is one, the file's blocks are to be dropped."""
    findings: Findings = field(default_factory=Findings)
    language: str = AUTOMATIC
    """The one that it was tokenized in."""

    @property
    def is_slow(self) -> bool:
        return self.path.suffix.lower() in _SLOW_SUFFIXES and self.size <= _LARGEST_READ_AHEAD

    @property
    def expected_size(self) -> float:
        return 1 + self.size * (
            _COMPRESSION_RATIO if self.path.suffix in _COMPRESSED_SUFFIXES else 1
        )


def read_files(
    files: Sequence[Path],
    options: BuildOptions,
    progress: Callable[[float], object] = float,
    watch: Callable[[InputFile, bytes], object] | None = None,
) -> Iterator[tuple[InputFile, Iterator[TokenBlock]]]:
    """Each file in turn, with its token blocks. `watch` is shown the text as it is read."""
    inputs = [_input_file(path) for path in files]
    whole = sum(file.expected_size for file in inputs)

    def blocks() -> Iterator[tuple[int, bytes]]:
        done = 0.0
        for number, (file, text) in enumerate(zip(inputs, _texts(inputs, options), strict=True)):
            read = 0
            for block in _blocks(file, text, options):
                if watch:
                    watch(file, block)
                yield number, block
                read += len(block)
                progress((done + min(read / options.sample, file.expected_size)) / whole)
            if not read:
                yield number, b""
            done += file.expected_size

    workers = workers_within(options.memory)
    first, all_blocks = peek(blocks())
    if (code := options.language) == AUTOMATIC:
        code = detect_language(b"".join(block for at, block in first if not inputs[at].failure))
    token_blocks = tokenize(all_blocks, code, workers, options.keep_secrets)
    for number, tagged in groupby(token_blocks, key=lambda pair: pair[0]):
        inputs[number].language = code
        yield inputs[number], (block for _, block in tagged)


def _input_file(path: Path) -> InputFile:
    if path == STANDARD_INPUT or not path.exists():
        return InputFile(path)
    status = path.stat()
    return InputFile(path, status.st_size, status.st_mtime_ns)


def _texts(files: Sequence[InputFile], options: BuildOptions) -> Iterator[Iterable[bytes]]:
    """Each file's text in turn. Workers read ahead in the slow formats, if there is enough."""
    for file in files:
        file.findings.chosen = options.encoding_of(file.path)
    slow, workers = [file for file in files if file.is_slow], workers_within(options.memory)
    is_worthwhile = sum(sorted(file.size for file in slow)[:-1]) >= LEAST_SLOW_BYTES
    if not (is_worthwhile and workers > 1):
        yield from (read_text(file.path, file.findings) for file in files)
        return
    with closing(in_processes(_read_whole, slow, workers)) as results:
        for file in files:
            if file.is_slow:
                text, file.findings, file.failure = next(results)
            yield text if file.is_slow else read_text(file.path, file.findings)


def _read_whole(file: InputFile) -> tuple[list[bytes], Findings, UnreadableError | None]:
    try:
        return list(read_text(file.path, file.findings)), file.findings, None
    except UnreadableError as error:
        return [], file.findings, error


def _blocks(file: InputFile, text: Iterable[bytes], options: BuildOptions) -> Iterator[bytes]:
    digest, rng = hashlib.sha256(), None
    try:
        if not options.keep_secrets and names_a_secret(file.path.stem):
            raise UnreadableError(
                f"{file.path} is named as a list of passwords: if it is not, rename it"
            )
        for block in _gathered(text, options.memory):
            digest.update(block)
            if options.sample < 1:
                lines = block.splitlines(keepends=True)
                # Seeded by the text too, or files of one line would all be kept, or all dropped.
                rng = rng or random.Random(f"{options.seed} {zlib.crc32(lines[0])}")
                block = b"".join([line for line in lines if rng.random() < options.sample])
            yield block
    except UnreadableError as error:
        file.failure = error
    file.digest = digest.hexdigest()


def _gathered(blocks: Iterable[bytes], memory: int) -> Iterator[bytes]:
    held, size = bytearray(), float(_FIRST_BLOCK)
    for block in blocks:
        held += block
        if len(held) >= size:
            yield bytes(held)
            held.clear()
            size = min(size * _BLOCK_GROWTH, _LARGEST_BLOCK, memory / _MEMORY_PER_BLOCK_BYTE)
    if held:
        yield bytes(held)
