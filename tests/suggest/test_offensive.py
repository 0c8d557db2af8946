import pytest

from fewkeys.suggest.offensive import is_offensive, is_offensive_phrase


@pytest.mark.parametrize(
    "words",
    [
        pytest.param("fuck Fuck FUCK fück", id="any case or accent"),
        pytest.param("fucking bitches shagged wanker pussies asses crapping", id="inflections"),
        pytest.param("motherfucker bullshit dumbass sonofabitch", id="compounds"),
        pytest.param("bastard's fuckin' ass’s", id="apostrophes"),
        pytest.param("fuuuuck daaaamn asssss", id="stretched"),
        pytest.param("nigger faggots retard kikes tranny", id="slurs"),
    ],
)
def test_offensive_words_are_caught(words):
    assert [word for word in words.split() if not is_offensive(word)] == []


@pytest.mark.parametrize(
    "words",
    [
        pytest.param("assist class cocktail Dickens Scunthorpe title shitake", id="look-alikes"),
        pytest.param("snigger spicy spiced Japan raccoon scrap Shiite cumin", id="more of them"),
        pytest.param("penis vagina breast anus nipple rectum semen testicle", id="the body"),
        pytest.param("sex period spastic rape abuse suicide pee poo condom", id="health"),
        pytest.param("gay lesbian queer trans Black Jew Muslim disabled autistic", id="identity"),
    ],
)
def test_ordinary_words_are_not(words):
    assert [word for word in words.split() if is_offensive(word)] == []


@pytest.mark.parametrize(
    ("phrase", "offensive"),
    [
        ("what the fuck", True),
        ("a Blow Job", True),
        ("two blow jobs today", True),
        ("blow the job", False),
        ("let me know", False),
        ("", False),
    ],
)
def test_a_phrase_is_offensive_by_one_word_or_by_several_together(phrase, offensive):
    assert is_offensive_phrase(phrase.split()) == offensive
