"""A run's progress, saved so that a kill at any moment leaves a whole checkpoint."""

import shutil
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator

from chapsum.errors import InputError, first_line
from chapsum.io.ledger import OWN_PREFIX, Ledger, file_hash

_DRAFT = f"{OWN_PREFIX}draft"
_STEP = "step-" + "[0-9]" * 9
_PROGRESS = "custom_checkpoint_0.pkl"
_STATE_FILES = (_PROGRESS, "model.safetensors", "optimizer.bin", "scaler.pt", "random_states_*.pkl")


@dataclass
class Progress:
    """How far a run has come, and the best weights that validation has seen."""

    step: int = 0
    seconds: float = 0.0
    history: list[dict[str, float]] = field(default_factory=list)
    best: int = 0
    best_weights: dict[str, torch.Tensor] = field(default_factory=dict)

    def record(self, scores: dict[str, float], model: torch.nn.Module) -> None:
        """Add a validation, and keep the weights if they are the best so far."""
        if not self.history or scores["mean"] > self.history[self.best]["mean"]:
            self.best = len(self.history)
            self.best_weights = {name: value.cpu().clone() for name, value in model.state_dict().items()}
        self.history.append({"step": self.step, **scores})

    @property
    def validations_since_best(self) -> int:
        """How many validations in a row have brought no gain."""
        return len(self.history) - 1 - self.best

    def state_dict(self) -> dict[str, Any]:
        """What Accelerate stores."""
        return vars(self)

    def load_state_dict(self, state: dict[str, Any]) -> None:
        """What Accelerate restores."""
        vars(self).update(state)


def save_checkpoint(accelerator: Accelerator, folder: Path, step: int) -> None:
    """Write a checkpoint under another name, rename it, and only then remove the one before."""
    earlier = _checkpoints(folder)
    accelerator.save_state(str(folder / _DRAFT))
    accelerator.wait_for_everyone()
    if accelerator.is_main_process:
        Ledger(folder / _DRAFT).record()
        (folder / _DRAFT).rename(folder / f"step-{step:09}")
        for checkpoint in earlier:
            Ledger(checkpoint, _state_files).clear()
    accelerator.wait_for_everyone()


def resume(accelerator: Accelerator, folder: Path) -> None:
    """Restore the latest checkpoint, if there is one, and say so."""
    if not (checkpoints := _checkpoints(folder)):
        return
    latest = checkpoints[-1]
    try:
        accelerator.load_state(str(latest))
    except Exception as error:  # Pickle, torch and safetensors each have their own errors for a damaged file.
        raise InputError(
            f"{latest}: the checkpoint is damaged ({first_line(error)}); delete it to start again"
        ) from None
    step = int(latest.name.removeprefix("step-"))
    accelerator.print(f"Resuming the run that was cut off, from step {step}.", file=sys.stderr)


def remove_checkpoints(folder: Path) -> None:
    """Remove the checkpoints of a finished run. Whatever else the folder holds stays."""
    shutil.rmtree(folder / _DRAFT, ignore_errors=True)
    for checkpoint in [*_checkpoints(folder), *folder.glob("partial/")]:  # The first release's draft.
        Ledger(checkpoint, _state_files).clear()


def _checkpoints(folder: Path) -> list[Path]:
    return sorted(path.parent for path in folder.glob(f"{_STEP}/{_PROGRESS}"))


def _state_files(checkpoint: Path) -> dict[str, str]:
    """Nobody edits these, so in a checkpoint without a ledger they count as unchanged."""
    return {path.name: file_hash(path) for pattern in _STATE_FILES for path in checkpoint.glob(pattern)}
