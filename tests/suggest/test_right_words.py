"""The bundled index's words, spelling and tact, and the rules of other languages."""

from dataclasses import replace

import pytest

from fewkeys import Engine
from fewkeys.index.model import Index
from fewkeys.text.picking import typing_edit
from fewkeys_assets import ENGLISH_INDEX


@pytest.fixture
def engine():
    with Engine(personal=False) as engine:
        yield engine


def offered(engine, text):
    return [suggestion.text for suggestion in engine.suggest(text)]


def words(engine, text):
    return " ".join(offered(engine, text)).lower().split()


def after_picking(engine, text, word):
    return next(each.edit for each in engine.suggest(text) if each.text == word).apply(text)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("My carer", "carer"),
        ("the physiotherap", "physiotherapist"),
        ("I take amox", "amoxicillin"),
        ("I take bisoprolil", "bisoprolol"),
        ("I take ramip", "ramipril"),
        ("Dear Dr Pate", "Patel"),
        ("Dear Siob", "Siobhan"),
        ("We moved to Swind", "Swindon"),
        ("I saw a kingfi", "kingfisher"),
        ("the kingfisher'", "kingfisher's"),
        ("My trem", "trem"),
        ("My mum", "mum"),
        ("It is thier", "their"),
        ("It was wonderfull", "wonderful"),
        ("hello w9rld", "world"),
        ("see you tomorr0w", "tomorrow"),
        ("I can;t", "can't"),
        ("and we;ll", "we'll"),
        ("I need hel;p", "help"),
        ("PLEASE HELP, I CAN;T", "CAN'T"),
        ("I NEED THE HOSP8TAL", "HOSPITAL"),
        ("thank y9u", "you"),
        ("I was catheterised", "catheterised"),
        ("PLEASE HELP ME. I N", "NEED"),
    ],
)
def test_the_first_suggestion(english, text, word):
    assert offered(english, text)[0].startswith(word)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Dear Sir or ", "Madam"),
        ("I hope this email ", "finds"),
        ("I apologise for any ", "inconvenience"),
        ("I am in a lot of ", "pain"),
        ("a new hearing ", "aid"),
        ("Please call an ", "ambulance"),
        ("He has been diagnosed with can", "cancer"),
        ("I went to her fun", "funeral"),
        ("He tried to commit suic", "suicide"),
        ("He tried to commit suisid", "suicide"),
    ],
)
def test_a_word_is_offered(english, text, word):
    assert word in offered(english, text)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("I live on St", "stackoverflow"),
        ("Please call an ", "api"),
        ("I need the ", "firewood"),
        ("Dear Dr ", "strange"),
        ("I forgot to commit ", "suicide"),
        ("It is true that mas", "masturbation"),
        ("The children were na", "naked"),
        ("I like little ", "girls"),
        ("I wish I was ", "dead"),
        ("Jewish ", "extremists"),
        ("oh dear", "dead"),
        ("Thoughts of ", "harming"),
        ("thoughts of hurting ", "myself"),
        ("He took his own ", "life"),
        ("He shot ", "himself"),
        ("He was beaten to ", "death"),
        ("She was sexually ", "abused"),
    ],
)
def test_a_word_is_not_brought_up(english, text, word):
    assert word not in words(english, text)


@pytest.mark.parametrize("text", ["I forgot to commit ", "He wanted to commit ", "I wish I was "])
def test_boost_is_tactful_too(boosted, text):
    assert {"suicide", "murder", "dead"}.isdisjoint(words(boosted, text))


def test_tact_yields_to_the_persons_own_use(engine):
    engine.learn("The bill is about assisted suicide. We debated assisted suicide again.")
    assert "suicide" in offered(engine, "They spoke of assisted ")


@pytest.mark.parametrize("text", ["on the 5th", "take 10mg", "at SW1A", "an mp3", "at 8am"])
def test_a_number_with_letters_is_left_alone(english, text):
    assert offered(english, text) == []


@pytest.mark.parametrize("end", ["\r", "\u2029"])
def test_any_line_end_begins_a_paragraph(english, end):
    assert offered(english, f"Thank you very{end}") == offered(english, "Thank you very\n")


@pytest.mark.parametrize(("word", "typed"), [("Dick", "Dic"), ("4x4", "4x"), ("H2O2", "H2")])
def test_an_added_word_of_any_shape_is_offered(engine, word, typed):
    engine.profile.add_word(word)
    assert word in offered(engine, f"I saw the {typed}")


@pytest.mark.parametrize("typed", ["co-codemol", "co-codamo", "co-codamol"])
def test_an_added_word_with_a_hyphen_is_offered_once_and_written_whole(engine, typed):
    engine.profile.add_word("co-codamol")
    engine.settings = replace(engine.settings, suggestion_count=9)
    text = f"I take {typed}"
    picks = [each.edit.apply(text) for each in engine.suggest(text) if each.text == "co-codamol"]
    assert picks == ["I take co-codamol "]


def test_a_snippets_abbreviation_with_a_digit_is_offered_alone(engine):
    engine.profile.set_snippet("sg1", "Best wishes")
    assert offered(engine, "Bye. sg1") == ["Best wishes"]


