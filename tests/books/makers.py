"""Small books in every format, and ways to look at what was read."""

import io
import warnings
import zipfile

from chapsum.books import parse_book

CONTAINER = '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>'
PAGE = (
    '<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">'
    "<head><title/></head>{}</html>"
)


def prose(name, sentences=20):
    return " ".join([f"At dusk {name} rowed to the café and waited for the well-worn ferry."] * sentences)


A, B, C, D = (prose(name) for name in ("Ada", "Ben", "Cora", "Dan"))
MORE_OF_A = prose("Ada", 19)
ABOUT = "I wrote this novel in one winter, and my editor made it a better book. Ada is nobody I know."


def archive(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        for path in sorted(members):
            if members[path] is not None:
                file.writestr(zipfile.ZipInfo(path), members[path], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _nav_list(entries):
    items = (
        "<li>{}{}</li>".format(
            f'<a href="{href}">{label}</a>' if href else f"<span>{label}</span>",
            _nav_list(inner) if inner else "",
        )
        for label, href, *inner in entries
    )
    return f"<ol>{''.join(items)}</ol>"


def _nav_points(entries):
    return "".join(
        f'<navPoint><navLabel><text>{label}</text></navLabel><content src="{href}"/>'
        f"{_nav_points(inner)}</navPoint>"
        for label, href, *inner in entries
    )


def epub(bodies, toc=(), *, version=3, landmarks=(), non_linear=(), extra=None):
    """`bodies` maps file names to markup. An entry of `toc` is a label, a link, and the entries within it."""
    items = "".join(
        f'<item id="i{n}" href="{path.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for n, path in enumerate(bodies)
    )
    spine = "".join(
        f'<itemref idref="i{n}" linear="{"no" if path in non_linear else "yes"}"/>'
        for n, path in enumerate(bodies)
    )
    files = {
        f"OPS/{path}": PAGE.format(body if body.startswith("<body") else f"<body>{body}</body>")
        for path, body in bodies.items()
    }
    guide = ""
    if version == 3:
        items += '<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>'
        marks = "".join(f'<li><a epub:type="{kind}" href="{href}">x</a></li>' for kind, href in landmarks)
        navs = f'<nav epub:type="landmarks"><ol>{marks}</ol></nav><nav epub:type="toc">{_nav_list(toc)}</nav>'
        files["OPS/nav.xhtml"] = PAGE.format(f"<body>{navs}</body>")
    else:
        items += '<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>'
        files["OPS/toc.ncx"] = f"<ncx><navMap>{_nav_points(toc)}</navMap></ncx>"
        guide = "".join(f'<reference type="{kind}" href="{href}"/>' for kind, href in landmarks)
    files["OPS/book.opf"] = (
        '<package xmlns="http://www.idpf.org/2007/opf"><metadata><title>The Ferry</title></metadata>'
        f"<manifest>{items}</manifest><spine>{spine}</spine><guide>{guide}</guide></package>"
    )
    return archive({"META-INF/container.xml": CONTAINER, **files, **(extra or {})})


def listed_epub(*pages, heading="h2", **options):
    """An EPUB with a listed document for each pair of a heading and its text."""
    bodies = {
        f"{n}.xhtml": f"<{heading}>{title}</{heading}>{p(text)}" for n, (title, text) in enumerate(pages)
    }
    return epub(bodies, [(title, f"{n}.xhtml") for n, (title, _) in enumerate(pages)], **options)


def p(text):
    return "".join(f"<p>{paragraph}</p>" for paragraph in text.split("\n\n") if paragraph)


def html(*pages, heading="h2"):
    return "<html><body>" + "".join(f"<{heading}>{title}</{heading}>{p(text)}" for title, text in pages)


def txt(*pages):
    return "\n\n".join(paragraph for page in pages for paragraph in page if paragraph)


def markdown(*pages):
    return "".join(f"## {title}\n{text}\n" for title, text in pages)


def book_of(data, name="ferry", **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return parse_book(data.encode() if isinstance(data, str) else data, name, **options)


def outline(data, **options):
    return [(chapter.title, chapter.text) for chapter in book_of(data, **options).chapters]


def titles(data, **options):
    return [title for title, _ in outline(data, **options)]


def left_out(data, **options):
    return [(stretch.reason, stretch.text) for stretch in book_of(data, **options).left_out]
