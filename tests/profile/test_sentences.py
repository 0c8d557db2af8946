import random

import pytest

from fewkeys import Engine
from fewkeys.profile import listing
from fewkeys.profile.import_export import exported, import_file
from tests.editing.conftest import Field

SENTENCE = "I would like to book an appointment with the physiotherapist next week."


def kept(engine):
    return [entry.name for entry in listing.sentences(engine.profile)]


def other_sentences(engine, words):
    """What the index itself finds likely, so that many begin as ours does."""
    chance, text = random.Random(1), ""
    while words:
        sentence = chance.choice(["I ", "I ", "I would ", "The ", "We ", "It "])
        for _ in range(min(chance.randint(6, 14), words)):
            sentence += chance.choice(engine.suggest(sentence)).text.split()[0] + " "
            words -= 1
        text += sentence.strip() + ".\n"
    return text


def keys_to_write(engine, target):
    field, keys = Field(engine), 0
    while field.text.rstrip() != target:
        start = field.text.rfind(" ") + 1
        fits = [each for each in field.offered if f"{target} ".startswith(f"{each} ", start)]
        if fits:
            field.picks(max(fits, key=len))
        else:
            field.types(target[len(field.text)])
        keys += 1
    return keys


@pytest.mark.parametrize(
    "sentence",
    [
        SENTENCE,
        "The nurse will call on Tuesday, so please leave the door open.",
        "Could you put my tablets and my glasses by the bed tonight?",
    ],
)
def test_written_three_times_among_many_it_costs_six_keys_at_most(engine, english, sentence):
    lines = other_sentences(english, 3000).splitlines(keepends=True)
    for part in range(3):
        engine.learn("".join(lines[part::3]) + sentence)
    assert keys_to_write(engine, sentence) <= 6


def test_one_use_stores_no_text_and_offers_nothing(engine, home):
    engine.learn(SENTENCE)
    engine.profile.save()
    assert not kept(engine)
    assert b"book an appointment with" not in (home / "profile.sqlite").read_bytes()
    assert not any(each.text.endswith("week.") for each in engine.suggest("I would like to "))


def test_it_comes_last_and_one_word_of_it_can_be_taken(engine):
    engine.learn(f"{SENTENCE} {SENTENCE}")
    field = Field(engine, "Hello. I would like to b‸")
    assert field.offered[-1] == SENTENCE.removeprefix("I would like to ")
    field.logic.pick(field.offered[-1], one_word=True)
    assert field.text == "Hello. I would like to book "
    assert field.offered[-1].startswith("an appointment with")


def test_it_is_not_offered_into_the_middle_of_a_line(engine):
    engine.learn(f"{SENTENCE} {SENTENCE}")
    assert not any("week" in each.text for each in engine.suggest("I would like to ", "go."))


def test_a_typed_message_counts_with_or_without_its_mark(engine):
    for text in "see you at the usual place", "See you at the usual place! ":
        field = Field(engine)
        field.types(text)
        field.logic.learn_all()
        field.logic.end_message()
    assert kept(engine) == ["See you at the usual place!"]


@pytest.mark.parametrize(
    "text",
    [
        "My password for the bank is purple monkey dishwasher.",
        "Please call me on 07700 900123 this evening.",
        "Write to me at ann@example.org when you can.",
        "I did not recieve your letter this week.",
    ],
)
def test_none_is_kept_that_holds_what_is_never_learned(engine, text):
    engine.learn(f"{text}\n\n" * 3)
    assert not kept(engine)


def test_nor_a_private_or_a_pasted_one(engine):
    for is_private in (True, False) * 2:
        field = Field(engine)
        field.logic.set_private(is_private)
        (field.types if is_private else field.logic.paste)(SENTENCE[:-6])
        field.logic.set_private(False)
        field.types(SENTENCE[-6:])
        field.logic.end_message()
        assert "appointment" not in field.logic.document.earlier or not is_private
    assert not kept(engine)


@pytest.mark.parametrize(
    "removal",
    [
        lambda profile: profile.forget("physiotherapist"),
        lambda profile: profile.forget_sentence("with the physiotherapist next week."),
    ],
)
def test_forgetting_leaves_no_trace(engine, home, removal):
    engine.learn(f"{SENTENCE} {SENTENCE}")
    engine.profile.save()
    removal(engine.profile)
    engine.profile.save()
    assert not kept(engine)
    assert b"book an appointment with" not in (home / "profile.sqlite").read_bytes()


def test_a_blocked_word_or_tact_keeps_it_back(engine):
    engine.learn(f"{SENTENCE} They said that he was murdered there. " * 3)
    engine.profile.block("physiotherapist")
    for text in "I would like to ", "They said that ":
        assert not any(each.text.endswith(".") for each in engine.suggest(text))


def test_it_is_stored_exported_and_imported(engine, tmp_path):
    engine.learn(f"{SENTENCE} {SENTENCE}")
    engine.profile.save()
    (file := tmp_path / "export.txt").write_text(exported(engine.profile))
    with Engine() as again, Engine(personal=False) as other:
        import_file(other.profile, file)
        assert kept(again) == kept(other) == [SENTENCE]