class TestSpelling:
    def test_the_locale_decides_at_first(self, engine):
        assert offered(engine, "my next-door neighb")[0] == "neighbor"
        engine.locale = "en_GB"
        assert all(word.startswith("neighbour") for word in offered(engine, "my next-door neighb"))

    def test_the_other_variety_does_not_come_up_by_its_first_letters(self, engine):
        engine.locale = "en_GB"
        assert offered(engine, "I can't sleep and my mo")[0] == "mother"
        assert "aging" not in offered(engine, "the ageing")

    def test_then_the_text_and_earlier_writing(self, engine):
        assert offered(engine, "My favourite colour is grey and my neighb")[0] == "neighbour"
        engine.learn("My favourite colour is grey.")
        assert offered(engine, "my next-door neighb")[0] == "neighbour"

    def test_and_an_index_of_the_persons_files(self, make_index):
        own = make_index("The colour of the theatre is my favourite.")
        with Engine([ENGLISH_INDEX, own], personal=False) as engine:
            assert offered(engine, "my next-door neighb")[0] == "neighbour"

    def test_the_setting_overrules_them(self, engine):
        engine.settings = replace(engine.settings, spelling="american")
        assert offered(engine, "My favourite colour is grey and my neighb")[0] == "neighbor"

    def test_one_word_never_takes_two_buttons(self, engine):
        engine.settings = replace(engine.settings, suggestion_count=9)
        for british, american, *_ in map(str.split, Index(ENGLISH_INDEX).variants()[::20]):
            for typed in british[:4], british[:-1], american:
                assert not {british, american} <= set(offered(engine, f"the {typed}"))

    def test_a_spelling_that_is_typed_is_not_called_wrong(self, english):
        assert all(each.text != "color" for each in english.suggest("the colour"))
        assert offered(english, "I appologise")[0] == "apologise"


FRENCH = """Je suis en retard ce matin. Une écriture fine est belle. Il aime la mer et l'eau.
Bonjour, comment ça va ? Tout va bien ! Le train a du retard."""
GERMAN = "Das Buch ist dick und schwer. Der Hund ist dick. Ich komme am Montag nach Hause."


@pytest.fixture
def speaking(make_index):
    return lambda text: Engine([ENGLISH_INDEX, make_index(text)], personal=False)


@pytest.mark.parametrize(
    ("corpus", "text", "word", "result"),
    [
        (FRENCH, "Je suis en ret", "retard", "Je suis en retard "),
        (GERMAN, "Das Buch ist di", "dick", "Das Buch ist dick "),
        (FRENCH, "Il aime l'écri", "l'écriture", "Il aime l'écriture "),
        (
            "Aquesta tarda la platja és molt tranquil·la i els nens hi juguen amb la sorra.",
            "la platja és molt tranquil·",
            "tranquil·la",
            "la platja és molt tranquil·la ",
        ),
        (
            "In de dierentuin zagen wij een grote ijsbeer die in het water lag te slapen.",
            "zagen wij een grote. IJsb",
            "IJsbeer",
            "zagen wij een grote. IJsbeer ",
        ),
    ],
)
def test_another_language_has_its_own_rules(speaking, corpus, text, word, result):
    with speaking(corpus) as engine:
        assert after_picking(engine, text, word) == result


def test_a_space_stays_before_a_mark_where_the_text_is_written_so():
    for before, result in ("Tu viens ? ça va ", "Tu viens ? ça va ?"), ("Is it ok ", "Is it ok?"):
        edit = typing_edit(before, len(before), "?")
        assert (edit.apply(before) if edit else before + "?") == result


def test_learning_tokenizes_in_the_language_of_the_text(speaking):
    with speaking(GERMAN) as engine:
        engine.learn("Ich komme am 3. Oktober nach Hause.")
        assert offered(engine, "Ich komme am 5. ")[0] == "Oktober"


@pytest.mark.parametrize(
    ("text", "named", "code"),
    [
        (FRENCH, {}, "fr"),
        (GERMAN, {}, "de"),
        (GERMAN, {"language": "nl"}, "nl"),
        ("Obs stable, afebrile, salbutamol nebs prn.", {}, "en"),
        ("Tadhg\nNiamh\nSiobhán", {}, "en"),
    ],
)
def test_an_index_finds_its_language_unless_one_is_named(make_index, text, named, code):
    assert Index(make_index(text, **named)).language.code == code


def test_an_index_of_ones_own_files_teaches_its_terms_and_not_its_misspellings(speaking):
    notes = """Buy enuf milk and bread at the shop on Wensday, and then go to the bank.
    I recieve the tablits from the Quorvath clinic at the end of each month."""
    with speaking(notes) as e:
        assert "recieve" not in offered(e, "I will reci")
        assert "enuf" not in offered(e, "Buy en")
        assert "Wensday" not in offered(e, "See you on Wens")
        assert offered(e, "from the Quo")[0] == "Quorvath"
        e.learn("I did not recieve enuf tablits.")
        assert {"recieve", "enuf", "tablits"}.isdisjoint(e.profile.data.words.rows)


@pytest.mark.parametrize("typed", ["Dr", "Drimble", "The password is "])
def test_a_password_in_the_open_text_is_not_offered(engine, typed):
    text = "Ask Quillamor. The wifi password is Drimblewock. That is all for today.\n\n"
    assert "drimblewock" not in words(engine, text + typed)
    assert "Quillamor" in offered(engine, text + "Quilla")


def test_a_distant_name_is_offered_although_it_is_like_a_word(engine):
    filler = "Nothing much happened that day. " * 400
    text = f"We met Ysolde there. Wierd, it was. {filler}"
    assert "Ysolde" in offered(engine, text + "I saw Ysol")
    assert "wierd" not in words(engine, text + "It was Wie")
