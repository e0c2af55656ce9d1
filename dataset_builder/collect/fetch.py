"""Polite HTTP: a rate limit, retries as the server asks, and a cache that survives a kill."""

import hashlib
import json
import time
from pathlib import Path
from typing import Any, NamedTuple

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import MaxRetryError
from urllib3.util import Retry

from chapsum.errors import InputError
from chapsum.io import formats
from chapsum.io.files import OVER_THE_LIMIT, SIZE_LIMIT
from chapsum.io.output import open_output
from chapsum.version import __version__

# The Wayback Machine sets this on what it archived, errors too; asking again gives the same.
_ARCHIVED = "Memento-Datetime"
_WAIT_AFTER_429 = 60
_MOST_UNANSWERED = 5


class FetchError(Exception):
    """One address could not be fetched; the others may be."""


class Fetched(NamedTuple):
    """A body, and its address after redirects."""

    url: str
    data: bytes


class _Patience(Retry):
    def increment(
        self, method: Any = None, url: Any = None, response: Any = None, *args: Any, **kwargs: Any
    ) -> Any:
        if response and _ARCHIVED in response.headers:
            raise MaxRetryError(kwargs["_pool"], url)
        return super().increment(method, url, response, *args, **kwargs)

    def get_retry_after(self, response: Any) -> float | None:
        asked = super().get_retry_after(response)
        return _WAIT_AFTER_429 if asked is None and response.status == 429 else asked

    def get_backoff_time(self) -> float:
        # urllib3 would make the first retry at once.
        return max(self.backoff_factor, super().get_backoff_time())


class _Throttle(HTTPAdapter):
    """Spaces out requests, those of redirects too."""

    def __init__(self, interval: float) -> None:
        statuses = (429, 500, 502, 503, 504)
        super().__init__(
            max_retries=_Patience(
                4, status_forcelist=statuses, backoff_factor=interval, raise_on_status=False
            )
        )
        self._interval, self._next = interval, 0.0

    def send(self, *args: Any, **kwargs: Any) -> requests.Response:
        time.sleep(max(0, self._next - time.monotonic()))
        try:
            return super().send(*args, **kwargs)
        finally:
            self._next = time.monotonic() + self._interval


class Fetcher:
    """Fetches each address once. Failures are not cached, so the next run tries them again."""

    def __init__(self, cache: Path, per_minute: float) -> None:
        self._cache = cache
        self._unanswered = 0
        self._session = requests.Session()
        self._session.headers["User-Agent"] = f"chapsum/{__version__} (research corpus builder)"
        throttle = _Throttle(60 / per_minute)
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, throttle)

    def get(self, url: str) -> Fetched:
        """The body at an address. A server that has stopped answering ends the run with `InputError`."""
        path = self._cache / hashlib.sha256(url.encode()).hexdigest()
        if cached := _read_entry(path):
            return cached
        fetched = self._download(url)
        with open_output(path) as stream:
            header = {"format": formats.FETCHED_PAGE.version, "url": fetched.url, "size": len(fetched.data)}
            stream.buffer.write(json.dumps(header).encode() + b"\n" + fetched.data)
        return fetched

    def _download(self, url: str) -> Fetched:
        try:
            with self._session.get(url, timeout=60, stream=True) as response:
                self._unanswered = 0
                if response.status_code == 429 and _ARCHIVED not in response.headers:
                    raise InputError(
                        f"{url}: still too many requests; run the command later, with a lower --rate"
                    )
                if response.status_code != 200:
                    raise FetchError(
                        f"HTTP {response.status_code}" + ", as archived" * (_ARCHIVED in response.headers)
                    )
                data = bytearray()
                for chunk in response.iter_content(1 << 16):
                    data += chunk
                    if len(data) > SIZE_LIMIT:
                        raise FetchError(OVER_THE_LIMIT)
                return Fetched(response.url, bytes(data))
        except (requests.ConnectionError, requests.Timeout):
            self._unanswered += 1
            if self._unanswered >= _MOST_UNANSWERED:
                raise InputError(
                    f"{url}: the server has stopped answering; run the command again to resume"
                ) from None
            raise FetchError("no answer") from None
        except requests.RequestException as error:
            raise FetchError(str(error)) from None


def _read_entry(path: Path) -> Fetched | None:
    """A cached body; None if there is none, or a damaged one."""
    try:
        line, _, data = path.read_bytes().partition(b"\n")
        header = formats.FETCHED_PAGE.upgrade(json.loads(line), path)
        return Fetched(header["url"], data) if len(data) == header["size"] else None
    except formats.NewerFormatError:
        raise
    except (OSError, ValueError, KeyError):
        return None
