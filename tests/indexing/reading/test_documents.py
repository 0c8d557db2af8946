import io
import random
import textwrap

import docx
import odfdo
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PySide6.QtGui import QPainter, QPdfWriter

from fewkeys.indexing.reading import UnreadableError
from fewkeys.indexing.reading.documents import dehyphenate
from fewkeys.text.tokens import sentences


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def test_a_web_page_gives_its_prose(read):
    page = """<?xml version="1.0" encoding="windows-1252"?>
        <html><head><title>Tab</title><style>p { color: red }</style></head>
        <nav><a href="/">Home</a></nav><h1>The café</h1>
        <p>It is <em>un</em>usual &amp; well <!-- not this -->
           known.<script>alert(1)</script><br>Do come.
        <table><tr><td>One<td>Two</table>"""
    lines = ["The café", "It is unusual & well known.", "Do come.", "One", "Two"]
    assert read("page.html", page.encode("cp1252")) == lines


def test_markdown_gives_its_prose(read):
    note = """---
title: Front matter
---
# A heading

Some **bold** words and a
[link](https://example.com/page).

```python
import this
```
- one item
- another ![picture](cat.png)
"""
    lines = ["A heading", "Some bold words and a link.", "one item", "another"]
    assert read("note.md", note) == read("windows.md", note.replace("\n", "\r\n")) == lines


def test_word_gives_paragraphs_tables_and_accepted_changes(read):
    document = docx.Document()
    paragraph = document.add_paragraph("The pat")
    paragraph.add_run("ient slept ").bold = True
    for change in (
        "<w:del {}><w:r><w:delText>badly</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>well.</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    document.add_table(1, 1).cell(0, 0).text = "In a cell"
    assert read("report.docx", saved(document)) == ["The patient slept well.", "In a cell"]


def test_opendocument_gives_paragraphs_without_notes_or_addresses(read):
    document = odfdo.Document("text")
    paragraph = odfdo.Paragraph("See the\tward  notes today.")
    paragraph.insert_note(after="See", note_id="1", citation="1", body="A footnote")
    paragraph.set_link("https://example.com", regex="notes")
    document.body.extend([odfdo.Header(1, "Monday"), paragraph])
    lines = [" ".join(line.split()) for line in read("report.odt", saved(document))]
    assert lines == ["Monday", "See the ward notes today."]


def printed(text, path):
    """Thirty lines to a page, under a running head and over a page number."""
    lines, writer = textwrap.wrap(text, 80), QPdfWriter(str(path))
    with QPainter(writer) as painter:
        for page, start in enumerate(range(0, len(lines), 30), 1):
            for row, line in enumerate(["A Story", *lines[start : start + 30]], 1):
                painter.drawText(0, row * 300, line)
            painter.drawText(4000, 12000, f"Page {page}")
            writer.newPage()
    return path.read_bytes()


@pytest.mark.usefixtures("qapp")
def test_a_pdf_gives_sentences_that_run_over_lines_and_pages(read, tmp_path):
    chance, words = random.Random(0), "otter met heron by a river and talked until it was dark"
    text = " ".join(f"The {' '.join(chance.choices(words.split(), k=19))}." for _ in range(200))
    found = "\n".join(read("story.pdf", printed(text, tmp_path / "printed.pdf")))
    assert list(sentences(found)) == list(sentences(text))


@pytest.mark.usefixtures("qapp")
def test_a_scanned_pdf_says_what_to_do(read, tmp_path):
    with pytest.raises(UnreadableError, match="text recognition"):
        read("scan.pdf", printed("", tmp_path / "printed.pdf"))


def test_a_hyphen_at_a_printed_line_end_stays_only_between_words():
    text = "An exam\ufffeple is well\ufffeknown, as is well, known."
    assert dehyphenate(text).split()[:4] == ["An", "example", "is", "well-known,"]
