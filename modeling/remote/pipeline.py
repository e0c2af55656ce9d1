"""`pipeline("chapter-summarization", model=DIR, trust_remote_code=True)`."""

from typing import Any

from transformers import Pipeline

TASK = "chapter-summarization"


class ChapterSummarizationPipeline(Pipeline):
    """From a chapter's raw text to its summary and the spans that it came from."""

    model: Any
    # False means "never load one"; the base class's None hides that from the type checker.
    _load_tokenizer = _load_processor = _load_image_processor = False  # type: ignore[assignment]
    _load_feature_extractor = _load_video_processor = False  # type: ignore[assignment]

    def __call__(self, inputs: Any, *args: Any, **options: Any) -> Any:
        """Summarize one chapter or many; `words` sets the budget. The result has an entry for each."""
        # Chapters are read one by one, so a batch size is accepted and changes nothing.
        return super().__call__(
            [inputs] if isinstance(inputs, str) else inputs, *args, **options | {"batch_size": 1}
        )

    def _sanitize_parameters(self, words: int | None = None, **_: Any) -> tuple[dict, dict, dict]:
        if words is not None and (not isinstance(words, int) or words < 1):
            raise ValueError(f"words must be a whole number of at least 1, not {words!r}")
        return {}, {} if words is None else {"words": words}, {}

    def preprocess(self, input_: Any, **_: Any) -> dict[str, Any]:
        """The model cuts and tokenizes the text itself."""
        if not isinstance(input_, str) or not input_.strip():
            raise ValueError("each input must be the text of a chapter")
        return {"text": input_}

    def _forward(self, input_tensors: dict[str, Any], **options: Any) -> Any:
        summary = self.model.summarize(input_tensors["text"], options.get("words"))
        return {"summary_text": summary.text, "spans": [list(span) for span in summary.spans]}

    def postprocess(self, model_outputs: Any, **_: Any) -> Any:
        """The summary is ready."""
        return model_outputs
