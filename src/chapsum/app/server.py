"""Starting the app, with all of Gradio's ways to share, report and serve files switched off."""

import os
import signal
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import gradio as gr
from starlette.responses import PlainTextResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from chapsum.app.interface import Interface
from chapsum.app.notices import routing_warnings
from chapsum.app.panes import DOWNLOADS
from chapsum.app.visit import Settings
from chapsum.errors import InputError
from chapsum.io.files import SIZE_LIMIT
from chapsum.render.pages import filled

# A file that is somewhat too large gets the command line's message, and one far too large Gradio's, sooner.
_LARGEST_UPLOAD = 2 * SIZE_LIMIT
_VISITS_KEPT = 200
_WORDING = {"upload_text.drop_file": "Drop a book here", "upload_text.click_to_upload": "choose a file"}
_SYSTEM_FONTS: dict[str, Any] = {
    "font": ["system-ui", "sans-serif"],
    "font_mono": ["ui-monospace", "monospace"],
}


def serve(settings: Settings, host: str = "127.0.0.1", port: int | None = None) -> None:
    """Run the app until it is interrupted. Without a port, it takes the first free one from 7860 on."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # So that the visitors' files are removed.
    with tempfile.TemporaryDirectory(prefix="chapsum-") as scratch, routing_warnings():
        # Gradio's own folder is shared with every other app on the machine.
        os.environ["GRADIO_TEMP_DIR"] = str(Path(scratch) / "uploads")
        downloads = Path(scratch) / "downloads"
        downloads.mkdir()
        blocks = Interface(settings, downloads).blocks
        try:
            address = _launch(blocks, host, port, downloads)
        except OSError:
            where = f"{host}, port {port}" if port else host
            raise InputError(f"{where}: cannot listen there; name another --port or --host") from None
        sys.stderr.write(f"chapsum is at {address}\nPress Ctrl-C to stop it.\n")
        try:
            while True:
                time.sleep(1)
        finally:
            blocks.close(verbose=False)


def _launch(blocks: gr.Blocks, host: str, port: int | None, downloads: Path) -> str:
    _, address, _ = blocks.launch(
        server_name=host,
        server_port=port,
        prevent_thread_lock=True,
        quiet=True,
        share=False,
        ssr_mode=False,
        mcp_server=False,
        enable_monitoring=False,
        run_history=False,
        footer_links=[],
        max_file_size=_LARGEST_UPLOAD,
        state_session_capacity=_VISITS_KEPT,
        app_kwargs={"routes": _routes(downloads)},
        theme=gr.themes.Base(primary_hue="orange", neutral_hue="stone", **_SYSTEM_FONTS),
        i18n=gr.I18n(en=_WORDING),
        css=filled("app/app.css"),
        head=f"<script>{filled('reveal.js')}</script>",
    )
    return address


def _routes(downloads: Path) -> list[BaseRoute]:
    """These come before Gradio's own, which would serve uploaded books and fetch other sites."""
    refusal = PlainTextResponse("This app serves no file but the companions that it makes.", 403)
    return [
        Mount(f"/{DOWNLOADS}", StaticFiles(directory=downloads)),
        *(Route(f"/gradio_api/{start}{{rest:path}}", refusal) for start in ("file", "proxy")),
    ]
