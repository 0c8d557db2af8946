"""Seeded ways to spoil a value, most of which keep enough of its shape to get past first checks."""

import copy
import json
import re

import numpy as np
from lxml import etree

from tests.fuzz.caps import TIMES

_CHUNKS = "the The THE cat teh Quorvath don't e.g. Mr. www. a@b #tag http:// C:\\ 3rd <s> <unk>"
_PIECES = [
    *_CHUNKS.split(),
    *" " * 12,
    *"\n\r\t\0\x1b\x1c\x85\xa0\u2028\ufeff.,:!?-—…'’‘\"(/\\_07a",
    *"éİıßẞǅŉﬁΣς\u0301\u0345\u00ad\u200d\u202eʼ漢ไא٣²Ⅷﷺ😀\ud800\udfff\U0010ffff",
]
_NUMBERS = f"0 1 -1 -0 2 99 0.5 -99 400 1e12 1e-320 1e999 -inf nan 1_0 ٣ {'9' * 5000}"
_VALUES = [None, True, 0, -1, 2, 5, 1e-320, 1e14, 1e300, 10**400, np.nan, np.inf, "", "de"]
_DEEP = "[" * 5000
_LONGEST_RUN = 2000 if TIMES == 1 else 200_000  # at which quadratic time runs into the cap
_RUNS = [*" \t\n\0,;1-", "\u0301\u0323"]
_MARKUP_PIECES = re.compile(rb"(<[^<>]{,80}>|\\[a-z]+|\d+|[a-zA-Z]+|.)", re.DOTALL)


def text(chance, most=12):
    """Awkward characters and words, with some long runs."""
    pieces = [
        chance.choice(_PIECES) if chance.random() < 0.9 else chr(chance.randrange(0x1FFFF))
        for _ in range(chance.randint(0, most))
    ]
    return "".join(piece * chance.choice([*[1] * 30, 2, 48, 49, 401]) for piece in pieces)


def _any_value(chance):
    value = chance.choice([*_VALUES, text(chance, 3), text(chance, 3)])
    return chance.choice([value, value, value, [], [value], {"name": value}])


def value(chance, original):
    """Something that JSON can hold, with one part changed or gone."""
    if not (original and isinstance(original, dict | list)) or chance.random() < 0.1:
        return _any_value(chance)
    changed = original.copy()
    key = chance.choice(list(changed) if isinstance(changed, dict) else range(len(changed)))
    changed[key] = value(chance, changed[key])
    if chance.random() < 0.1:
        del changed[key]
    return changed


def as_json(chance, original):
    if chance.random() < 0.03:
        return _DEEP.encode()
    encoded = json.dumps(value(chance, original)).encode()
    return octets(chance, encoded) if chance.random() < 0.1 else encoded


def octets(chance, data):
    at = chance.randint(0, len(data))
    rest = chance.choice([data[at:], data[at + 1 :], data[at + 1 :], b""])
    return data[:at] + chance.randbytes(chance.randint(0, 2)) + rest


def markup(chance, data):
    """Any format's bytes, with a few pieces changed, moved, gone, or repeated at great length."""
    pieces = _MARKUP_PIECES.findall(data)
    for _ in range(chance.randint(0, 3)):
        at = chance.randrange(len(pieces))
        odd = chance.choice(_NUMBERS.split()) if pieces[at].isdigit() else text(chance, 2)
        pieces[at] = chance.choice([odd.encode(errors="replace"), chance.choice(pieces), b""])
    if chance.random() < 0.4:
        at = chance.randrange(len(pieces))
        run = b"".join(pieces[at : at + chance.choice([1, 1, 2, 3, 5, 9, 20, 60])])
        run = run if run and chance.random() < 0.8 else chance.choice(_RUNS).encode()
        pieces.insert(at, run * (_LONGEST_RUN // len(run)))
    return octets(chance, b"".join(pieces)) if chance.random() < 0.15 else b"".join(pieces)


def elements(chance, data):
    """Sound XML, with an element renamed, stripped, nested in itself or repeated."""
    root = etree.fromstring(data)
    found = list(root.iterdescendants("*"))
    element = chance.choice(found)
    twin = copy.deepcopy(element)
    match chance.randrange(4):
        case 0:
            element.tag = chance.choice(found).tag
        case 1:
            element.attrib.clear()
        case 2:
            for _ in range(chance.choice([2, 200, 300])):
                element = etree.SubElement(element, element.tag)
        case _:
            for _ in range(_LONGEST_RUN // 20 // len(list(twin.iter()))):
                element.addnext(copy.deepcopy(twin))
    return etree.tostring(root)


def passage(chance, original):
    return markup(chance, original.encode()).decode(errors="surrogateescape") + text(chance, 3)


def lines(chance, original):
    """A file of lines and fields, with a few of them changed, repeated, moved or gone."""
    rows = original.split("\n")
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(rows))
        if chance.random() < 0.2:
            rows[at : at + chance.randint(0, 1)] = chance.sample(rows, chance.randint(0, 1))
            continue
        fields = re.split(r"([\t =])", rows[at])
        place = chance.randrange(0, len(fields), 2)
        is_number = re.fullmatch(r"[-\d.e]+", fields[place])
        fields[place] = chance.choice(_NUMBERS.split()) if is_number else text(chance, 2)
        rows[at] = "".join(fields)
    data = "\n".join(rows).encode("utf-8", "replace")
    return octets(chance, data) if chance.random() < 0.1 else data


def array(chance, original):
    """Other contents, another type or another size."""
    match chance.randrange(8):
        case 0:
            return original[: chance.choice([0, 1, len(original) - 1])]
        case 1:
            return original.astype(chance.choice(["u1", "<u2", "<u4", "<f4"]))
        case 2:
            return np.array(chance.sample(original.tolist(), len(original)), original.dtype)
    if original.dtype.kind == "f":
        extremes = [0, 0, 1e-45, 1e-38, 1e-20, 1, 1, 9e4, 9e5, -1, np.nan, np.inf]
    else:
        extremes = [0, 1, chance.choice(original), original.max(), np.iinfo(original.dtype).max]
    changed = original.copy()
    at = chance.randrange(len(changed))
    changed[chance.choice([at, slice(at, None), slice(None)])] = chance.choice(extremes)
    return changed
