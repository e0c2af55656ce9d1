"""A language model behind an OpenAI-compatible API, which names a chapter's key events."""
