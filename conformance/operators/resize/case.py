"""What a resize case holds once it is resolved, and what follows from that."""

from fractions import Fraction

from conformance.cases.model import Case
from reference.compute.axes import Axis, resolve_axes
from reference.operators.paddle_flags import PaddleCall
from reference.operators.resize import BOX_MODES, Method
from reference.quantisation import Quantisation


class ResizeCase(Case):
    """For type checking. At run time every case is a plain `Case`."""

    mode: str
    size: tuple[int, ...]  # None for an illegal call by scale
    scale: tuple[float, ...] | None  # None where the sizes drive the coordinates
    coordinates: str
    rounding: str
    cubic_a: float
    exclude_outside: bool
    antialias: bool
    roi: tuple[float, ...] | None
    extrapolation: float
    align_corners: bool
    align_mode: int
    out_size: tuple[int, ...] | None
    size_tensor: tuple[int, ...] | None
    scale_tensor: tuple[Fraction, ...] | None
    keep_aspect_ratio_policy: str
    opset: int | None
    input_scale: float | None
    input_zero_point: int | None
    output_scale: float | None
    output_zero_point: int | None
    view: str | None
    giant: bool
    edges: str
    blur: bool

    # The rest serves the suite itself, and is not part of the public interface.
    method: Method
    paddle_call: PaddleCall | None
    exact_scale: tuple[Fraction, ...] | None  # drives the coordinates
    sizing_scale: tuple[Fraction, ...] | None  # gave the size
    exact_roi: tuple[Fraction, ...] | None
    requantisation: Quantisation | None  # None also where the stored values can be resized as they are
    size_options: tuple[tuple[int, ...], ...]  # per axis: the size, then the other side of a tie


def axes_of(case: Case, size: tuple[int, ...] | None = None) -> tuple[Axis, ...]:
    return resolve_axes(case.method, case.shape[2:], size or case.size, case.exact_scale, case.exact_roi)


def extent_pairs(case: Case) -> list[tuple[int, int]]:
    """The input's and the output's along each spatial axis."""
    return list(zip(case.shape[2:], case.size or (), strict=False))


def fractional(case: Case) -> bool:
    """Whether a scale drives the coordinates that the sizes cannot stand in for."""
    if not case.exact_scale:
        return False
    return any(n * scale != m for (n, m), scale in zip(extent_pairs(case), case.exact_scale, strict=False))


def has_size_tie(case: Case) -> bool:
    return sum(map(len, case.size_options)) > len(case.size_options)


def describe_method(method: Method) -> str:
    if method.mode in BOX_MODES:
        return method.mode
    words = [method.mode, method.coordinates]
    if method.mode == "nearest":
        words.append(method.rounding)
    if method.mode == "cubic":
        words.append(f"a={method.cubic_a:g}")
    words += [switch for switch in ("exclude_outside", "antialias", "blur") if getattr(method, switch)]
    if method.edges != "repeat":
        words.append(f"edges={method.edges}")
    return ", ".join(words)
