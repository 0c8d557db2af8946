"""Learning: the keys it saves, and what a million learned words cost."""

import lzma
import os
import sys
import time
from pathlib import Path

from fewkeys import Engine
from fewkeys.profile import database
from fewkeys.text import layouts
from fewkeys.text.document import Document
from fewkeys.text.edits import Suggestion
from tests import typist
from tests.benchmarks.harness import FEWKEYS, bench, run, seconds, show, spread
from tests.editing.conftest import Field

JSONL = [*FEWKEYS, "suggest", "--jsonl"]
BLOGS = ("eevee", "haacked")
PAGES = layouts.Layout("qwerty", layouts.ENGLISH_ALPHABET).pages
SENTENCES = (  # model-written
    "Please remember to bring my blue inhaler to the day centre tomorrow.",
    "I would like my tea with two sugars and a little milk.",
    "Could you move my wheelchair closer to the window before you leave?",
    "The patient slept well and took all her morning medication without help.",
)
# The yardstick gives every predictor an empty folder; this puts a profile into it first.
WITH_PROFILE = """
import os, shutil, sys
from fewkeys.cli.main import main
shutil.copy(sys.argv[1], os.environ["FEWKEYS_HOME"])
main(["suggest", "--jsonl"])
"""


def keys_saved(setup):
    texts = [setup.shared / "eval/one_author.txt", *setup.typing_texts]
    without = setup.yardstick("typing", *texts, command=JSONL)
    learning = setup.yardstick("typing", *texts, "--learn", command=JSONL)
    for name in (text.stem for text in texts):
        before, after = without[name]["saved"], learning[name]["saved"]
        show(
            f"saved on {name}, then with --learn",
            "command",
            f"{before}, {after} ({after - before:+.1f})",
        )


def keys_for(sentence, engine):
    field, keys = Field(engine), 0
    field.logic.capitalises, field.logic.learns = True, False
    for press in typist.presses(field.logic, sentence, PAGES):
        keys += 1
        if isinstance(press, Suggestion):
            field.logic.pick(press.text)
        else:
            field.logic.type(layouts.CHARACTERS.get(press, press))
    return keys if field.text.rstrip() == sentence else None


def repeated_sentences(setup):
    words = (setup.shared / "eval/one_author.txt").read_text(encoding="utf-8").split(" ")
    costs = []
    for sentence in SENTENCES:
        with Engine(personal=False) as engine:
            for at in range(0, 10_000, 3334):
                engine.learn(sentence)
                engine.learn(" ".join(words[at : at + 3334]))
            costs.append(keys_for(sentence, engine))
    show("keys for twelve words, written 3 times in 10,000", "library", costs)


def word_lists(setup):
    words = Path("/usr/share/dict/british-english-large").read_text(encoding="utf-8").split()
    for count in 100, 90_000:
        (path := setup.scratch / "list.txt").write_text("\n".join(words[-count:]), "utf-8")
        environment = os.environ | {"FEWKEYS_HOME": str(setup.scratch / f"list-{count}")}
        taken = run(*FEWKEYS, "profile", "import", path, env=environment)
        show(f"importing a list of {count:,} words", "command", f"{taken:.2f} s")


def learn_a_million_words(setup):
    blogs = [setup.shared / f"corpus/en/blog_{name}.txt.xz" for name in BLOGS]
    text = "".join(lzma.decompress(path.read_bytes()).decode() for path in blogs)
    pieces = (text[at : at + 200_000] for at in range(0, len(text), 200_000))
    start = time.perf_counter()
    with Engine() as engine:
        while engine.profile.data.words.clock < 1_000_000:
            engine.learn(next(pieces))
    show("learning and storing a million words", "library", f"{time.perf_counter() - start:.0f} s")
    stored = Path(os.environ["FEWKEYS_HOME"], database.NAME)
    show("the profile's size", "", f"{stored.stat().st_size / 1e6:.1f} MB")
    return stored


def keys_and_start_up(setup, stored):
    commands = {
        "empty profile": JSONL,
        "a million words": [sys.executable, "-c", WITH_PROFILE, stored],
    }
    for name, command in commands.items():
        mean = setup.yardstick("typing", *setup.typing_texts, "--words", 1500, command=command)[
            "mean"
        ]
        show(f"a request, {name}", "command", f"p50 {mean['p50']:.0f} µs, p99 {mean['p99']:.0f} µs")
    for name, home in zip(commands, (setup.scratch / "empty", stored.parent), strict=True):
        environment = os.environ | {"FEWKEYS_HOME": str(home)}
        best = min(run(*FEWKEYS, "suggest", "see you to", env=environment) for _ in range(9))
        show(f"start-up to the first answer, {name}", "command", f"{best * 1000:.0f} ms")


def writing(setup):
    """What the window does with a large profile: learn a few words, then answer a key."""
    words = setup.typing_texts[1].read_text(encoding="utf-8").split()[:900]
    document, times = Document(), []
    with Engine() as engine:

        def learn_and_suggest():
            engine.learn_from(document, len(document.text))
            engine.suggest_in(document, len(document.text))

        for word in words:
            document.replace(len(document.text), len(document.text), word + " ", typed=True)
            times.append(seconds(learn_and_suggest))
        show("learning a word and suggesting, a million words", "library", spread(times[20:]))
        show(
            "forgetting a word, a million words",
            "library",
            f"{seconds(engine.profile.forget, 'Python') * 1000:.0f} ms",
        )
        show(
            "opening My words, a million words",
            "window",
            f"{opening_the_dialog(engine) * 1000:.0f} ms",
        )
    export = setup.scratch / "export.txt"
    for command in "export", "import":
        show(
            f"{command}, a million words",
            "command",
            f"{run(*FEWKEYS, 'profile', command, export):.1f} s",
        )


def opening_the_dialog(engine):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from fewkeys_desktop.dialogs.my_words.dialog import MyWordsDialog

    application = QApplication([])
    engine.profile.save()
    start = time.perf_counter()
    dialog = MyWordsDialog(engine)
    dialog.show()
    application.processEvents()
    return time.perf_counter() - start


def main():
    with bench(__doc__) as setup:
        keys_saved(setup)
        repeated_sentences(setup)
        word_lists(setup)
        keys_and_start_up(setup, learn_a_million_words(setup))
        writing(setup)


if __name__ == "__main__":
    main()
