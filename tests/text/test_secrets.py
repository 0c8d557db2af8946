import pytest

from fewkeys.text.secrets import without_secrets

BEFORE, AFTER = "We met at the gate.", "It rained all day long."


@pytest.mark.parametrize(
    "label",
    [
        *["password", "PASSWORDS", "pasword", "passwrod", "paswerd", "passwrd", "p@ssw0rd", "pwd"],
        *["pass word", "pass-word", "p/w", "passcode", "pass frase", "pascode", "Passwort"],
        *["PIN", "pin number", "P.I.N.", "access code", "acess coad", "door code", "key safe"],
        *["safe word", "codeword"],
        *["recovery phrase", "recovry frase", "seed words", "memorable word", "memrable wurd"],
        *["security answer", "secuirty anser", "mother's maiden name", "API key", "wifi-password"],
    ],
)
def test_a_label_takes_its_sentence_and_the_next(label):
    text = f"{BEFORE} Marmalade will be the {label} then. Or else turnip. {AFTER}"
    assert without_secrets(text) == f"{BEFORE} […] {AFTER}"


@pytest.mark.parametrize(
    "secret",
    [
        "wifi: marmalade",
        "Wi-Fi : marmalade",
        "login: anna / marmalade",
        "user=anna pass=marmalade",
        "My recovery phrase:\n1. apple\n2. marmalade\n3. turnip",
        "My recovery phrase:\n\n1. apple\n2. marmalade\n3. turnip",
        "Here is the recovery phrase. Keep it safe.\napple pear\nplum fig\nlime yam",
        "Passwords:\nThe one for the bank is a fruit.\nThe other one is just marmalade.\nturnip",
        "What is the password?\n\nmarmalade",
        "Marmalade! is my password, e.g. for the bank, Dr. Patel. Or turnip.",
    ],
)
def test_the_lines_that_a_label_introduces_go_with_it(secret):
    left = without_secrets(f"{BEFORE}\n{secret}\n\n{AFTER}\n\n{BEFORE}")
    assert left in (f"{BEFORE}\n[…]\n\n{AFTER}\n\n{BEFORE}", f"{BEFORE}\n[…]\n\n{BEFORE}")


def test_prose_after_the_next_sentence_is_kept():
    text = f"I changed my password.\nIt was easy.\n{AFTER}"
    assert without_secrets(text) == f"[…]\n{AFTER}"


@pytest.mark.parametrize(
    "secret",
    ["xKqPzLmWv", "Tr0ub4dor&3", "blue$Falcon", "Falcon2024", "correct-horse-battery-staple"],
)
def test_a_password_with_no_label_goes_alone(secret):
    assert without_secrets(f"Use {secret} there") == "Use […] there"


def test_glued_words_are_a_password_only_alone_on_a_line():
    assert without_secrets("Hello\nPurpleWalrusTeapot\nBye") == "Hello\n[…]\nBye"
    assert without_secrets("4111 1111 1111 1111 is the card") == "[…] is the card"


@pytest.mark.parametrize(
    "text",
    [
        "Ask about JavaScriptCore, my passport, the postcode and a crossword.",
        "Love from\nMacDonald",
        "The wifi is slow. He makes code. The key is under the mat. I passed the security guard.",
        "See https://example.org/reset?pin=1&a=Bc2 or anna2B@example.org, ref AB123456C, at 10:30.",
        "My mother-in-law's up-to-the-minute R&D on Covid-19 and the iPhone. Pins and needles.",
        "Angstschweiß",
    ],
)
def test_ordinary_writing_is_left_whole(text):
    assert without_secrets(text) == text


def test_a_sentence_is_followed_back_over_a_wrapped_line():
    kept = without_secrets("It rained. I chose zorvax as my new\npassword today.")
    assert kept == "It rained. […]"


@pytest.mark.parametrize(
    "text",
    [
        "The code to get in is 8815.",
        "The kee safe is 8815.",
        "The burglar alarm is 8815.",
        "I chose a pin and it is 8815.",
        "You can log in as anna with marmalade.",
        "My login is anna and then marmalade.",
    ],
)
def test_a_secret_in_plain_words_is_left_out(text):
    assert not {"8815.", "marmalade."} & set(without_secrets(text).split())


@pytest.mark.parametrize(
    "text",
    [
        "She has a pin in her hip. She cannot climb stairs.",
        "Please pin the rota on the fridge.",
        "The new door cost £1200.",
    ],
)
def test_other_pins_and_numbers_stay(text):
    assert without_secrets(text) == text


@pytest.mark.parametrize("label", ["password ", "PIN\n", "login: x. "])
def test_a_text_of_nothing_but_labels_is_left_out_whole(label):
    assert without_secrets(label * 2000 + "zorvax", "").strip() == ""
