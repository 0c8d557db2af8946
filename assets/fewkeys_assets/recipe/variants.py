"""Pairing British spellings with American ones, by rule, where the word lists bear that out."""

import re
from collections.abc import Container, Iterator

from fewkeys_assets.recipe.word_lists import debian, frequencies

# What a British spelling has, and what the American one has in its place.
_RULES = """
    our:or is:iz ys:yz re:er red:ered ring:ering ll:l l:ll ae:e oe:e ence:ense ogue:og oul:ol
    gement:gment geing:ging ellery:elry inium:inum aeropl:airpl scept:skept oeuvre:euver
    oeuvr:euver pyj:paj sulph:sulf plough:plow cos:coz grey:gray moust:must artef:artif mme:m
    cheque:check tyre:tire kerb:curb practis:practic iality:ialty maths:math mum:mom
"""
_OTHER_WORDS = {"prise", "prises", "prised", "prising", "reprised", "haem", "chequers", "gramme"}
_ISE = re.compile("(?<=....)is(e|e[ds]|ing|ations?)$")
# The lists have both spellings for both countries.
_PREFERRED = """
    ageing:aging foetus:fetus foetuses:fetuses foetal:fetal judgement:judgment judgements:judgments
    acknowledgement:acknowledgment acknowledgements:acknowledgments oedematous:edematous
    hyperkalaemia:hyperkalemia hypokalaemia:hypokalemia hypercalcaemia:hypercalcemia
    hypocalcaemia:hypocalcemia hyponatraemia:hyponatremia lymphoedema:lymphedema
    programme:program:= programmes:programs:= practise:practice:= practises:practices:=
"""


def variants(words: Container[str]) -> list[tuple[str, str, bool]]:
    """The British spelling, the American, and whether that is a British word too, as `tire` is.

    One in -ise need not be among the words.
    """
    american, british, frequency = debian("american", ""), debian("british", ""), frequencies()
    any_american, pairs = debian("american", "-huge"), []
    for word in sorted(debian("british", "-large") - _OTHER_WORDS):
        if not (word.isalpha() and word.islower() and (word in words or _ISE.search(word))):
            continue
        twins = [twin for twin in _respelt(word) if twin in any_american and twin in words]
        for twin in sorted(twins, key=lambda each: -frequency.get(each, 0))[:1]:
            only_british = word not in debian("american", "-large") or (
                word in british and word not in american
            )
            only_american = twin in american and twin not in british
            is_usual = frequency.get(twin, 0) > frequency.get(word, 0) / 3  # unlike `dialog`
            if only_british or (only_american and is_usual):
                pairs.append((word, twin, twin in british))
                if f"{word}'s" in words or f"{twin}'s" in words:
                    pairs.append((f"{word}'s", f"{twin}'s", twin in british))
    paired = {word for word, _, _ in pairs}
    chosen = (each.split(":") for each in _PREFERRED.split())
    return pairs + [(a, b, bool(mark)) for a, b, *mark in chosen if b in words and a not in paired]


def _respelt(word: str) -> Iterator[str]:
    """With one rule, and perhaps -ise too, as in `colourise`."""
    for once in _by_one_rule(word):
        yield once
        yield from (twice for twice in _by_one_rule(once) if twice != word and _ISE.search(once))


def _by_one_rule(word: str) -> Iterator[str]:
    for rule in _RULES.split():
        british, american = rule.split(":")
        for match in re.finditer(british, word):
            yield word[: match.start()] + american + word[match.end() :]
