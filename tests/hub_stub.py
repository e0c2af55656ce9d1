"""A Hub on the loopback interface for the real client. It takes pushes and serves them back.

with serve_hub(tmp_path) as hub:          # the libraries of this process now talk to it
    run("push", folder, "me/model")
    hub.repos["model", "me/model"].files  # {path: bytes}
    subprocess.run(..., env=os.environ)   # and so do new processes
"""

import base64
import hashlib
import json
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
import yaml

TOKEN = "hf_loopback"
LARGE_FILES = (".parquet", ".safetensors", ".png")
REPO = r"(?P<repo_id>[^/]+/[^/]+)"


@dataclass
class Repo:
    private: bool = False
    sdk: str | None = None
    files: dict = field(default_factory=dict)

    @property
    def sha(self):
        return hashlib.sha1(repr(sorted((p, oid(d)) for p, d in self.files.items())).encode()).hexdigest()

    def entries(self):
        folders = {"/".join(p.split("/")[:n]) for p in self.files for n in range(1, p.count("/") + 1)}
        return [{"type": "directory", "path": p, "oid": "0" * 40, "size": 0} for p in sorted(folders)] + [
            {"type": "file", "path": p, "oid": oid(d), "size": len(d)} for p, d in sorted(self.files.items())
        ]


def oid(data):
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data)).hexdigest()


