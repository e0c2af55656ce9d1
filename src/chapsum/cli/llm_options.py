"""The options that bring in a language model. Without `--llm`, nothing is sent anywhere."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from chapsum.errors import InputError

if TYPE_CHECKING:
    from chapsum.modeling.selection import Extractor


def _option(flag: str, help_: str, metavar: str | None = None) -> Any:
    return typer.Option(flag, metavar=metavar, help=help_, rich_help_panel="A language model")


URL_OPTION = _option(
    "--llm",
    "Send chapters to this OpenAI-compatible API, such as http://127.0.0.1:8080/v1, to find their key "
    "events. A key comes from CHAPSUM_LLM_KEY.",
    "URL",
)
NAME_OPTION = _option("--llm-model", "The language model's name on that server.", "NAME")

Llm = Annotated[str | None, URL_OPTION]
LlmModel = Annotated[str | None, NAME_OPTION]
Retell = Annotated[
    bool, _option("--retell", "Show the events in the language model's words, not the author's.")
]


def with_language_model(
    extractor: "Extractor", url: str | None, name: str | None, retell: bool
) -> "Extractor":
    """The extractor that the options ask for: without `--llm`, the one that is given."""
    if url is None:
        if name is not None or retell:
            raise InputError(f"{'--retell' if retell else '--llm-model'} needs --llm URL, the model's server")
        return extractor
    if name is None:
        raise InputError("--llm needs --llm-model NAME, the model's name on that server")
    from chapsum.modeling.language_model.extractor import LanguageModel

    return LanguageModel(url, name, retell=retell, base=extractor)
