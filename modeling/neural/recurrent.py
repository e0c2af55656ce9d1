"""Recurrent layers over padded chapters."""

import torch
from torch import nn


class TwoWayRecurrent(nn.Module):
    """A bidirectional layer that padding does not reach.

    Packed sequences do the same, but train several times slower on a CPU.
    """

    def __init__(self, cell: type[nn.GRU] | type[nn.LSTM], input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.ahead = cell(input_size, hidden_size, batch_first=True)
        self.back = cell(input_size, hidden_size, batch_first=True)

    def forward(
        self, inputs: torch.Tensor, mask: torch.Tensor, initial: torch.Tensor | None = None
    ) -> torch.Tensor:
        """The states of both directions side by side. `initial` is a GRU's `[direction, chapter, width]`."""
        starts = (None, None) if initial is None else initial.contiguous().split(1)
        ahead, _ = self.ahead(inputs, starts[0])
        back, _ = self.back(reverse(inputs, mask), starts[1])
        return torch.cat([ahead, reverse(back, mask)], dim=-1)


def reverse(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """Each chapter's real states in reverse order, with the padding left behind them."""
    positions = torch.arange(mask.shape[1], device=mask.device)
    order = torch.where(mask, mask.sum(1, keepdim=True) - 1 - positions, positions)
    return states.gather(1, order[..., None].expand_as(states))


def masked_mean(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """The mean of each chapter's real states."""
    return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
