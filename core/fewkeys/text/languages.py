"""What differs between languages, in one table."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from fewkeys.errors import FewkeysError

AUTOMATIC = "auto"
"""In place of a code: the language is yet to be found from the text."""


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    abbreviations: tuple[str, ...] = ()
    """Only those that are no word in their own right, and that seldom end a sentence."""
    ordinal_dots: bool = False
    """As in "am 3. Mai"."""
    elisions: tuple[str, ...] = ()
    """Words that an apostrophe joins to the next, as in "l'eau"."""
    inner_marks: str = ""
    """Marks inside a word, besides the apostrophe."""
    spaced_marks: str = ""
    """Marks that have a space before them."""
    dotted_i: bool = False
    """i pairs with İ, and ı with I."""
    digraph: str = ""
    """Two letters that take their capital together."""

    def upper(self, text: str) -> str:
        return (text.replace("i", "İ") if self.dotted_i else text).upper()

    def lower(self, text: str) -> str:
        return (text.replace("İ", "i").replace("I", "ı") if self.dotted_i else text).lower()

    def capitalise(self, text: str) -> str:
        length = 2 if self.digraph and text[:2].lower() == self.digraph else 1
        return self.upper(text[:length]) + text[length:]

    def elision(self, word: str) -> str:
        """The elided word that begins this one, with its apostrophe, if there is one."""
        first, apostrophe, _ = word.partition("'")
        return first + apostrophe if apostrophe and first.lower() in self.elisions else ""


_ORDINALS = {"ordinal_dots": True}
_TABLE: dict[str, dict[str, Any]] = {
    "az": {"dotted_i": True},
    "ca": {"abbreviations": "sr sra dr dra pàg núm", "elisions": "l d m t s n", "inner_marks": "·"},
    **dict.fromkeys("cs da et hr hu nb no pl sk sl".split(), _ORDINALS),
    "de": {
        "abbreviations": "dr prof hr fr nr str st bzw ca vgl ggf evtl inkl bspw sog abs abb "
        "mio mrd geb tel z",
        **_ORDINALS,
    },
    "en": {
        "abbreviations": "mr mrs ms mx dr prof st mt jr sr vs cf approx dept fig vol pp sen gov lt "
        "col sgt capt rev jan feb aug sept oct nov dec ave blvd"
    },
    "es": {"abbreviations": "sr sra srta dr dra ud uds pág núm aprox avda"},
    "fi": {"abbreviations": "esim mm ns n ks vrt nk ko ts huom prof tri puh", **_ORDINALS},
    "fr": {
        "abbreviations": "m mm mme mlle dr st ste cf env av",
        "elisions": "l d j m t s c n qu jusqu lorsqu puisqu quoiqu",
        "spaced_marks": "?!;:»",
    },
    "ga": {"elisions": "d m b"},
    "he": {"inner_marks": "׳״"},
    "it": {
        "abbreviations": "sig dott prof avv ing pag",
        "elisions": "l d c m t s v un all dall dell nell sull coll quell quest sant anch",
    },
    "nl": {"abbreviations": "dhr mevr dr prof bijv ca nr blz", "digraph": "ij"},
    "pt": {"abbreviations": "sr sra dr dra prof av pág", "elisions": "d"},
    "ru": {"abbreviations": "г гг ул т тов стр рис см напр проф св"},
    "tr": {"abbreviations": "dr prof doç av sn vb örn", "dotted_i": True, **_ORDINALS},
}
INNER_MARKS = "".join(row.get("inner_marks", "") for row in _TABLE.values())
"""No language uses another's between letters, so the tokenizer takes them all."""
SPACED_MARKS = frozenset("".join(row.get("spaced_marks", "") for row in _TABLE.values()))


@cache
def language(code: str) -> Language:
    """The rules for a code such as `de` or `pt-BR`. Any language may be named."""
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", code):
        raise FewkeysError(f"{code!r} is not a language code: use one such as en, de or pt-BR")
    base = re.split("[-_]", code.lower())[0]
    if base != code:
        return language(base)
    row = dict(_TABLE.get(code, {}))
    for name in "abbreviations", "elisions":
        row[name] = tuple(row.get(name, "").split())
    return Language(code, **row)


ENGLISH = language("en")