class Hub(ThreadingHTTPServer):
    """`repos` is keyed by (kind, id); `received` holds the body of every request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos, self.blobs, self.received = {}, {}, []


class Handler(BaseHTTPRequestHandler):
    routes = (
        ("create", r"/api/repos/create"),
        ("accept", r"/api/validate-yaml"),
        ("preupload", rf"/api/(?P<kind>\w+)s/{REPO}/preupload/[^/]+"),
        ("commit", rf"/api/(?P<kind>\w+)s/{REPO}/commit/[^/]+"),
        ("tree", rf"/api/(?P<kind>\w+)s/{REPO}/tree/[^/]+/?(?P<path>.*)"),
        ("paths", rf"/api/(?P<kind>\w+)s/{REPO}/paths-info/[^/]+"),
        ("info", rf"/api/(?P<kind>\w+)s/{REPO}(?:/revision/[^/]+)?"),
        ("batch", rf"/(?:(?P<kind>dataset|space)s/)?{REPO}\.git/info/lfs/objects/batch"),
        ("resolve", rf"/(?:(?P<kind>dataset|space)s/)?{REPO}/resolve/[^/]+/(?P<path>.+)"),
        ("store", r"/blobs/(?P<path>\w+)"),
    )

    def route(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.received.append(self.body)
        self.address = urlsplit(self.path)
        signed_in = self.headers.get("Authorization") == f"Bearer {TOKEN}"
        for name, pattern in self.routes:
            if not (match := re.fullmatch(pattern, unquote(self.address.path))):
                continue
            if name in ("create", "preupload", "commit", "batch") and not signed_in:
                return self.reply({"error": "Invalid username or password."}, 401)
            self.found = match.groupdict()
            if "repo_id" in self.found:
                self.repo = self.server.repos.get((self.found["kind"] or "model", self.found["repo_id"]))
                if self.repo is None or (self.repo.private and not signed_in):
                    return self.missing("RepoNotFound")
            return getattr(self, name)()
        return self.missing("EntryNotFound")

    do_GET = do_HEAD = do_POST = do_PUT = route

    def reply(self, body, status=200, headers=()):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(data),
            **dict(headers),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else data)

    def missing(self, code):
        self.reply({"error": code}, 404, {"X-Error-Code": code})

    def log_message(self, *_):
        pass

    def accept(self):
        self.reply({})

    def create(self):
        asked = json.loads(self.body)
        kind, name = asked.get("type") or "model", f"{asked.get('organization') or 'me'}/{asked['name']}"
        exists = (kind, name) in self.server.repos
        private = bool(asked.get("private")) or asked.get("visibility") == "private"
        self.server.repos.setdefault((kind, name), Repo(private, asked.get("sdk")))
        prefix = "" if kind == "model" else f"{kind}s/"
        self.reply({"url": f"{self.server.url}/{prefix}{name}"}, 409 if exists else 200)

    def preupload(self):
        paths = [file["path"] for file in json.loads(self.body)["files"]]
        modes = {path: "lfs" if path.endswith(LARGE_FILES) else "regular" for path in paths}
        self.reply({"files": [{"path": p, "uploadMode": m, "shouldIgnore": False} for p, m in modes.items()]})

    def batch(self):
        objects = json.loads(self.body)["objects"]
        for item in objects:
            item["actions"] = {"upload": {"href": f"{self.server.url}/blobs/{item['oid']}"}}
        self.reply({"transfer": "basic", "objects": objects})

    def store(self):
        self.server.blobs[hashlib.sha256(self.body).hexdigest()] = self.body
        self.reply({})

    def commit(self):
        for line in map(json.loads, self.body.splitlines()):
            value = line["value"]
            if line["key"] == "file":
                self.repo.files[value["path"]] = base64.b64decode(value["content"])
            elif line["key"] == "lfsFile":
                self.repo.files[value["path"]] = self.server.blobs[value["oid"]]
            elif line["key"] == "deletedFile":
                del self.repo.files[value["path"]]
        url = f"{self.server.url}/{self.found['repo_id']}/commit/{self.repo.sha}"
        self.reply({"commitOid": self.repo.sha, "commitUrl": url})

    def info(self):
        header = re.match(r"---\n(.*?)\n---", self.repo.files.get("README.md", b"").decode(), re.DOTALL)
        self.reply(
            {
                "id": self.found["repo_id"],
                "sha": self.repo.sha,
                "private": self.repo.private,
                "siblings": [{"rfilename": path} for path in self.repo.files],
                "cardData": header and yaml.safe_load(header[1]),
            }
        )

    def tree(self):
        prefix = f"{self.found['path']}/".lstrip("/")
        entries = [entry for entry in self.repo.entries() if entry["path"].startswith(prefix)]
        if prefix and not entries:
            return self.missing("EntryNotFound")
        recursive = "recursive=true" in self.address.query.lower()
        return self.reply([e for e in entries if recursive or "/" not in e["path"].removeprefix(prefix)])

    def paths(self):
        asked = json.loads(self.body) if self.body.startswith(b"{") else parse_qs(self.body.decode())
        self.reply([entry for entry in self.repo.entries() if entry["path"] in asked["paths"]])

    def resolve(self):
        data = self.repo.files.get(self.found["path"])
        if data is None:
            return self.missing("EntryNotFound")
        headers = {"X-Repo-Commit": self.repo.sha, "ETag": f'"{oid(data)}"'}
        if wanted := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", "")):
            return self.reply(data[int(wanted[1]) : int(wanted[2] or len(data)) + 1], 206, headers)
        return self.reply(data, 200, headers)


@contextmanager
def serve_hub(home):
    """Serve an empty Hub, signed in, with the client's caches under the folder `home`."""
    from datasets import config
    from huggingface_hub import constants, hf_api

    with Hub() as hub, pytest.MonkeyPatch.context() as patch:
        settings = {
            "HF_HUB_CACHE": str(home / "hub"),
            "HF_HUB_DISABLE_XET": True,
            "HF_HUB_DISABLE_TELEMETRY": True,
        }
        for name, value in (settings | {"HF_HUB_OFFLINE": False}).items():
            patch.setattr(constants, name, value)
            patch.setenv(name, str(value))
        patch.setenv("HF_ENDPOINT", hub.url)
        patch.setenv("HF_TOKEN", TOKEN)
        # The libraries read their environment once, when they are imported.
        patch.setattr(constants, "ENDPOINT", hub.url)
        patch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", hub.url + "/{repo_id}/resolve/{revision}/{filename}"
        )
        patch.setattr(hf_api.api, "endpoint", hub.url)
        # `load_dataset` would count each download at another host.
        patch.setenv("HF_UPDATE_DOWNLOAD_COUNTS", "0")
        patch.setenv("HF_DATASETS_CACHE", str(home / "datasets"))
        patch.setattr(config, "HF_ENDPOINT", hub.url)
        patch.setattr(config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
        patch.setattr(config, "HF_DATASETS_CACHE", home / "datasets")
        # It would also ask the data set viewer's host; a new process still would.
        patch.setattr(config, "USE_PARQUET_EXPORT", False)
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()
