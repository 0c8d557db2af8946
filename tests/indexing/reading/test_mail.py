from email.message import EmailMessage

import pytest

from fewkeys.indexing.reading import Findings, UnreadableError, find_files, read_text
from tests.samples import SAMPLES


def message(body, **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "sender@example.com", "Header words"
    mail.set_content(body, **options)
    return mail


@pytest.mark.parametrize(
    "rest",
    [
        "On Mon, 4 Jan 2027 at 09:00, Ward Six <six@example.com>\nwrote:\n> Shall we meet?",
        "Am 04.01.2027 um 09:00 schrieb Station Sechs:\n\n> Treffen wir uns?",
        "ma 4.1.2027 klo 9.00 <six@example.com> kirjoitti:\n> Tavataanko?",
        "-----Original Message-----\nFrom: Ward Six\nSent: Monday\n\nShall we meet?",
        "From: Ward Six\nSent: Monday\nTo: Me\n\nShall we meet?",
        "---------- Forwarded message ---------\nShall we meet?",
        "-- \nWard Six\nThe Infirmary",
        "Kind regards,\nWard Six\nThe Infirmary",
        "Sent from my phone",
    ],
)
def test_quotations_and_signatures_are_left_out(read, rest):
    own = ["Hello,", "Thanks, Tuesday suits me.", "- bring tea"]
    assert read("mail.eml", bytes(message("\n\n".join([*own, rest])))) == own


def test_answers_between_quotations_are_kept(read):
    body = "On Monday, Ward Six wrote:\n> When?\n\nTuesday.\n\n> Where?\n> Thanks,\n\nUpstairs."
    assert read("mail.eml", bytes(message(body))) == ["Tuesday.", "Upstairs."]


@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-2"])
def test_the_declared_character_set_is_used(read, charset):
    assert read("mail.eml", bytes(message("Zażółć", charset=charset, cte="base64"))) == ["Zażółć"]


def test_a_body_is_read_once_and_attachments_never(read):
    mail = message("The body.")
    mail.add_alternative("<p>The body.</p>", subtype="html")
    mail.add_attachment("Attached words.", filename="notes.txt")
    assert read("mail.eml", bytes(mail)) == ["The body."]


def test_an_html_mail(read):
    body = '<p>Yes.</p><div class="gmail_signature">Me</div><blockquote>Coming?</blockquote>'
    assert read("mail.eml", bytes(message(body, subtype="html"))) == ["Yes."]


def test_flowed_lines_are_joined(read):
    mail = message("see you \nsoon", params={"format": "flowed"})
    assert read("mail.eml", bytes(mail)) == ["see you soon"]


def test_a_long_paragraph_that_opens_like_an_attribution_is_kept(read):
    paragraph = "On " + "and on " * 6000 + "it went."
    assert read("mail.eml", bytes(message(paragraph))) == [paragraph]


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("name", ["sent.mbox", "Sent"])
def test_a_mailbox_gives_every_message_that_can_be_read(read, name, line_end):
    mails = [
        bytes(message("First.\n\nFrom here on.\n\n>From there.")),
        b"Content-Type: text/plain; charset=martian\n\nLost.\n",
        bytes(message("Last.")),
    ]
    box = b"".join(b"From me Mon Jan  4 09:00:00 2027\n" + mail + b"\n" for mail in mails)
    box, findings = box.replace(b"\n", line_end), Findings()
    assert read(name, box, findings) == ["First.", "From here on.", "From there.", "Last."]
    [skipped] = findings.skipped
    assert skipped.startswith("cannot read message 2 in")


LETTERS = [
    "The first letter is about turnips.",
    "The second letter is about parsnips.",
    "The third letter is about carrots.",
]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("latin-1.eml", ["È già lì"]),
        ("Sent", LETTERS),
        ("pipermail.mbox", LETTERS),
        ("1609754400.M1P2.host", ["A letter about leeks."]),
        ("123.emlx", ["A letter about leeks."]),
        (
            "apple-inline-picture.eml",
            ["Here is the picture.", "And here is all the rest of my letter."],
        ),
    ],
)
def test_mail_as_programs_store_it(read_sample, name, lines):
    assert read_sample(f"mail/{name}") == lines


@pytest.mark.parametrize("name", ["data-line.eml", "thanks-greeting.eml"])
def test_all_of_a_letter_is_read(read_sample, name):
    body = (SAMPLES / "mail" / name).read_text().partition("\n\n")[2]
    assert read_sample(f"mail/{name}") == list(filter(None, body.split("\n")))


@pytest.mark.parametrize(
    "middle",
    ["Date: Friday\nSubject: maths", "From: Leeds\nTo: York", "On the form she wrote:", "Cheers!"],
)
def test_what_only_looks_like_a_header_ends_nothing(read, middle):
    lines = ["Hello,", *middle.split("\n"), "And here is the rest."]
    assert read("mail.eml", bytes(message("\n".join(lines)))) == lines


def test_a_postscript_is_kept_and_a_disclaimer_is_not(read):
    body = "Yes.\n\nRegards,\nAnn Doe\n\nPS: bring tea.\n\nThis email is confidential."
    assert read("mail.eml", bytes(message(body))) == ["Yes.", "PS: bring tea."]


def test_a_maildir_gives_its_messages_and_no_records(tmp_path):
    wanted = [".Sent/cur/3.host.pl:2,S", "cur/1.example.com,S=9:2,RS", "new/2.example.sh"]
    wanted = [name.replace(":", "!") for name in wanted]  # as on Windows
    for folder in "", ".Sent", ".Junk":
        for part in "cur", "new", "tmp":
            (tmp_path / folder / part).mkdir(parents=True)
    for name in *wanted, "tmp/4", ".Junk/cur/5", "dovecot.index.log", "subscriptions":
        (tmp_path / name).write_bytes(bytes(message("Hello.")))
    assert find_files([tmp_path]) == [tmp_path / name for name in wanted]
    assert {b"".join(read_text(tmp_path / name)) for name in wanted} == {b"Hello.\n"}


def test_a_space_after_the_transfer_encoding(read):
    mail = bytes(message("Leeks.", cte="base64")).replace(b"base64", b"base64 ")
    assert read("mail.eml", mail) == ["Leeks."]


def test_a_memo_is_no_message(read):
    lines = ["From: Ann", "To: Bob", "Subject: tea", "Do come."]
    assert read("memo.txt", "\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("headers", "cause"),
    [
        ("Content-Type: text/plain; charset*=a; charset*0=b\n", "damaged"),
        (
            "".join(f"Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n" for n in range(1500)),
            "nests parts over 50 deep",
        ),
    ],
    ids=["parameters", "nesting"],
)
def test_a_message_that_cannot_be_parsed_does_not_spoil_its_mailbox(read, headers, cause):
    start, findings = "From a@example.com Mon Jan  4 09:00:00 2027\nMIME-Version: 1.0\n", Findings()
    messages = "Subject: A\n\nFirst.", f"{headers}\nOdd.", "\nLast."
    lines = read("all.mbox", "".join(f"{start}{each}\n\n" for each in messages), findings)
    assert (lines[0], lines[-1]) == ("First.", "Last.")
    assert "Odd." in lines or cause in findings.skipped[0]  # it depends on Python's version


def test_a_message_has_a_limit_on_its_text(read, monkeypatch):
    monkeypatch.setattr("fewkeys.indexing.reading.mail.LONGEST_MARKED_UP", 10)
    with pytest.raises(UnreadableError, match="its text is over the limit"):
        read("long.eml", bytes(message("A few more words")))
