"""The groups in which the page offers its backends, and those that it shows at first."""

from collections.abc import Sequence
from enum import StrEnum

from conformance.backends.frameworks.registry import FIRST_NAMES, FRAMEWORKS
from conformance.backends.registry import name_backend
from conformance.backends.spec import Source
from conformance.errors import InputError
from conformance.hosts.device_kinds import DeviceKind
from conformance.reports.schema import Backend

_IMAGE_LIBRARIES = ("opencv", "pillow", "torchvision", "skimage", "scipy")
_FEW = 12  # so many backends are all shown
_FEWEST_SHOWN = 8  # of more


class Group(StrEnum):
    OWN = "Your own kernels"
    FRAMEWORKS = "Frameworks"
    LIBRARIES = "Image libraries"
    VARIANTS = "Variants"
    DEVICES = "Devices and simulators"
    ROUTES = "Routes"
    EMULATORS = "Our emulators"


GROUP_MEANINGS = {
    Group.OWN: "Plug-ins, programs and exported cases.",
    Group.FRAMEWORKS: "Machine-learning frameworks and runtimes, on the CPU.",
    Group.LIBRARIES: "Libraries that prepare images.",
    Group.VARIANTS: "A framework's second kernel for the same call. Where it has no such call, see the framework.",
    Group.DEVICES: "Kernels for GPUs, NPUs and other processors. A label says where no real device ran them.",
    Group.ROUTES: "A framework's call, taken through a compiler, an exporter or an importer.",
    Group.EMULATORS: "NumPy imitations of devices' kernels, faults included. No device ran them.",
}


def group_of(argument: str, kind: DeviceKind) -> Group:
    """`argument` is what followed -b."""
    try:
        spec = name_backend(argument)
    except InputError:  # a kernel that is not on this machine, or the folder of an export
        return Group.OWN
    if spec.source is Source.EMULATOR:
        return Group.EMULATORS
    if spec.framework is None:
        return Group.OWN
    if spec.route:
        return Group.ROUTES
    if kind.emulated or spec.target not in FRAMEWORKS or not spec.framework.on_default_device:
        return Group.DEVICES
    if spec.framework.variant:
        return Group.VARIANTS
    return Group.LIBRARIES if spec.target in _IMAGE_LIBRARIES else Group.FRAMEWORKS


def shown_at_first(backends: Sequence[Backend], groups: Sequence[Group]) -> list[int]:
    """Of many: the reader's own, any with an unexpected failure, and the most used."""
    places = range(len(backends))
    if len(backends) <= _FEW:
        return list(places)
    shown = {
        place
        for place, backend in enumerate(backends)
        if groups[place] is Group.OWN or backend["failed"] or backend["name"] in FIRST_NAMES
    }
    others = [place for place in places if place not in shown]
    return sorted([*shown, *others[: max(_FEWEST_SHOWN - len(shown), 0)]])
