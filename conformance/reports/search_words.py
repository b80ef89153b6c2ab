"""The words that the page's search box knows, and what each selects."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from conformance.cases.fields import DIRECTION, DTYPE
from conformance.operators.registry import operators
from conformance.reports.features import Facets
from conformance.reports.schema import Report
from conformance.reports.slices import Slices
from reference.names import LAYOUTS

_SPELLINGS_OF_TYPES = (
    *("fp16", "f16", "half", "bf16", "fp32", "f32", "float", "single", "fp64", "f64", "double"),
    *("u8", "i8", "u16", "i16", "i32", "i64", "boolean"),
)
_SYNONYMS = {
    **{spelling: DTYPE.read(spelling) for spelling in _SPELLINGS_OF_TYPES},
    **{spelling: DIRECTION.read(spelling) for spelling in ("fwd", "bwd", "grad", "gradient")},
    **LAYOUTS,
    **dict.fromkeys(("gradients", "training", "autograd"), "backward"),
    "inference": "forward",
    "quantized": "quantised",
    "pytorch": "torch",
    "tf": "tensorflow",
    "tflite": "litert",
    "ort": "onnxruntime",
    "cv2": "opencv",
    "pil": "pillow",
    "scikit-image": "skimage",
    "paddlepaddle": "paddle",
}
_FILLERS = frozenset({"a", "the", "by", "to", "with", "and", "over", "after", "channels", "first", "last"})
_NAME_IN_CODE = re.compile(r"[\w-]*(?:_|[a-z][A-Z])[\w-]*|\w+=\w+|(?<=\")[\w-]+(?=\")")  # INTER_AREA, GridSample


class Word(NamedTuple):
    spelling: str
    selects: str  # the name of a facet, or "backend", "call", "row" or "words"
    values: list[str | int]  # a facet's values, the places of backends or rows, or the names of calls or words


def search_words(report: Report, slices: Slices) -> list[Word]:
    """Of two with the same letters, the page takes the first."""
    facets = [word for name in Facets._fields for word in _of_facet(name, slices)]
    plain = [*facets, *_of_backends(report)]
    narrow = [*_of_rows(slices), *_of_calls(report)]
    return [*plain, *_synonyms_of([*plain, *narrow]), *narrow]


def _parts(text: str) -> list[str]:
    """What stands between its commas and brackets, and its single words. A number alone could be anything."""
    pieces = [*re.split(r", | \(|\)", text), *re.split(r"[\s,:()]+", text)]
    return [piece for piece in dict.fromkeys(pieces) if piece and piece not in _FILLERS and not piece.isdigit()]


def _gathered(selects: str, pairs: Iterable[tuple[str, str | int]]) -> list[Word]:
    found: dict[str, set[str | int]] = defaultdict(set)
    for spelling, value in pairs:
        found[spelling].add(value)
    return [Word(spelling, selects, sorted(values)) for spelling, values in found.items()]


def _of_facet(name: str, slices: Slices) -> list[Word]:
    # These are known even to a report that lacks them, which then says that it has no such case.
    always = {"type": DTYPE.words, "direction": DIRECTION.words, "layout": tuple(LAYOUTS.values())}.get(name, ())
    values = sorted({*always, *(getattr(its_slice.facets, name) for its_slice in slices.slices)})
    pairs = [(part, value) for value in values for part in _parts(value)]
    if name == "mode":  # a family, whose members differ in a number
        pairs += [(part.rstrip("0123456789"), value) for part, value in pairs]
    if name == "sizing":  # one that begins as another does is no kind of that other
        pairs = [(part, value) for part, value in pairs if value == _shortest_with(part, values)]
    return _gathered(name, pairs)


def _shortest_with(part: str, values: Iterable[str]) -> str:
    return min((value for value in values if part in _parts(value)), key=len)


def _of_backends(report: Report) -> list[Word]:
    """A name selects the backends that it begins: torch selects torch+onnx too."""
    pairs = []
    for place, backend in enumerate(report["backends"]):
        name = backend["name"]
        beginnings = [name[: separator.start()] for separator in re.finditer("[:+@]", name)]
        endings = re.findall(r"[:@]([\w-]+)", name)
        pairs += [(spelling, place) for spelling in (name, *beginnings, *endings)]
    named = {spelling for spelling, _ in pairs}
    for place, backend in enumerate(report["backends"]):
        pairs += [(route, place) for route in re.findall(r"\+(\w+)", backend["name"]) if route not in named]
    return _gathered("backend", pairs)


def _synonyms_of(words: Sequence[Word]) -> Iterator[Word]:
    spelled = {word.spelling: word for word in reversed(words)}
    for synonyms in (_SYNONYMS, *(operator.terms.synonyms for operator in operators())):
        for synonym, spelling in synonyms.items():
            if spelling in spelled:
                yield spelled[spelling]._replace(spelling=synonym)
            # A dotted name is listed even without its words, lest the page read its ending alone.
            elif "." in synonym or all(part in spelled for part in spelling.split()):
                yield Word(synonym, "words", [*spelling.split()])


def _of_calls(report: Report) -> list[Word]:
    pairs = []
    for call in report["calls"]:
        spellings = _NAME_IN_CODE.findall(call["known_as"])
        if " " not in call["name"]:
            spellings.append(call["name"])
        pairs += [(spelling, call["name"]) for spelling in spellings]
    return _gathered("call", pairs)


def _of_rows(slices: Slices) -> list[Word]:
    pairs = [(part, place) for place, row in enumerate(slices.rows) for part in _parts(row.name)]
    return _gathered("row", pairs)
