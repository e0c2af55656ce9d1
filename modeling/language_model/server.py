"""One question to a server, and its reply."""

from http import HTTPStatus
from typing import Any

import openai
from pydantic import BaseModel, Field, ValidationError

from chapsum.errors import InputError, first_line
from chapsum.modeling.language_model import refusals
from chapsum.modeling.language_model.connection import NotRetriedError, connect
from chapsum.modeling.language_model.faults import (
    ChapterError,
    CrowdedError,
    FlaggedError,
    JunkError,
    NoReplyError,
    TooLongError,
    UnavailableError,
)
from chapsum.modeling.language_model.prompt import INSTRUCTIONS, SCHEMA
from chapsum.modeling.language_model.settings import ENDPOINT, Settings
from chapsum.modeling.language_model.turns import Turns
from chapsum.text.words import count_words

# A server that fills its context reports a count within a few tokens of that context's size.
_NEAR = 2
_USUAL_CONTEXTS = tuple(2**power for power in range(10, 18))
_CONTEXT_STEP = 256
# A shorter key is a placeholder, such as "none", and may be a word of the story.
_SHORTEST_SECRET = 8


class _Message(BaseModel):
    content: Any = None


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class Server:
    """Asks for structured output and the like until the server refuses them. Threads may share it."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._client = settings, connect(settings)
        self._options = refusals.OPTIONS
        self._has_replied = False
        self._turns = Turns(settings.parallel)

    def ask(self, question: str) -> str:
        """The model's whole reply to the whole question. Raises ChapterError or InputError otherwise."""
        completion = self._in_turn(question)
        [choice, *_], usage = completion.choices, completion.usage or _Usage()
        read, written = usage.prompt_tokens or 0, usage.completion_tokens or 0
        if _was_cut_short(read, count_words(INSTRUCTIONS) + count_words(question)):
            raise TooLongError(f"read only {read:,} tokens of the request")
        if choice.finish_reason == "length":
            if written < read and _fills_a_context(read + written):
                raise TooLongError("had no room left for its reply")
            raise JunkError("was cut off before the end of its reply")
        reply, key = _text_of(choice.message.content), self._settings.key
        return reply.replace(key, "") if len(key) >= _SHORTEST_SECRET else reply

    def _in_turn(self, question: str) -> _Completion:
        """A server that cannot keep up with several requests gets one at a time from then on."""
        with self._turns.take() as is_alone:
            try:
                return self._completion(self._post(question, self._options))
            except (CrowdedError, NoReplyError) as fault:
                self._turns.one_at_a_time()
                if is_alone or isinstance(fault, NoReplyError):
                    raise
        return self._in_turn(question)

    def _post(self, question: str, options: frozenset[str]) -> bytes:
        settings = self._settings
        try:
            body = self._client.post(
                ENDPOINT, body=_request(settings.model, question, options), cast_to=bytes
            )
        except openai.APIStatusError as error:
            status, said = error.status_code, error.response.text
        except NotRetriedError as error:
            if str(error) == "ReadTimeout":
                raise NoReplyError(f"did not reply in {settings.timeout} s (CHAPSUM_LLM_TIMEOUT)") from None
            cause = first_line(error.__cause__ or error)  # type: ignore[arg-type]
            raise InputError(f"{settings.url}: cannot connect ({cause}); is the server running?") from None
        except openai.APIConnectionError:
            if not self._has_replied:
                raise refusals.no_api(settings, "(the connection was closed)") from None
            raise UnavailableError("closed the connection") from None
        else:
            self._options &= options
            return body
        fault = refusals.fault_of(status, said, settings)
        refused = refusals.options_named(said) & options
        # A server that does not say what it dislikes gets the plainest request.
        crashes = status == HTTPStatus.INTERNAL_SERVER_ERROR and not self._has_replied
        if not refused and (type(fault) is ChapterError or crashes):
            refused = options
        if refused and not isinstance(fault, TooLongError | FlaggedError):
            return self._post(question, options - refused)
        raise fault

    def _completion(self, body: bytes) -> _Completion:
        try:
            completion = _Completion.model_validate_json(body)
        except ValidationError:
            said = body.decode(errors="replace")
            # Some gateways send an error with the status of success.
            fault = refusals.fault_of(200, said, self._settings)
            if isinstance(fault, TooLongError) or not (self._has_replied or '"choices"' in said):
                raise fault from None
            raise JunkError("sent no reply that could be read") from None
        self._has_replied = True
        return completion


def _request(model: str, question: str, options: frozenset[str]) -> dict[str, Any]:
    """There is no `max_tokens`: reasoning models need many, and some servers count it against the context."""
    messages = [{"role": "system", "content": INSTRUCTIONS}, {"role": "user", "content": question}]
    if "system" not in options:
        messages = [{"role": "user", "content": f"{INSTRUCTIONS}\n\n{question}"}]
    schema = {"name": "key_events", "strict": True, "schema": SCHEMA}
    optional = {"temperature": 0, "response_format": {"type": "json_schema", "json_schema": schema}}
    return {"model": model, "messages": messages} | {
        name: optional[name] for name in optional if name in options
    }


def _was_cut_short(tokens_read: int, words_sent: int) -> bool:
    """Ollama cuts a long prompt without an error. A word is at least one token, and mostly under two."""
    if any(abs(tokens_read - context) <= _NEAR for context in _USUAL_CONTEXTS):
        return tokens_read < 2 * words_sent
    # A smaller count is no context's: the server leaves out what it had cached, or does not count.
    return min(_USUAL_CONTEXTS) < tokens_read < words_sent


def _fills_a_context(tokens: int) -> bool:
    return tokens > _CONTEXT_STEP and (tokens + _NEAR) % _CONTEXT_STEP <= 2 * _NEAR


def _text_of(content: Any) -> str:
    """Some servers send a list of pieces, and a refusal has no content."""
    if isinstance(content, list):
        return "".join(_text_of(piece.get("text")) for piece in content if isinstance(piece, dict))
    return content if isinstance(content, str) else ""
