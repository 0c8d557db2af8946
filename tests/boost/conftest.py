import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from fewkeys.boost import store
from fewkeys.storage import folders


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache in place of the user's."""
    monkeypatch.setattr(folders, "cache", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def published(tmp_path, monkeypatch, cache):
    """A folder with a miniature of the published files, which are pinned in their place."""
    ones = np.full(64 * 8192, 0x3F80, "<u2").tobytes()
    entry = {"dtype": "BF16", "shape": [8192, 64], "data_offsets": [0, len(ones)]}
    table = json.dumps({"model.embed_tokens.weight": entry}).encode()
    tokenizer = {"model": {"vocab": {"a": 0, "b": 1, "ab": 2}, "merges": ["a b"]}}
    contents = {
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "model.safetensors": len(table).to_bytes(8, "little") + table + ones,
    }
    (folder := tmp_path / "modèle & co").mkdir()
    pins = []
    for name, data in contents.items():
        (folder / name).write_bytes(data)
        pins.append(store.Published(name, len(data), hashlib.sha256(data).hexdigest()))
    monkeypatch.setattr(store, "FILES", tuple(pins))
    return folder


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requests.append(self.path)
        data = (hub.folder / self.path.rpartition("/")[2]).read_bytes()
        fault = hub.fault if self.path.endswith("safetensors") else None
        if fault == "refuses" or (fault == "knows only main" and "/main/" not in self.path):
            self.send_error(503 if fault == "refuses" else 404)
            return
        if fault == "is busy once":
            hub.fault = None
            self.send_response(429)
            self.send_header("Retry-After", "1")
            self.end_headers()
            return
        data = {"alters": data[:-1] + b"!", "signs in": b"<h1>Guest Wi-Fi</h1>"}.get(fault, data)
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) * (fault != "cannot resume")
        hub.starts.append(start)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(data) - start))
        self.end_headers()
        ends = {"breaks off": 1000, "stalls": 1000, "keeps dropping": start + 400_000}
        self.wfile.write(data[start : ends.get(fault)])
        if fault == "stalls":
            hub.released.wait(10)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(published, monkeypatch):
    """Hugging Face, on loopback. Set its `fault`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder, server.fault, server.requests = published, None, []
        server.starts = []
        server.released = threading.Event()
        server.handle_error = lambda *_: None  # a cancelled download hangs up
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()
