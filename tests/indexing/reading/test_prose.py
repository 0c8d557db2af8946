import base64
import random

import pytest

from fewkeys.indexing.reading import UnreadableError

OTHER_THINGS = {
    "python": "import os\n\ndef main(name):\n    path = os.getcwd()\n    print(path)\n",
    "c": '#include <stdio.h>\nint main(void) {\n  puts("hi");\n  return 0;\n}\n',
    "json": '{"text": "A whole sentence is in here, as you can see."}',
    "xml": '<?xml version="1.0"?><note>A whole sentence is in here.</note>',
    "tex": "% thesis\n\\section{Results}\nThe patient was given a \\emph{nebuliser} at noon.\n",
    "csv": "name,town,age\nAnn,Leeds,34\nBob,York,51\nCy,Hull,9\n",
    "tsv": "id\tuser\tsaid\n1\tann\tSee you there.\n2\tbob\tI will.\n3\tann\tGood.\n",
    "log": "2024-01-01 10:00:00 INFO the server has started on its port\n" * 3,
    "syslog": "Jan  4 10:00:01 box cron[81]: session opened for user root\n" * 3,
    "base64": base64.encodebytes(random.Random(0).randbytes(600)).decode(),
    "arpa": "made today\n\\data\\\nngram 1=2\n\n\\1-grams:\n-1 cat\n-1 dog\n\\end\\\n",
    "calendar": "BEGIN:VCALENDAR\nVERSION:2.0\nEND:VCALENDAR\n",
}
PROSE = {
    "poem": "The sea is calm;\nthe tide is full;\nthe moon lies fair;\nthe light (at last);",
    "list": "eggs\nmilk, two pints\nbread, brown\ntea, loose\njam, plum",
    "diary": "2024-01-01 10:00:00 Went to town.\n2024-01-02 11:30:00 Stayed in.",
    "play": "ANN:\tHello.\nBOB:\tGood morning to you.\nANN:\tTea?",
    "verses": "1\tIn the beginning it was dark.\n2\tThen it was not.\n3\tAnd so on it went.",
    "hasty": "hi,how are you,mum\nfine thanks,and you,love\nnot bad,bit tired,though",
    "about code": "To print it, write this:\nprint(x)\nThat is all there is to it.",
    "opening": "From here on, it rains.\nNote: bring a coat.",
    "bracket": "[Draft] Dear Sam,\n{name} goes here.",
    "chinese": "今天天气很好，我们去公园吧。\n好的，走吧。\n再见。",
}


@pytest.mark.parametrize("name", ["file.txt", "file"])
@pytest.mark.parametrize("kind", OTHER_THINGS)
def test_what_is_not_prose_is_refused_with_a_remedy_under_any_name(read, kind, name):
    with pytest.raises(UnreadableError, match=r": it [^;]+; \w+"):
        read(name, OTHER_THINGS[kind])


@pytest.mark.parametrize("kind", PROSE)
def test_prose_is_not_refused(read, kind):
    assert " ".join(read("file.txt", PROSE[kind])).split() == PROSE[kind].split()


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.py", "pass"), ("a.yml", "title: My page"), ("a.csv", "Ann,It is a long way to go home.")],
)
def test_a_name_is_enough_where_the_text_is_not_plainly_prose(read, name, content):
    with pytest.raises(UnreadableError):
        read(name, content)


@pytest.mark.parametrize("name", ["diary.log", "list.pl", "notes.csv", "notes.tex"])
def test_plain_prose_is_read_whatever_its_name(read, name):
    line = "We walked to the river, and then came home."
    assert read(name, line) == [line]


@pytest.mark.parametrize(
    "content",
    [
        "1\n00:00:01,000 --> 00:00:02,000\n<i>Come in,</i>\nand sit\n\n"
        "2\n00:00:02,000 --> 00:00:03,000\ndown.\n\n3\n00:00:04,000 --> 00:00:05,000\n- Thanks.",
        "WEBVTT\n\nNOTE by Ann\n\n00:01.000 --> 00:02.000 align:start\n"
        "<v Ann>Come in, and sit down.\n\nlast\n00:03.000 --> 00:04.000\n[door shuts] Thanks.",
        "04/01/2021, 10:00 - Ann Doe: Come in, and sit down.\n"
        "04/01/2021, 10:01 - Bob: <Media omitted>\n04/01/2021, 10:01 - Bob: Thanks.",
        "[10:00] <ann> Come in, and sit down.\n[10:01] <bob> Thanks.",
    ],
    ids=["srt", "vtt", "whatsapp", "irc"],
)
def test_subtitles_and_chats_give_what_was_said(read, content):
    assert read("file.txt", content) == ["Come in, and sit down.", "Thanks."]
