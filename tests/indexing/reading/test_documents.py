import io
import random
import textwrap
import zipfile

import docx
import odfdo
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PySide6.QtGui import QPainter, QPdfWriter

from fewkeys.indexing.reading import UnreadableError, markup, unpacking
from fewkeys.indexing.reading.documents import dehyphenate
from fewkeys.text.tokens import sentences
from tests.samples import SAMPLES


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


def repacked(name, change=lambda data: data, **more):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(SAMPLES / "documents" / name) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for member, data in (
            {each: change(old.read(each)) for each in old.namelist()} | more
        ).items():
            new.writestr(member, data)
    return file.getvalue()


def strict(data):
    for part in "wordprocessingml/main", "officeDocument/relationships":
        transitional = "schemas.openxmlformats.org/" + part.replace("/", "/2006/")
        data = data.replace(transitional.encode(), f"purl.oclc.org/ooxml/{part}".encode())
    return data


def test_a_page_is_read_in_the_encoding_that_it_declares(read_sample):
    [line] = read_sample("encodings/declared-1250.html")
    assert line == "Wczoraj pojechałem do Łodzi, żeby odwiedzić babcię."


def test_word_glues_no_words_and_may_be_strict_or_misnamed(read, read_sample):
    lines = read_sample("documents/breaks.docx")
    assert lines == [
        "Keep new",
        "Deep inserted-in-control link-in-control",
        "hyphen well-known",
        *("before", "after col", "umn", "shown"),
    ]
    assert read("strict.docx", repacked("breaks.docx", strict)) == lines
    assert read("misnamed", repacked("breaks.docx")) == lines


def test_a_pictures_description_is_left_out(read_sample):
    assert read_sample("documents/alt-text.odt") == ["Look at this now."]


def test_a_text_box_does_not_split_its_sentence(read):
    box = b"<draw:text-box><text:p>Boxed</text:p></draw:text-box>"
    document = repacked("alt-text.odt", lambda data: data.replace(b"<draw:image/>", box))
    assert read("box.odt", document) == ["Look at this now.", "Boxed"]


def test_a_book_gives_its_chapters_alone(read_sample):
    lines = read_sample("documents/book.epub")
    assert (len(lines), lines[1]) == (12, "I will bring the nebuliser.")


def test_rtf(read_sample):
    assert read_sample("documents/letter.rtf") == ["The patient was given a nebuliser."]


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        (rb"\ansi\ansicpg1250 \'a3\'f3d\'9f " + b"\xa3\xf3d\x9f", ["Łódź Łódź"]),
        (rb"\ansi\ansicpg1251{\fonttbl{\f0\fcharset1 A;}}\f0 \'e4\'e0", ["да"]),
        (rb"\mac caf\'8e", ["café"]),
        (rb"\ansi \u-10179?\u-8704? one\cell two\cell", ["😀 one", "two"]),
        (
            rb'\ansi {\field{\*\fldinst{HYPERLINK "http://a.org"}}{\fldrslt here}} it is',
            ["here it is"],
        ),
    ],
)
def test_rtf_is_read_as_it_declares_under_any_name(read, source, lines):
    assert read("letter.doc", rb"{\rtf1" + source + rb"\par}") == lines


LOCK = '<encryption><CipherReference URI="OEBPS/c1.xhtml"/></encryption>'
LINK = '<Relationships><Relationship Type="/officeDocument" Target="{}/main.xml"/></Relationships>'


@pytest.mark.parametrize(
    ("sample", "more", "cause"),
    [
        ("book.epub", {"META-INF/encryption.xml": LOCK}, "DRM"),
        ("book.epub", {"OEBPS/c1.xhtml": "boom " * 1_000_000}, "100 times its size"),
        ("breaks.docx", {"_rels/.rels": LINK.format("xl")}, "spreadsheet"),
        ("breaks.docx", {"_rels/.rels": LINK.format("ppt")}, "presentation"),
        ("alt-text.odt", {"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}, "sheet"),
        ("alt-text.odt", {"META-INF/manifest.xml": "<encryption-data/>"}, "password"),
    ],
    ids=range(6),
)
def test_other_packages_are_refused_with_a_true_reason(read, monkeypatch, sample, more, cause):
    monkeypatch.setattr(unpacking, "ALWAYS_ALLOWED", 10**6)
    with pytest.raises(UnreadableError, match=cause):
        read("file", repacked(sample, **more))


def test_tex_is_refused_with_a_remedy(read_sample):
    with pytest.raises(UnreadableError, match="TeX source; add the PDF"):
        read_sample("documents/thesis.tex")


def test_unclosed_tags_lose_no_text_up_to_a_limit(read):
    assert read("old.html", "<p>First" + "<font>" * 3000 + "<p>Last") == ["First", "Last"]
    with pytest.raises(UnreadableError, match="nests tags over 5,000 deep"):
        read("old.html", "<div>" * 6000)


def test_markdown_has_a_limit_of_its_own(read, monkeypatch):
    monkeypatch.setattr(markup, "LONGEST_MARKED_UP", 10)
    with pytest.raises(UnreadableError, match=r"limit.*name it \.txt"):
        read("long.md", "A few more words")


def test_an_odt_that_packs_very_well_is_read(read):
    document = odfdo.Document("text")
    document.body.append(odfdo.Paragraph("again " * 100_000))
    assert read("same.odt", saved(document))[0].count("again") == 100_000
