"""reports/porting.md: the common resizes, and whether each framework computes the same."""

from collections.abc import Iterator
from typing import NamedTuple

from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.backends.registry import find_backend
from conformance.backends.starting import start_isolated
from conformance.cases.model import Case
from conformance.operators.resize.case import describe_method
from conformance.operators.resize.catalogue import all_methods
from conformance.operators.resize.porting import answers
from conformance.operators.resize.porting.sweep import sweep
from conformance.reports.text import markdown_code, markdown_table
from reference.operators.resize import Method

_OFFERING_NEARLY_ALL = frozenset({"onnxruntime", "openvino"})
_SIZES_NAMED = 3


class _Offer(NamedTuple):
    """The cases on which a method is tried, and the frameworks that have a call for it."""

    cases: list[Case]
    frameworks: list[str]


def _offer(method: Method) -> _Offer:
    cases = list(sweep(Case(shape=(1, 3, 24, 40), size=(36, 25), **method._asdict())))
    return _Offer(cases, [name for name in FRAMEWORKS if answers.answer(name, cases[:1], None, None).code])


def _common_offers() -> dict[Method, _Offer]:
    methods = [method for method in all_methods() if not method.coordinates.startswith(("pytorch", "half_pixel_"))]
    offers = {method: _offer(method) for method in methods}
    return {method: offer for method, offer in offers.items() if len(set(offer.frameworks) - _OFFERING_NEARLY_ALL) >= 2}


def porting_blocks() -> Iterator[str]:
    yield (
        "For each call that at least two of the frameworks offer, other than ONNX Runtime and OpenVINO, "
        "which take nearly any: the first framework's call, and whether each other one computes the same. Both sides "
        "were run in float32 at the sizes that `conformance port` tries, which also prints the calls in full."
    )
    offers = _common_offers()
    outputs = {}
    for name in FRAMEWORKS:
        with start_isolated(find_backend(name)) as backend:
            outputs[name] = {method: answers.outputs(offer.cases, backend) for method, offer in offers.items()}
    for method, offer in offers.items():
        source = offer.frameworks[0]
        yield f"## {describe_method(method)}"
        lines = []
        for name in FRAMEWORKS:
            result = answers.answer(name, offer.cases, outputs[source][method], outputs[name][method])
            exceptions = "".join(
                f"; {what} at {len(sizes)} of {result.checked}, such as {', '.join(sizes[:_SIZES_NAMED])}"
                for what, sizes in result.exceptions.items()
            )
            code = markdown_code(result.code.replace("\n", "; ")) if result.code else ""
            lines.append([name, "the source" if name == source else result.answer + exceptions, code])
        yield markdown_table(("Framework", "Answer", "Call"), lines)
