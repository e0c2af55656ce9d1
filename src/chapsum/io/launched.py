"""Sharing chapters out among the processes that `accelerate launch` has started."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

import torch
from accelerate import PartialState
from accelerate.utils import gather_object, get_int_from_env, parse_flag_from_env

Item = TypeVar("Item")
Result = TypeVar("Result")
_ITEMS_PER_PROCESS = 32


def meets_on_cpu() -> bool:
    """Whether to ask Accelerate for the CPU. Unasked, it leaves processes alone where there is no GPU."""
    return parse_flag_from_env("ACCELERATE_USE_CPU") or (
        get_int_from_env(["WORLD_SIZE"], 1) > 1
        and (not torch.accelerator.is_available() or torch.backends.mps.is_available())
    )


def join_processes(extractor: object) -> PartialState:
    """Meet the other processes, and move a torch model to this one's device."""
    state = PartialState(cpu=meets_on_cpu())
    if isinstance(extractor, torch.nn.Module):
        extractor.to(state.device)
    return state


def map_shared(
    state: PartialState, work: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[tuple[Item, Result]]:
    """Each item with its result, in order. Every process reads all items, and works on its share."""
    remaining = iter(items)
    try:
        while batch := list(islice(remaining, _ITEMS_PER_PROCESS * state.num_processes)):
            with state.split_between_processes(batch) as share:
                results = gather_object([work(item) for item in share])
            # Older versions of Accelerate give the last item again to a process that is left without a share.
            yield from zip(batch, results, strict=False)
    finally:
        state.destroy_process_group()
