"""The entry point for Hugging Face Inference Endpoints."""

from typing import Any

from transformers import pipeline


class EndpointHandler:
    """Answers `{"inputs": TEXT or [TEXT, ...], "parameters": {"words": N}}`."""

    def __init__(self, path: str = ".") -> None:
        self.pipeline = pipeline("chapter-summarization", model=path, trust_remote_code=True)  # type: ignore[call-overload]

    def __call__(self, data: dict[str, Any]) -> list[dict[str, Any]]:
        """The summary of each chapter."""
        return self.pipeline(data["inputs"], **(data.get("parameters") or {}))
