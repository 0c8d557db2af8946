"""Seeded fuzzing. To search further, set FEWKEYS_FUZZ to how many times as many cases to try.

That also makes the long runs in inputs a hundred times longer, and on Linux puts each case under
the caps on time and memory in `caps`.
"""

import random
from functools import partial

import pytest

from tests.fuzz import caps, documents
from tests.fuzz.cases import Cases

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # numpy's overflows and NaNs


def outcomes(case, count):
    for seed in range(count * caps.TIMES):
        try:
            with caps.capped():
                outcome = case(random.Random(seed))
        except BaseException as error:
            error.add_note(f"with seed {seed}")
            raise
        yield outcome


@pytest.mark.parametrize(
    ("parser", "count"),
    [("index", 80), ("arpa", 80), ("profile", 30), ("stored_profile", 20), ("word_list", 150)],
)
def test_a_spoilt_file_is_refused_in_one_line_or_works(tmp_path, parser, count):
    accepted = list(outcomes(getattr(Cases(tmp_path), parser), count))
    assert count // 10 < sum(accepted) < len(accepted)  # or the cases stop at the first check


@pytest.mark.parametrize("kind", documents.KINDS)
def test_a_spoilt_document_is_refused_in_one_line_or_read(tmp_path, kind):
    accepted = list(outcomes(partial(Cases(tmp_path).document, kind=kind), 100))
    assert sum(accepted) > len(accepted) // 10


def test_spoilt_files_do_not_spoil_their_folder(tmp_path):
    list(outcomes(Cases(tmp_path).folder, 5))


@pytest.mark.parametrize(
    "parser", ["decoding", "check", "secrets", "spoken", "speech_replies", "cleared"]
)
def test_any_text_gets_an_answer(tmp_path, parser):
    list(outcomes(getattr(Cases(tmp_path), parser), 50))


@pytest.mark.parametrize(
    "parser", ["request", "text", "settings", "draft", "recent_files", "label"]
)
def test_anything_gets_an_answer(tmp_path, parser):
    list(outcomes(getattr(Cases(tmp_path), parser), 150))
