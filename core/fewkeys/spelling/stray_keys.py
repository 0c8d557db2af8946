"""A word in which one key has landed on a digit or a mark beside the letter that was meant."""

import re
from collections.abc import Iterator

from fewkeys.spelling.lexicon import Lexicon

# On QWERTY, British and American.
_MEANT = dict(zip("1234567890", "q wq ew re tr yt uy iu oi op".split(), strict=True))
_MEANT |= {";": "'lp", "[": "p'", "]": "'", "#": "'", "\\": "'", "`": "'", "´": "'", ",": "m"}
_STRAY = re.compile(r"""^["'“‘(]*([A-Za-z]*)([\d;\[\]#\\`´,])([A-Za-z]*)$""")
# With fewer letters beside a digit, it is as likely a code: mp3, 5th, SW1A.
_FEWEST_LETTERS, _FEWEST_CAPITALS = 3, 5
_VERY_COMMON = 1e-3  # the probability of a word that is likely all the same: y9u, t0
_BRUSHED_MARK = 0.01  # against one that stands for a letter: we;ll is not "well"


def mended(chunk: str, lexicon: Lexicon) -> tuple[int, str] | None:
    """The length of the word at a chunk's end, and the key that it was likeliest meant to be."""
    if not (match := _STRAY.match(chunk)):
        return None
    best = max(_readings(match[1], match[2], match[3], lexicon), default=(0.0, ""))
    return (match.end() - match.start(1), best[1]) if best[0] else None


def _readings(before: str, stray: str, after: str, lexicon: Lexicon) -> Iterator[tuple[float, str]]:
    is_digit, is_inside = stray.isdigit(), bool(before and after)
    letters = before + after
    if not (letters.islower() or letters.istitle() or letters.isupper()):
        return
    is_short = len(letters) < (_FEWEST_CAPITALS if letters.isupper() else _FEWEST_LETTERS)
    if is_digit and is_short and letters.islower():
        keys = (before + meant + after for meant in _MEANT.get(stray, ""))
        yield from ((p, key) for key in keys if (p := lexicon.probability(key)) > _VERY_COMMON)
    if is_short if is_digit else not is_inside:
        return
    for meant in [*_MEANT.get(stray, ""), *[""] * (is_digit and is_inside)]:
        key = (before + meant + after).lower()
        # At an end a digit is often meant, as is a mark anywhere. Only a whole word then shows not.
        may_go_on = meant == "'" or (is_digit and is_inside)
        yield lexicon.likeliest(key) if may_go_on else lexicon.probability(key), key
    if is_inside and not is_digit:
        yield lexicon.probability(letters.lower()) * _BRUSHED_MARK, letters.lower()
