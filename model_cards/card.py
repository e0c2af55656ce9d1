"""A model's card, from its config and the record of its run."""

from pathlib import Path
from typing import Any

import jinja2
import yaml
from huggingface_hub import EvalResult, ModelCardData

from chapsum.metrics.scores.scoring import LABELS

_TEMPLATE = Path(__file__).with_name("template.md.jinja")


def model_card(name: str, config: dict[str, Any], run: dict[str, Any] | None) -> str:
    """The card's Markdown. A model without the record of a finished run gets one that claims no scores."""
    run = run if run and "validation" in run else None
    splits = {"validation": run["validation"], "test": run.get("test", {}).get("scores", {})} if run else {}
    scores = {split: {m: found[m] for m in LABELS if m in found} for split, found in splits.items() if found}
    results = [
        EvalResult(
            task_type="summarization",
            dataset_type="chapsum",
            dataset_name=run["data"]["terms"]["name"],
            dataset_split=split,
            metric_type=metric,
            metric_name=LABELS[metric],
            metric_value=round(value, 2),
        )
        for split, values in scores.items()
        for metric, value in values.items()
        if run
    ]
    metadata = ModelCardData(
        language="en",
        license="mit",
        library_name="transformers",
        base_model=config.get("encoder"),
        tags=["chapsum", "summarization", "extractive-summarization", "custom_code"],
        model_name=name,
        eval_results=results or None,
    )
    template = jinja2.Template(
        _TEMPLATE.read_text(encoding="utf-8"), trim_blocks=True, keep_trailing_newline=True
    )
    recipe = yaml.safe_dump(run["recipe"], sort_keys=False) if run else None
    return template.render(
        metadata=metadata.to_yaml(),
        name=name,
        config=config,
        run=run,
        scores=scores,
        labels=LABELS,
        recipe=recipe,
    )
