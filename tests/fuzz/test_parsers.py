"""Seeded fuzzing. To search further, set FEWKEYS_FUZZ to how many times as many cases to try."""

import os
import random

import pytest

from tests.fuzz.cases import Cases

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # numpy's overflows and NaNs


def outcomes(case, count):
    for seed in range(count * int(os.environ.get("FEWKEYS_FUZZ", "1"))):
        try:
            yield case(random.Random(seed))
        except Exception as error:
            error.add_note(f"with seed {seed}")
            raise


@pytest.mark.parametrize(("parser", "count"), [("index", 80), ("arpa", 80), ("profile", 30)])
def test_a_spoilt_file_is_refused_in_one_line_or_works(tmp_path, parser, count):
    accepted = list(outcomes(getattr(Cases(tmp_path), parser), count))
    assert count // 10 < sum(accepted) < len(accepted)  # or the cases stop at the first check


@pytest.mark.parametrize(
    "parser", ["request", "text", "settings", "draft", "recent_files", "label"]
)
def test_anything_gets_an_answer(tmp_path, parser):
    list(outcomes(getattr(Cases(tmp_path), parser), 150))
