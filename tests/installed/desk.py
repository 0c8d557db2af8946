import subprocess


class Desk:
    """A person at a screen, with the window open on a note."""

    def __init__(self, person):
        self.person = person
        self.note = person.write("note.txt", "")

    def open(self):
        self.program = self.person.start("fewkeys-desktop", self.note)
        self.wait_for("note.txt")

    def press(self, *keys):
        self._xdotool("key", *keys)

    def type(self, text):
        self._xdotool("type", text)

    def wait_for(self, title):
        def is_in_front():
            assert self.program.poll() is None, "the program has ended"
            return title in self._xdotool("getactivewindow", "getwindowname")

        self.person.wait_until(f"{title} is in front", is_in_front)

    def saved_text(self):
        """Saving replaces the file."""
        before = self.note.stat().st_ino
        self.press("ctrl+s")
        self.person.wait_until("it is saved", lambda: self.note.stat().st_ino != before)
        return self.note.read_text("utf-8")

    def text_after_picking(self, text):
        self.press("ctrl+a", "BackSpace")
        self.type(text)
        self.press("F1")
        return self.saved_text()

    def add_source(self, name):
        self.press("alt+w", "s")
        self.wait_for("Sources")
        self.press("alt+a")
        self.wait_for("Add files")
        self.type(name)
        self.press("Return")
        self.wait_for("Sources")
        self.press("Escape")
        self.wait_for("note.txt")

    def quit(self):
        self.press("ctrl+q")
        assert self.program.wait(60) == 0

    def _xdotool(self, *arguments):
        line, environment = ["xdotool", *arguments], self.person.environment
        return subprocess.run(line, env=environment, capture_output=True, text=True).stdout
