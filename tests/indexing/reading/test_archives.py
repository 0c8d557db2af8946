import bz2
import gzip
import io
import lzma
import tarfile
import tracemalloc
import zipfile

import pytest

from fewkeys.errors import FewkeysError
from fewkeys.indexing.reading import Findings, UnreadableError, files, read_text, unpacking


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize(("suffix", "packer"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_a_compressed_file_is_read_as_what_it_holds(read, suffix, packer):
    assert read(f"page.html.{suffix}", packer.compress(b"<p>Hello <b>there")) == ["Hello there"]
    assert read("misnamed.txt", packer.compress(b"Hello")) == ["Hello"]


def test_a_zip_is_read_like_a_folder(read):
    findings = Findings()
    members = {
        "b.md": "# Second",
        "a.txt": "First",
        "c.zip": zipped(inner=gzip.compress(b"Third")),
        "photo.png": b"\x89PNG\r\n\x1a\n" + bytes(99),
        "__MACOSX/a.txt": "litter",
    }
    assert read("all.zip", zipped(**members), findings) == ["First", "Second", "Third"]
    [skipped] = findings.skipped
    assert "photo.png in" in skipped


def test_a_tarball(read):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name in "./one.txt", "./two.txt":
            member = tarfile.TarInfo(name)
            member.size = 3
            archive.addfile(member, io.BytesIO(name[2:5].encode()))
    assert read("notes.tgz", packed.getvalue()) == ["one", "two"]


def test_a_download_that_was_cut_short_is_not_taken_for_whole(read):
    with pytest.raises(UnreadableError, match="damaged"):
        read("cut.txt.gz", gzip.compress(b"some words " * 100)[:-9])


BOMB = b"boom " * 2_000_000


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("bomb.gz", lambda: gzip.compress(BOMB)),
        ("bomb.zip", lambda: zipped(text=BOMB)),
        ("nested.zip", lambda: zipped(inner=gzip.compress(BOMB))),
        ("nested.zip.gz", lambda: gzip.compress(BOMB)),
        ("bomb.docx", lambda: zipped(document=BOMB)),
    ],
)
def test_a_bomb_is_refused_before_much_of_it_is_unpacked(tmp_path, monkeypatch, name, pack):
    monkeypatch.setattr(unpacking, "ALWAYS_ALLOWED", 10**6)
    (tmp_path / name).write_bytes(pack())
    blocks = []
    with pytest.raises(UnreadableError, match="limit of 100 times its size"):
        blocks.extend(read_text(tmp_path / name))
    assert sum(map(len, blocks)) < len(BOMB) / 4


def test_endless_nesting_is_refused(read):
    packed = b"words"
    for _ in range(9):
        packed = zipped(inner=packed)
    with pytest.raises(UnreadableError, match="nests archives"):
        read("dolls.zip", packed)


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_member_that_understates_its_size_is_not_unpacked_whole(read, method):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        archive.writestr("META-INF/container.xml", bytes(10**7))
        archive.filelist[0].file_size = 100
    tracemalloc.start()
    try:
        with pytest.raises(UnreadableError, match=r"damaged|other than Deflate"):
            read("book.epub", packed.getvalue())
        assert tracemalloc.get_traced_memory()[1] < 5 * 10**6
    finally:
        tracemalloc.stop()


def test_endless_folders_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "DEEPEST_FOLDER", 2)
    (tmp_path / "top/a/b/c").mkdir(parents=True)
    assert files.find_files([tmp_path / "top/a"]) == []
    with pytest.raises(FewkeysError, match="top nests folders over 2 deep"):
        files.find_files([tmp_path / "top"])


def test_a_lack_of_memory_is_not_called_damage(read, monkeypatch):
    def exhaust(_file):
        raise MemoryError

    monkeypatch.setattr(files, "read_whole", exhaust)
    with pytest.raises(UnreadableError, match="not enough memory"):
        read("page.html", "<p>Hello")
