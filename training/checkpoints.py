"""A run's progress, saved so that a kill at any moment leaves a whole checkpoint."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator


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
    accelerator.save_state(str(folder / "partial"))
    accelerator.wait_for_everyone()
    if accelerator.is_main_process:
        (folder / "partial").rename(folder / f"step-{step:09}")
        for checkpoint in earlier:
            shutil.rmtree(checkpoint)
    accelerator.wait_for_everyone()


def resume(accelerator: Accelerator, folder: Path) -> None:
    """Restore the latest checkpoint, if there is one."""
    if checkpoints := _checkpoints(folder):
        accelerator.load_state(str(checkpoints[-1]))


def _checkpoints(folder: Path) -> list[Path]:
    return sorted(folder.glob("step-*"))
