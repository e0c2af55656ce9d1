"""The app's controls, and what each of them sets off."""

from collections import Counter
from pathlib import Path
from typing import Any

import gradio as gr

from chapsum.app.notices import Notice, noticing
from chapsum.app.panes import PROGRESS, cast_pane, chapter_pane, companion_pane, pane, recap_pane
from chapsum.app.visit import Settings, Visit

Updates = dict[Any, Any]

_LENGTHS = [("Short", 150), ("Medium", 400), ("Long", 1000)]
_VISITORS_AT_ONCE = 4
_BOOKS_REMEMBERED = 50
_HOUR = 3600
# Gradio would draw a new key at each start, and the browser's places would be lost. They are no secret.
_STORAGE: dict[str, Any] = {"storage_key": "chapsum-places-1", "secret": "chapsum"}


class Interface:
    """The page. Each visitor's `Visit` is in a state of their own, which no other visitor can name."""

    def __init__(self, settings: Settings, downloads: Path) -> None:
        self._settings, self._downloads = settings, downloads
        with gr.Blocks(title="chapsum", analytics_enabled=False, delete_cache=(_HOUR, _HOUR)) as self.blocks:
            self.visit = gr.State(None)
            self.places = gr.BrowserState({}, **_STORAGE)
            _html(pane("header", recipient=settings.recipient), min_height=None)
            with gr.Row(elem_id="columns"):
                with gr.Column(scale=1, min_width=270, elem_id="controls"):
                    self._lay_out_controls()
                with gr.Column(scale=3, min_width=300):
                    self._lay_out_tabs()
            self._connect()
        self.blocks.queue(default_concurrency_limit=_VISITORS_AT_ONCE, api_open=False)

    def _lay_out_controls(self) -> None:
        self.file = gr.File(label="Your book", show_label=False, elem_id="book")
        self.status = _html("", elem_id="status", min_height=None)
        with gr.Column(visible=False) as self.where:
            self.finished = gr.Dropdown([], label="The last chapter that you finished", elem_id="finished")
            self.said = gr.Textbox(
                label="Or a percentage, or words that you remember",
                placeholder="43%",
                max_lines=1,
                submit_btn="Go",
                elem_id="said",
            )

    def _lay_out_tabs(self) -> None:
        waiting = pane("waiting", visit=None)
        with gr.Tab("Recap"):
            self.length = gr.Radio(
                _LENGTHS, value=_LENGTHS[1][1], label="Length of the recap", container=False, elem_id="length"
            )
            self.recap = _html(waiting, elem_id="recap")
        with gr.Tab("People"):
            self.name = gr.Textbox(
                label="Who is…?",
                placeholder="Any of their names",
                max_lines=1,
                submit_btn="Find",
                elem_id="name",
            )
            self.cast = _html(waiting, elem_id="cast")
        with gr.Tab("Chapters"):
            self.chapter = gr.Dropdown([], label="A chapter that you have read", elem_id="chapter")
            self.summary = _html(waiting, elem_id="summary")
        with gr.Tab("E-reader"):
            _html(pane("about_companion"), min_height=None)
            self.make = gr.Button("Make the companion", variant="primary")
            self.companion = _html("", elem_id="companion")

    def _connect(self) -> None:
        private: dict[str, Any] = {"api_visibility": "private", "trigger_mode": "always_last"}
        controls = [self.file, self.status, self.where, self.finished, self.said, self.name, self.chapter]
        panes = [self.recap, self.cast, self.summary, self.companion]
        move: dict[str, Any] = {
            "outputs": [self.visit, self.places, *controls, *panes],
            "show_progress_on": self.status,
        }
        show_recap = (recap_pane, [self.visit, self.length], self.recap)
        show_cast = (cast_pane, [self.visit, self.name], self.cast)
        show_chapter = (chapter_pane, [self.visit, self.chapter], self.summary)
        for event in (
            self.file.upload(self._open, [self.visit, self.file, self.places], **move, **private),
            self.finished.select(self._choose, [self.visit, self.finished, self.places], **move, **private),
            self.said.submit(self._go, [self.visit, self.said, self.places], **move, **private),
        ):
            event.then(*show_recap, **private).then(*show_cast, **private).then(*show_chapter, **private)
        self.length.input(*show_recap, **private)
        self.name.submit(*show_cast, **private)
        self.chapter.select(*show_chapter, **private)
        self.make.click(self._make_companion, self.visit, self.companion, api_visibility="private")
        self.blocks.load(self._greet, self.places, self.status, show_progress="hidden", **private)

    def _greet(self, places: dict[str, Any]) -> str:
        return pane("greeting", last=next(reversed(places.values()), None))

    def _open(self, earlier: Visit | None, upload: str, places: dict[str, Any]) -> Updates:
        if earlier:
            earlier.place = None  # So that work on it which is still under way is not shown.
        visit, path = None, Path(upload)
        with noticing() as notices:
            data = path.read_bytes()
            path.unlink()
            visit = Visit(data, path.name, self._settings)
        updates = {self.visit: visit, self.file: None, self.name: "", self.companion: ""}
        said = places.get(visit.key, {}).get("said", "") if visit else ""
        return updates | self._move(visit, said, places, notices)

    def _choose(self, visit: Visit | None, number: int | None, places: dict[str, Any]) -> Updates:
        return self._go(visit, str(number or ""), places)

    def _go(self, visit: Visit | None, said: str, places: dict[str, Any]) -> Updates:
        expired = Notice("error", "The app no longer has your book; please drop it again.")
        return self._move(visit, said, places, [] if visit else [expired])

    def _move(self, visit: Visit | None, said: str, places: dict[str, Any], notices: list[Notice]) -> Updates:
        """Take a place, and at once clear all that was shown for the one before."""
        if visit and said.strip():
            with noticing() as about_the_place:
                visit.go_to(said)
            notices = notices + about_the_place
        place = visit.place if visit else None
        labels = _choices(visit.labels() if visit else [])
        number = place.chapter.number if place else None
        from_the_list = said == str(number)
        updates: Updates = {
            self.status: pane("status", notices, visit=visit),
            self.where: gr.update(visible=visit is not None),
            self.finished: gr.update(choices=labels, value=number if from_the_list else None),
            self.said: "" if from_the_list else said,
            self.chapter: gr.update(choices=labels[: number or 0], value=number),
            **dict.fromkeys([self.recap, self.cast, self.summary], pane("waiting", visit=visit)),
        }
        if visit and place and said.strip():
            others = [entry for entry in places.items() if entry[0] != visit.key][-_BOOKS_REMEMBERED:]
            entry = {"said": said, "title": visit.book.title, "place": str(place)}
            updates[self.places] = {**dict(others), visit.key: entry}
        return updates

    def _make_companion(self, visit: Visit | None, bar: gr.Progress = PROGRESS) -> str:
        return companion_pane(visit, self._downloads, bar)


def _html(value: str, elem_id: str | None = None, min_height: int | None = 90) -> gr.HTML:
    return gr.HTML(
        value,
        elem_id=elem_id,
        elem_classes="story",
        min_height=min_height,
        apply_default_css=False,
        js_on_load=None,
    )


def _choices(labels: list[str]) -> list[tuple[str, int]]:
    """Each chapter by its label, with its running number where that label is not its alone."""
    counts = Counter(labels)
    return [(f"{n}. {label}" if counts[label] > 1 else label, n) for n, label in enumerate(labels, 1)]
