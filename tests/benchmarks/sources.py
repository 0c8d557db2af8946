"""One's own text: reading each format, ARPA files, and from a drop to suggestions."""

import bz2
import gzip
import html
import lzma
import re
import statistics
import textwrap
import time
import zipfile
from email.message import EmailMessage
from itertools import count

from fewkeys.indexing.intake import read_files
from fewkeys.indexing.options import BuildOptions
from tests.benchmarks.harness import FEWKEYS, bench, run, seconds, show, spread

DROPS = 5


def save_formats(text, folder):
    """The same paragraphs in every format, by the name of each file."""
    import docx
    import odfdo

    lines = text.splitlines()
    wrapped = "\n\n".join(textwrap.fill(line, 72) for line in lines)
    contents = {
        "plain.txt": text.encode(),
        "utf-16.txt": text.replace("\n", "\r\n").encode("utf-16"),
        "wrapped.txt": wrapped.encode(),
        "text.gz": gzip.compress(text.encode()),
        "text.bz2": bz2.compress(text.encode()),
        "text.xz": lzma.compress(text.encode()),
        "text.md": "\n\n".join(lines).encode(),
        "text.html": page(lines),
        "text.rtf": ("{\\rtf1\\ansi " + "\\par\n".join(map(rtf, lines)) + "}").encode(),
        "text.srt": "".join(map(cue, count(1), wrapped.split("\n"))).encode(),
        "chat.txt": "".join(f"04/01/2027, 09:00 - Me: {line}\n" for line in lines).encode(),
        "text.mbox": b"".join(mail(lines[at : at + 5]) for at in range(0, len(lines), 5)),
    }
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    with zipfile.ZipFile(folder / "text.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("text.txt", text)
    word, opendocument = docx.Document(), odfdo.Document("text")
    for line in lines:
        word.add_paragraph(line)
        opendocument.body.append(odfdo.Paragraph(line))
    word.save(folder / "text.docx")
    opendocument.save(folder / "text.odt")
    save_pdf(wrapped.splitlines(), folder / "text.pdf")
    save_book(lines, folder / "text.epub")
    return [*contents, "text.zip", "text.epub", "text.docx", "text.odt", "text.pdf"]


def rtf(line):
    return re.sub(r"[^ -z]|\\", lambda match: f"\\u{ord(match[0])}?", line)


def cue(number, line):
    return f"{number}\n00:00:01,000 --> 00:00:02,000\n{line}\n\n"


def save_book(lines, path):
    chapters = {f"{at}.xhtml": lines[at : at + 100] for at in range(0, len(lines), 100)}
    items = "".join(
        f'<item id="c{name}" href="{name}" media-type="text/html"/>' for name in chapters
    )
    spine = "".join(f'<itemref idref="c{name}"/>' for name in chapters)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/epub+zip")
        book.writestr(
            "META-INF/container.xml", '<container><rootfile full-path="b.opf"/></container>'
        )
        book.writestr(
            "b.opf", f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>"
        )
        for name, paragraphs in chapters.items():
            book.writestr(name, page(paragraphs))


def page(lines):
    return "".join(f"<p>{html.escape(line)}</p>\n" for line in lines).encode()


def mail(paragraphs):
    message = EmailMessage()
    message["Subject"] = "A few paragraphs"
    message.set_content("\n\n".join(paragraphs))
    return b"From me Mon Jan  4 09:00:00 2027\n" + bytes(message) + b"\n"


def save_pdf(lines, path):
    from PySide6.QtGui import QPainter, QPdfWriter

    writer = QPdfWriter(str(path))
    with QPainter(writer) as painter:
        for at, line in enumerate(lines):
            painter.drawText(0, (at % 50 + 1) * 250, line)
            if at % 50 == 49:
                writer.newPage()


def reading_speed(path):
    """Megabytes of text for each second of processor time, at the best of three."""
    from fewkeys.indexing.reading import read_text

    speeds = []
    for _ in range(3):
        start = time.process_time()
        size = sum(map(len, read_text(path)))
        speeds.append(size / 1e6 / (time.process_time() - start))
    return f"{max(speeds):,.1f} MB/s"


def formats(text, corpus, scratch):
    show("read the corpus as one plain file", "library", reading_speed(corpus))
    for name in save_formats(text, scratch):
        what = f"{len(text) / 1e6:.1f} MB of text as {name}"
        show(f"read {what}", "library", reading_speed(scratch / name))
        taken = run(*FEWKEYS, "index", "build", scratch / name, "-o", scratch / "format.fkx")
        show(f"index {what}", "command", f"{taken:.2f} s")
    taken = run("pdftotext", scratch / "text.pdf", "-")
    show(f"read {what}", "pdftotext", f"{len(text) / 1e6 / taken:.1f} MB/s")


def many_pdfs(text, scratch):
    """By the clock, as workers share them."""
    (folder := scratch / "reports").mkdir()
    lines = textwrap.wrap(text, 72)
    for at in range(0, len(lines), 500):
        save_pdf(lines[at : at + 500], folder / f"{at}.pdf")
    what = f"{len(text) / 1e6:.0f} MB of text in {len(list(folder.iterdir()))} PDFs"
    files = sorted(folder.iterdir())
    taken = seconds(lambda: [list(blocks) for _, blocks in read_files(files, BuildOptions())])
    show(f"read and tokenize {what}", "library", f"{len(text) / 1e6 / taken:.1f} MB/s")
    taken = sum(run("pdftotext", file, "-") for file in files)
    show(f"read {what}, one after another", "pdftotext", f"{len(text) / 1e6 / taken:.1f} MB/s")


def arpa(what, corpus, scratch, kenlm):
    index, model = scratch / "arpa.fkx", scratch / "model.arpa"
    run(*FEWKEYS, "index", "build", corpus, "-o", index)
    taken = run(*FEWKEYS, "index", "export", index, "-o", model)
    what = f"{what} ({model.stat().st_size / 1e6:.0f} MB of ARPA)"
    show(f"export {what}", "command", f"{taken:.2f} s")
    taken = run(*FEWKEYS, "index", "import", model, "-o", index)
    show(f"import {what}", "command", f"{taken:.2f} s")
    if kenlm:
        taken = run(kenlm / "build_binary", "-q", 8, "-b", 8, "trie", model, scratch / "model.bin")
        show(f"import {what}", "KenLM", f"{taken:.2f} s")


def drops(small, large):
    from PySide6.QtTest import QTest

    from fewkeys import Engine
    from fewkeys.app import index_registry
    from fewkeys_desktop.application import Application
    from fewkeys_desktop.opening import open_windows

    def wait_until_in_use():
        while window.application.jobs.busy:
            QTest.qWait(5)
        assert len(engine.indexes) == 2

    with Engine() as engine:
        [window] = open_windows(Application(engine), None)
        times = []
        for _ in range(DROPS):
            times.append(seconds(window.dialogs.sources, [small]) + seconds(wait_until_in_use))
            index_registry.erase_all()
            window.application.after_erasing()
        figure = f"first {times[0]:.2f} s, median {statistics.median(times):.2f} s"
        show("100 KB, from the drop until it is in use", "window", figure)

        window.dialogs.sources([large])
        times = []
        for key in "see you at the station tomorrow " * 10:
            times.append(seconds(QTest.keyClick, window.editor, key) + seconds(QTest.qWait, 0))
            QTest.qWait(25)
        assert window.application.jobs.busy
        show("a key, while the corpus is being indexed", "window", spread(times))
        window.application.jobs.cancel()
        window.autosaver.finish(keep_draft=False)


def main():
    from PySide6.QtWidgets import QApplication

    with bench(__doc__) as it:
        _application = QApplication(["sources", "-platform", "offscreen"])
        corpus, small = it.scratch / "corpus.txt", it.scratch / "small.txt"
        with corpus.open("wb") as file:
            for part in sorted((it.shared / "corpus/en").glob("*.xz")):
                file.write(lzma.decompress(part.read_bytes()))
        text = lzma.decompress((it.shared / "corpus/en/oanc_slate.txt.xz").read_bytes()).decode()
        small.write_text(text[:100_000], encoding="utf-8")
        drops(small, corpus)
        formats(text[:1_000_000], corpus, it.scratch)
        many_pdfs(text[:8_000_000], it.scratch)
        arpa("100 KB's index", small, it.scratch, it.kenlm)
        arpa("the corpus's index", corpus, it.scratch, it.kenlm)


if __name__ == "__main__":  # indexing processes import this module too
    main()
