"""`pipeline("chapter-summarization", model=DIR, trust_remote_code=True)`."""

from typing import Any

from transformers import Pipeline
from transformers.dynamic_module_utils import custom_object_save

from chapsum.modeling.remote.answering import answer, checked_text, read_parameters

TASK = "chapter-summarization"
_FOR_LOADING = ("dtype", "torch_dtype")  # `pipeline` passes these on after it has used them.


class ChapterSummarizationPipeline(Pipeline):
    """From a chapter's raw text to its summary and the spans that it came from."""

    model: Any
    # False means "never load one"; the base class's None hides that from the type checker.
    _load_tokenizer = _load_processor = _load_image_processor = False  # type: ignore[assignment]
    _load_feature_extractor = _load_video_processor = False  # type: ignore[assignment]

    def __call__(self, inputs: Any, *args: Any, **options: Any) -> Any:
        """Summarize one chapter or many. The result has an entry for each.

        `words` sets the budget. `max_length` and `max_new_tokens` set the most words, as there are no tokens.
        """
        # Chapters are read one by one, so a batch size is accepted and changes nothing.
        return super().__call__(
            [inputs] if isinstance(inputs, str) else inputs, *args, **options | {"batch_size": 1}
        )

    def save_pretrained(self, save_directory: Any, **options: Any) -> None:
        """Save the model, and also this class's code, which transformers would leave behind."""
        super().save_pretrained(save_directory, **options)
        custom_object_save(self, save_directory)

    def _sanitize_parameters(self, **parameters: Any) -> tuple[dict, dict, dict]:
        own = {name: value for name, value in parameters.items() if name not in _FOR_LOADING}
        return {}, read_parameters(own), {}

    def preprocess(self, input_: Any, **_: Any) -> dict[str, Any]:
        """The model cuts and tokenizes the text itself."""
        return {"text": checked_text(input_)}

    def _forward(self, input_tensors: dict[str, Any], **lengths: Any) -> Any:
        return answer(self.model, input_tensors["text"], **lengths)

    def postprocess(self, model_outputs: Any, **_: Any) -> Any:
        """The summary is ready."""
        return model_outputs
