"""Modules that have moved since a release, which stay importable under their old names."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import CodeType, ModuleType
from typing import Any

MOVED = {
    "books.boilerplate": "books.formats.boilerplate",
    "books.contents": "books.outline.contents",
    "books.epub": "books.formats.epub",
    "books.headings": "books.outline.candidates",
    "books.markup": "books.formats.markup",
    "books.numerals": "text.numerals",
    "books.plain": "books.formats.plain",
    "books.runs": "books.outline.runs",
    "cores": "io.workers",
    "files": "io.files",
    "hub": "training.hub",
    "labels": "books.labels",
    "metrics.aligned_rows": "metrics.aligning.aligned_rows",
    "metrics.alignment": "metrics.aligning.alignment",
    "metrics.encoder": "metrics.aligning.encoder",
    "metrics.entailment": "metrics.pyramids.entailment",
    "metrics.kernel": "metrics.aligning.kernel",
    "metrics.matching": "metrics.aligning.matching",
    "metrics.meteor": "metrics.scores.meteor",
    "metrics.names": "metrics.aligning.names",
    "metrics.overlap": "metrics.scores.overlap",
    "metrics.predictions": "metrics.scores.predictions",
    "metrics.pyramid_auto": "metrics.pyramids.auto",
    "metrics.pyramid_evidence": "metrics.pyramids.evidence",
    "metrics.pyramid_study": "metrics.pyramids.study",
    "metrics.pyramid_study.answers": "metrics.pyramids.study.answers",
    "metrics.pyramid_study.extracts": "metrics.pyramids.study.extracts",
    "metrics.pyramid_study.handouts": "metrics.pyramids.study.handouts",
    "metrics.pyramid_study.results": "metrics.pyramids.study.results",
    "metrics.pyramid_study.study": "metrics.pyramids.study.study",
    "metrics.pyramid_study.tasks": "metrics.pyramids.study.tasks",
    "metrics.pyramid_units": "metrics.pyramids.units",
    "metrics.references": "metrics.scores.references",
    "metrics.rouge": "metrics.scores.rouge",
    "metrics.scoring": "metrics.scores.scoring",
    "metrics.signature": "metrics.scores.signature",
    "metrics.significance": "metrics.scores.significance",
    "metrics.similarity": "metrics.aligning.similarity",
    "metrics.weighted_rouge": "metrics.scores.weighted_rouge",
    "metrics.wordnet": "metrics.scores.wordnet",
    "modeling.clause_cuts": "modeling.coverage.clause_cuts",
    "modeling.cnn_lstm": "modeling.neural.cnn_lstm",
    "modeling.coverage_extractor": "modeling.coverage.extractor",
    "modeling.coverage_features": "modeling.coverage.features",
    "modeling.coverage_model": "modeling.coverage.model",
    "modeling.coverage_network": "modeling.coverage.network",
    "modeling.coverage_selection": "modeling.coverage.selection",
    "modeling.export": "modeling.remote.export",
    "modeling.handler": "modeling.remote.handler",
    "modeling.paragraph_map": "modeling.paragraphs.map",
    "modeling.paragraph_paths": "modeling.paragraphs.paths",
    "modeling.passages": "modeling.coverage.passages",
    "modeling.pipeline": "modeling.remote.pipeline",
    "modeling.recurrent": "modeling.neural.recurrent",
    "modeling.segment_model": "modeling.neural.segment_model",
    "modeling.seq2seq": "modeling.neural.seq2seq",
    "modeling.summarunner": "modeling.neural.summarunner",
    "modeling.terms": "modeling.coverage.terms",
    "output": "io.output",
    "places": "books.places",
    "processes": "io.launched",
    "reading.characters": "people.characters",
    "reading.mentions": "people.mentions",
    "rows": "io.rows",
    "training.table4": "training.experiments.table4",
}


class MovedModules(MetaPathFinder, Loader):
    """Answers an import of an old name with the very module that took its place."""

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """A spec for an old name, and None for any other."""
        package, _, name = fullname.partition(".")
        if package != "chapsum" or name not in MOVED:
            return None
        new: Any = find_spec(_new_name(fullname))
        return ModuleSpec(fullname, self, origin=new.origin)

    def exec_module(self, module: ModuleType) -> None:
        """The import system returns whatever a loader leaves in `sys.modules`."""
        sys.modules[module.__name__] = import_module(_new_name(module.__name__))

    def get_code(self, fullname: str) -> CodeType:
        """What `python -m` runs."""
        spec: Any = find_spec(_new_name(fullname))
        return spec.loader.get_code(spec.name)


def _new_name(old: str) -> str:
    return f"chapsum.{MOVED[old.removeprefix('chapsum.')]}"
