"""The encoder in torch, as it is while it is trained."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer, BertConfig, BertModel

from chapsum.errors import InputError, first_line
from chapsum.modeling.events.encoder import PREFIX, WINDOW, dequantize, quantize

_WINDOWS_PER_BATCH = 4
_EMBEDDINGS = "embeddings.word_embeddings.weight"


def pretrained_encoder(name: str, most_layers: int) -> tuple[dict[str, np.ndarray], int, int]:
    """A Hub model as stored arrays, with its vocabulary and its graph; and its layers and heads."""
    from chapsum.modeling.events.encoder_graph import encoder_graph

    try:
        bert, ids = (
            AutoModel.from_pretrained(name, dtype="float32"),
            AutoTokenizer.from_pretrained(name).vocab,
        )
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: this encoder cannot be loaded ({first_line(error)})") from None
    if not isinstance(bert, BertModel) or bert.config.hidden_act != "gelu" or "[UNK]" not in ids:
        raise InputError(f"{name}: the encoder must be a BERT model with a WordPiece vocabulary")
    layers, heads = min(most_layers, bert.config.num_hidden_layers), bert.config.num_attention_heads
    arrays = quantize({name: value.numpy() for name, value in bert.state_dict().items()}, layers)
    arrays[f"{PREFIX}graph"] = np.frombuffer(encoder_graph(arrays, layers, heads), np.uint8)
    arrays["vocabulary"] = np.frombuffer("\n".join(sorted(ids, key=ids.__getitem__)).encode(), np.uint8)
    return arrays, layers, heads


class TunableEncoder(nn.Module):
    """BERT without its table of words, which stays as it is, so that unseen words keep their places."""

    def __init__(self, stored: Mapping[str, np.ndarray], layers: int, heads: int) -> None:
        super().__init__()
        weights = dequantize(stored, layers)
        weights[_EMBEDDINGS] = weights[_EMBEDDINGS][:1]
        config = BertConfig(
            vocab_size=1,
            type_vocab_size=1,
            max_position_embeddings=WINDOW,
            hidden_size=weights[_EMBEDDINGS].shape[1],
            intermediate_size=len(stored[f"{PREFIX}0_widen_bias"]),
            num_hidden_layers=layers,
            num_attention_heads=heads,
            # On a CPU, dropout would take over a third of the time.
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            # On windows this short, a CPU's fused attention is slower in mixed precision.
            attn_implementation="eager",  # type: ignore[call-arg]
        )
        self.bert = BertModel(config, add_pooling_layer=False)
        self.bert.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
        self.bert.embeddings.word_embeddings.requires_grad_(False)

    def forward(self, embedded: torch.Tensor, lengths: list[int]) -> torch.Tensor:
        """The last layer's vector for each piece. Windows of like length share a batch, to spare padding."""
        parts = list(embedded.split(lengths))
        order = sorted(range(len(lengths)), key=lengths.__getitem__)
        for start in range(0, len(order), _WINDOWS_PER_BATCH):
            batch = order[start : start + _WINDOWS_PER_BATCH]
            padded = pad_sequence([parts[index] for index in batch], batch_first=True)
            mask = torch.arange(padded.shape[1]) < torch.tensor([lengths[index] for index in batch])[:, None]
            read = self.bert(inputs_embeds=padded, attention_mask=mask.to(padded.device)).last_hidden_state
            for index, window in zip(batch, read, strict=True):
                parts[index] = window[: lengths[index]]
        return torch.cat(parts)

    def stored(self) -> dict[str, np.ndarray]:
        """The arrays that training has changed."""
        weights = {name: value.cpu().numpy() for name, value in self.bert.state_dict().items()}
        arrays = quantize(weights, self.bert.config.num_hidden_layers)
        return {name: array for name, array in arrays.items() if not name.startswith(f"{PREFIX}words")}
