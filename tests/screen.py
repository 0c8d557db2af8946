"""A real X server, for the trials and benchmarks that watch a program from outside."""

import subprocess
from contextlib import contextmanager


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_screen(size, *options):
    """Start Xvfb on a free display, and give the value for DISPLAY."""
    command = "Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{size}x24", *options
    with running(*command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{int(server.stdout.readline())}"
