"""Addresses of the Wayback Machine."""

import re
from typing import NamedTuple
from urllib.parse import urldefrag, urljoin, urlsplit

from chapsum.dataset_builder.collect import ARCHIVE

_CAPTURE = re.compile(
    r"(?P<base>https?://.+?)/web/(?P<time>\d+)(?:[a-z]{2}_)?/(?P<scheme>https?):/+(?P<rest>.+)"
)


class Address(NamedTuple):
    """A page's own address and, if it is archived, the archive and the time of the capture."""

    original: str
    archive: str = ""
    time: str = ""

    @classmethod
    def read(cls, url: str) -> "Address":
        """Take an address apart. The lists write some with one slash after the scheme."""
        url = urldefrag(url).url
        capture = _CAPTURE.fullmatch(url)
        return (
            cls(f"{capture['scheme']}://{capture['rest']}", capture["base"], capture["time"])
            if capture
            else cls(url)
        )

    def url(self, mirror: str = ARCHIVE, raw: bool = False) -> str:
        """Where the page is. `raw` asks for the captured bytes, without toolbar or rewritten links."""
        if not self.archive:
            return self.original
        archive = (
            mirror.rstrip("/")
            if urlsplit(self.archive).hostname == urlsplit(ARCHIVE).hostname
            else self.archive
        )
        return f"{archive}/web/{self.time}{'id_' * raw}/{self.original}"

    def follow(self, href: str) -> "Address | None":
        """The capture, near this time, of a linked page; None if that is on another site."""
        try:
            target = Address.read(urljoin(self.original, href)).original
            same_site = urlsplit(target).hostname == urlsplit(self.original).hostname
        except ValueError:
            return None
        return self._replace(original=target) if same_site else None
