"""What the Hub accepts in the header of a card."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

# From https://huggingface.co/docs/hub/repositories-licenses. Any other licence is `other`, with a name.
_LICENCE_IDS = """
afl-3.0 agpl-3.0 apache-2.0 apple-amlr apple-ascl artistic-2.0 bigcode-openrail-m bigscience-bloom-rail-1.0
bigscience-openrail-m bsd bsd-2-clause bsd-3-clause bsd-3-clause-clear bsl-1.0 c-uda cc cc-by-2.0 cc-by-2.5
cc-by-3.0 cc-by-4.0 cc-by-nc-2.0 cc-by-nc-3.0 cc-by-nc-4.0 cc-by-nc-nd-3.0 cc-by-nc-nd-4.0 cc-by-nc-sa-2.0
cc-by-nc-sa-3.0 cc-by-nc-sa-4.0 cc-by-nd-4.0 cc-by-sa-3.0 cc-by-sa-4.0 cc0-1.0 cdla-permissive-1.0
cdla-permissive-2.0 cdla-sharing-1.0 creativeml-openrail-m deepfloyd-if-license ecl-2.0 epl-1.0 epl-2.0
etalab-2.0 eupl-1.1 eupl-1.2 fair-noncommercial-research-license gemma gfdl gpl gpl-2.0 gpl-3.0
grok2-community h-research intel-research isc lgpl lgpl-2.1 lgpl-3.0 lgpl-lr llama2 llama3 llama3.1 llama3.2
llama3.3 llama4 lppl-1.3c mit mpl-2.0 ms-pl ncsa odbl odc-by ofl-1.1 openmdw-1.0 openmdw-1.1 openrail
openrail++ osl-3.0 other pddl postgresql unknown unlicense wtfpl zlib
"""
_LICENCES = frozenset(_LICENCE_IDS.split())
_NAME = r"\w(?:[\w.-]*\w)?"
_MODEL_ID = re.compile(rf"(?!.*(?:--|\.\.))(?:{_NAME}/)?{_NAME}", re.ASCII)


def licence_fields(licence: str | None) -> dict[str, str]:
    """The header's fields for a licence, which the Hub may have no id for."""
    if licence is None:
        return {"license": "other"}
    return {"license": licence} if licence in _LICENCES else {"license": "other", "license_name": licence}


def hub_model_id(name: str | None) -> str | None:
    """The name, if it can stand as `base_model`; None for a local folder."""
    return name if name and _MODEL_ID.fullmatch(name) and not Path(name).exists() else None


def header_fault(header: Mapping[str, Any]) -> str | None:
    """What the Hub would reject in a header, and how to mend it."""
    for licence in _values(header.get("license")):
        if licence not in _LICENCES:
            return (
                f'the Hub knows no license "{licence}"; use one of its ids, which are in lower case, '
                "or `license: other` with a `license_name`"
            )
    for model in _values(header.get("base_model")):
        if not _MODEL_ID.fullmatch(model):
            return f'base_model "{model}" is not the id of a model on the Hub; write OWNER/NAME, or remove it'
    return None


def _values(field: Any) -> list[str]:
    return [] if field is None else [str(value) for value in (field if isinstance(field, list) else [field])]
