"""A kernel with one layout may ask for the other layout's cases, which it then gets transposed."""

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

import numpy as np

from conformance.cases.model import changed
from conformance.errors import InputError
from conformance.hosts.far.calling import Output
from reference.names import Array, channels_first, in_layout

if TYPE_CHECKING:
    from conformance.hosts.base import Call

LAYOUT_OF_FEATURE = {"to_nchw": "NCHW", "to_nhwc": "NHWC"}


def only_layout(features: Collection[str]) -> str | None:
    declared = {feature.lower() for feature in features}  # layouts are in capitals everywhere else
    layouts = [layout for feature, layout in LAYOUT_OF_FEATURE.items() if feature in declared]
    if len(layouts) > 1:
        raise InputError(f"a kernel cannot declare both {' and '.join(LAYOUT_OF_FEATURE)}")
    return layouts[0] if layouts else None


def device_with_note(device: str, features: Collection[str]) -> str:
    """A report must not credit the kernel with a layout that it never saw."""
    layout = only_layout(features)
    return ", ".join(filter(None, (device, layout and f"other layouts transposed to {layout}")))


def perform_in_layout(perform: Callable[["Call"], Output], call: "Call", layout: str) -> Output:
    written_layout = call.case.written.get("layout", layout)
    if written_layout == layout:
        return perform(call)
    inputs = {
        name: _moved(array, written_layout, layout) if name in ("x", "dy") else array
        for name, array in call.inputs.items()
    }
    moved = call._replace(case=changed(call.case, layout=layout), inputs=inputs)
    output = perform(moved)
    if output.array is None:
        return output
    return output._replace(array=_moved(output.array, moved.result_layout, call.result_layout))


def _moved(array: Array, before: str, after: str) -> Array:
    return np.array(in_layout(channels_first(array, before), after), order="C")
