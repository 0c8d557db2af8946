"""Each format's library is imported only when needed, so a freezer may well miss it."""

import bz2
import gzip
import io
import lzma
import zipfile

import docx
import odfdo

MAIL = "From: a@example.org\nSubject: Notes\n\n{}\n\n> A quoted line\n"
PDF = """%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <<>> stream
BT /F 12 Tf 50 700 Td ({}) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
"""


def word_document(text):
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph(text)
    document.save(file)
    return file.getvalue()


def open_document(text):
    document, file = odfdo.Document("text"), io.BytesIO()
    document.body.append(odfdo.Paragraph(text))
    document.save(file)
    return file.getvalue()


def zipped(text):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("inner.txt", text)
    return file.getvalue()


FORMATS = {
    "plain.txt": str,
    "wide.txt": lambda text: text.encode("utf-16"),
    "western.txt": lambda text: f"{text} “Déjà vu” at the café – naïve, isn’t it?".encode("cp1252"),
    "marked.md": "# Notes\n\n*{}*\n".format,
    "page.html": "<html><body><p>{}</p></body></html>".format,
    "declared.html": lambda text: f"<meta charset=latin2><p>{text} Łódź".encode("iso8859-2"),
    "rich.rtf": r"{{\rtf1\ansi {}\par}}".format,
    "word.docx": word_document,
    "open.odt": open_document,
    "portable.pdf": PDF.format,
    "letter.eml": MAIL.format,
    "letters.mbox": ("From a@example.org Mon Jan  1 00:00:00 2024\n" + MAIL).format,
    "gzipped.txt.gz": lambda text: gzip.compress(text.encode()),
    "bzipped.txt.bz2": lambda text: bz2.compress(text.encode()),
    "xzipped.txt.xz": lambda text: lzma.compress(text.encode()),
    "archive.zip": zipped,
}


def test_a_word_from_each_format_reaches_the_index(person):
    words = {name: "zq" + name.partition(".")[0] for name in FORMATS}
    files = [person.write(name, make(f"We met {words[name]}.")) for name, make in FORMATS.items()]
    index, listing = person.folder / "all.fkx", person.folder / "all.arpa"
    person.run("index", "build", *files, "-o", index)
    person.run("index", "export", index, "-o", listing)

    assert {*words.values(), "café"} - set(listing.read_text("utf-8").split()) == set()


def test_the_language_is_found(person):
    text = person.write("notizen.txt", "Ich habe heute leider keine Zeit, aber morgen komme ich.")
    person.run("index", "build", text, "-o", person.folder / "de.fkx")
    assert b'"de"' in (person.folder / "de.fkx").read_bytes()
