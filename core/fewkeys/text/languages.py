"""What differs between languages: which full stops end no sentence, and letter case."""

import re
from dataclasses import dataclass
from functools import cache

from fewkeys.errors import FewkeysError

# Only those that are no word in their own right, and that seldom end a sentence.
_ABBREVIATIONS = {
    "en": "mr mrs ms mx dr prof st mt jr sr vs cf approx dept fig vol pp sen gov lt col sgt capt "
    "rev jan feb aug sept oct nov dec ave blvd",
    "de": "dr prof hr fr nr str st bzw ca vgl ggf evtl inkl bspw sog abs abb mio mrd geb tel z",
    "es": "sr sra srta dr dra ud uds pág núm aprox avda",
    "fi": "esim mm ns n ks vrt nk ko ts huom prof tri puh",
    "fr": "m mm mme mlle dr st ste cf env av",
    "it": "sig dott prof avv ing pag",
    "nl": "dhr mevr dr prof bijv ca nr blz",
    "pt": "sr sra dr dra prof av pág",
    "ru": "г гг ул т тов стр рис см напр проф св",
    "tr": "dr prof doç av sn vb örn",
}
_ORDINAL_DOTS = {"cs", "da", "de", "et", "fi", "hr", "hu", "nb", "no", "pl", "sk", "sl", "tr"}
_DOTTED_I = {"az", "tr"}


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    abbreviations: frozenset[str]
    ordinal_dots: bool  # "am 3. Mai"
    dotted_i: bool  # i pairs with İ, and ı with I

    def upper(self, text: str) -> str:
        return (text.replace("i", "İ") if self.dotted_i else text).upper()

    def lower(self, text: str) -> str:
        return (text.replace("İ", "i").replace("I", "ı") if self.dotted_i else text).lower()

    def capitalise(self, text: str) -> str:
        return self.upper(text[:1]) + text[1:]


@cache
def language(code: str) -> Language:
    """The rules for a code such as `de` or `pt-BR`. Any language may be named."""
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", code):
        raise FewkeysError(f"{code!r} is not a language code: use one such as en, de or pt-BR")
    base = re.split("[-_]", code.lower())[0]
    if base != code:
        return language(base)
    abbreviations = frozenset(_ABBREVIATIONS.get(code, "").split())
    return Language(code, abbreviations, code in _ORDINAL_DOTS, code in _DOTTED_I)


ENGLISH = language("en")
