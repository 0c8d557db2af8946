"""The text that the model is given: a primer, then a bounded stretch of the person's own."""

import regex

# Model-written. Without it, the first words of a message are taken for those of a web page.
PRIMER = """\
Example sentences:
Can you call me when you get a chance?
I am not feeling very well today.
Thanks for the update. I will be out of the office on Friday.
just got home from work and I'm so tired lol
What time are we going to have dinner?
The city council voted Tuesday to delay the project, officials said.
Do you want me to send it to Mark?
I love this place! The staff are friendly and the food is always great.
Happy birthday!! Hope you have an awesome day
I need some help with this.
"It was a tough game, but I'm proud of our guys," he said.
How are you doing?
We should talk about it at the meeting next week.
Haha yeah that's so true, can't wait for the weekend
I've been thinking a lot about this lately, and I don't really know what to do.
Please let me know if that is okay.
"""

ASIDE_PRIMER = "Thanks for your message. I think that it is a good idea.\n"
"""For proofreading, which must not expect mistakes."""

STRIDE = 750
"""The stretch holds one to two strides of characters. Its start moves a whole stride at a time, as
each move means reading it all again."""
_NOTICE = 250  # so many characters before a move, the model starts on the next stretch

_PART_OF_WORD = regex.compile(r"\S{0,50}\s*")
_GAP = regex.compile(r"[^\S\n]+")
_BREAK = regex.compile(r" ?\n\s*")
_NO_SPACE_FOLLOWS = regex.compile(r"""(?:^|[\n(\[{“‘/]|(?<!\S)["'*_]|\w[-‐–—'])\Z""")


def prompt(lead: str) -> tuple[str, str]:
    """The text to read for the word after `lead`, and the space, if any, that leads that word.

    The model's tokens carry the space before a word, so the text must not end in one.
    """
    text = _stretch(lead, len(lead) // STRIDE - 1)
    return text.rstrip(" "), "" if _NO_SPACE_FOLLOWS.search(text[-2:]) else " "


def next_stretch(lead: str) -> str | None:
    """What is written so far of the stretch that comes next, if its turn is near."""
    strides, past = divmod(len(lead), STRIDE)
    return _stretch(lead, strides) if strides and past >= STRIDE - _NOTICE else None


def _stretch(lead: str, strides: int) -> str:
    if strides > 0:
        lead = _PART_OF_WORD.sub("", lead[strides * STRIDE :], count=1)
    # The primer and the words are spelled one way, and odd spacing would pass for program code.
    return _BREAK.sub("\n", _GAP.sub(" ", lead.replace("’", "'"))).lstrip()
