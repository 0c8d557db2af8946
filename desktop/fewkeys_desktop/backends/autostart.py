"""Starting Everywhere at log-in. The system's own entry is the only record of that choice."""

import re
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

from fewkeys.errors import FewkeysError, reason

_RUN_KEY, _NAME = r"Software\Microsoft\Windows\CurrentVersion\Run", "Fewkeys"
_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Fewkeys Everywhere
Comment=Word suggestions in other programs
Icon=fewkeys
Exec={}
"""


def command() -> list[str]:
    """It runs this Fewkeys, with Everywhere and no editor."""
    if getattr(sys, "frozen", False):
        return [sys.executable, "--everywhere"]
    python = Path(sys.executable)
    if sys.platform == "win32":
        python = python.with_name("pythonw.exe")  # it opens no console
    return [str(python), "-m", "fewkeys_desktop.main", "--everywhere"]


def is_on() -> bool:
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            return bool(winreg.QueryValueEx(key, _NAME))
        return False
    return _entry().exists()


def switch(on: bool) -> None:
    try:
        if sys.platform == "win32":
            import subprocess
            import winreg

            with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
                if on:
                    line = subprocess.list2cmdline(command())
                    winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, line)
                elif is_on():
                    winreg.DeleteValue(key, _NAME)
        elif on:
            _entry().parent.mkdir(parents=True, exist_ok=True)
            _entry().write_text(_ENTRY.format(" ".join(map(_quoted, command()))), "utf-8")
        else:
            with suppress(FileNotFoundError):
                _entry().unlink()
    except OSError as error:
        raise FewkeysError(f"cannot change what starts at log-in ({reason(error)})") from error


def _entry() -> Path:
    return platformdirs.user_config_path() / "autostart" / "org.fewkeys.Fewkeys.desktop"


def _quoted(argument: str) -> str:
    """A desktop entry is unescaped twice: as a string, and then as a command."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("\\", "\\\\").replace("%", "%%")
    return f'"{escaped}"'
