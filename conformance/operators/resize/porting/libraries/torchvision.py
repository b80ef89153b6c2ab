"""torchvision's Resize and resize, in transforms and transforms.v2. A PIL image and a tensor take different roads."""

import ast
import contextlib
from dataclasses import replace
from functools import partial
from typing import Any

from conformance.errors import InputError
from conformance.operators.resize.case import describe_method
from conformance.operators.resize.porting.input_kinds import INPUT_KIND, InputKind
from conformance.operators.resize.porting.libraries import runners
from conformance.operators.resize.porting.libraries.image_filters import OPENCV, PILLOW, PILLOW_METHODS, filter_reader
from conformance.operators.resize.porting.libraries.methods import NEAREST_CENTRE, NEAREST_FLOOR, normalised_filter
from conformance.operators.resize.porting.libraries.size_rules import shorter_side
from conformance.operators.resize.porting.signatures import Arguments, Function, Library, Meaning, Parameter, reject
from conformance.operators.resize.porting.values import (
    COMPUTED,
    Enumeration,
    extent,
    flag,
    harmless,
    literal,
    member_of,
    one_of,
    or_none,
    size_or_sizes,
)
from reference.operators.resize import MODE_ALIASES, Method

_MODES = ("nearest", "nearest-exact", "bilinear", "bicubic", "box", "hamming", "lanczos")
INTERPOLATION_MODE = Enumeration(
    r"(\w+\.)*InterpolationMode",
    {mode.upper().replace("-", "_"): mode for mode in _MODES},
    "torchvision.transforms.InterpolationMode",
)
_MASK_NOTE = "This does not hold for a tv_tensors.Mask, which transforms.v2 resizes by nearest, whatever is asked."
_read_mode = one_of(*_MODES, named=(INTERPOLATION_MODE,))
_read_filter = filter_reader(PILLOW, OPENCV)


def _interpolation(node: ast.expr, takes_text: bool) -> tuple[str, tuple[str, ...]]:
    """The mode, and any traps in how it is written."""
    is_text = isinstance(literal(node), str)
    reject(is_text and not takes_text, "must be an InterpolationMode here; only transforms.v2 takes its name")
    if is_text or member_of(node, (INTERPOLATION_MODE,)):
        return _read_mode(node), ()
    chosen = _read_filter(node)
    reject(chosen.name.lower() not in _MODES, f"means {chosen.name}, which torchvision lacks")
    return chosen.name.lower(), chosen.traps


def _on_a_pil_image(mode: str, antialias: bool) -> Meaning:
    method = PILLOW_METHODS[mode.removesuffix("-exact").upper()]
    meaning = Meaning(method, input_axes="HWC", runner=runners.as_pil_image)
    if method.mode == "nearest":
        return meaning
    traps = () if antialias else ("A PIL image is always antialiased, whatever antialias says.",)
    return replace(meaning, depends_on_mode=True, traps=traps)


def _on_a_tensor(mode: str, antialias: bool, is_v2: bool) -> Meaning:
    if mode.startswith("nearest"):
        return Meaning(NEAREST_CENTRE if mode == "nearest-exact" else NEAREST_FLOOR)
    reject(mode in ("box", "hamming"), f"{mode} is for PIL images only")
    if mode == "lanczos":
        reject(not (is_v2 and antialias), "on a tensor, lanczos needs transforms.v2 and antialias")
        return Meaning(normalised_filter("lanczos3"))
    return Meaning(normalised_filter(MODE_ALIASES[mode]) if antialias else Method(MODE_ALIASES[mode]))


def _on_either(mode: str, antialias: bool, is_v2: bool) -> Meaning:
    """Where the call does not show which it is given."""
    on_pil = _on_a_pil_image(mode, antialias)
    on_tensor = None
    with contextlib.suppress(InputError):
        on_tensor = _on_a_tensor(mode, antialias, is_v2)
    if on_tensor is None:
        return replace(
            on_pil, notes=(*on_pil.notes, "The input is taken to be a PIL image, since a tensor is refused.")
        )
    reject(
        on_pil.method != on_tensor.method,
        f"on a PIL image it means {describe_method(on_pil.method)}, and on a tensor "
        f"{describe_method(on_tensor.method)}; say which it gets with --input pil or --input tensor",
    )
    note = "The input is taken to be a tensor. On a PIL image (--input pil) it means the same, and rounds otherwise."
    return replace(on_tensor, notes=(note,))


def _with_size(meaning: Meaning, size: Any, max_size: int | None, is_v2: bool) -> Meaning:
    if size is None:
        reject(not (is_v2 and max_size), "size may be None only in transforms.v2, beside a max_size")
        return replace(meaning, size_rule=shorter_side(None, max_size))
    if isinstance(size, tuple) and len(size) == 1:
        (size,) = size
    if isinstance(size, int):
        reject(max_size and max_size <= size, "max_size must be greater than size")
        trap = f"One number is the length of the shorter side. For a square, write ({size}, {size})."
        return replace(meaning, size_rule=shorter_side(size, max_size), traps=(*meaning.traps, trap))
    reject(max_size, "max_size goes only with a size of one number, which must be written out")
    if size is COMPUTED:
        meaning = replace(meaning, traps=(*meaning.traps, "If the size is one number, it is that of the shorter side."))
    return replace(meaning, size=size)


def _resize(arguments: Arguments, is_v2: bool) -> Meaning:
    (mode, traps), antialias = arguments["interpolation"], arguments["antialias"]
    match arguments[INPUT_KIND]:
        case InputKind.PIL:
            meaning = _on_a_pil_image(mode, antialias)
        case InputKind.TENSOR:
            meaning = _on_a_tensor(mode, antialias, is_v2)
        case _:
            meaning = _on_either(mode, antialias, is_v2)
    if is_v2 and arguments[INPUT_KIND] is not InputKind.PIL:
        meaning = replace(meaning, notes=(*meaning.notes, _MASK_NOTE))
    meaning = replace(meaning, traps=(*traps, *meaning.traps))
    return _with_size(meaning, arguments["size"], arguments["max_size"], is_v2)


def _function(name: str, image: str = "", *other_names: str) -> Function:
    is_v2 = name.startswith("v2.")
    parameters = (
        *([Parameter(image, harmless)] if image else []),
        Parameter("size", or_none(size_or_sizes, None)),
        Parameter("interpolation", partial(_interpolation, takes_text=is_v2), ("bilinear", ())),
        Parameter("max_size", extent, None),
        Parameter("antialias", or_none(flag, False), True),
    )
    return Function(
        f"torchvision.transforms.{name}",
        partial(_resize, is_v2=is_v2),
        parameters,
        other_names=tuple(f"torchvision.transforms.{other}" for other in other_names),
        takes_input_kind=True,
    )


LIBRARY = Library(
    "torchvision",
    (
        _function("Resize", "", "transforms.Resize"),
        _function("functional.resize", "img"),
        _function("v2.Resize"),
        _function("v2.functional.resize", "inpt"),
    ),
    runners.as_torch_tensor,
    "NCHW",
    {
        "T|transforms": "torchvision.transforms",
        "v2": "torchvision.transforms.v2",
        "F|TF|TVF|VF": "torchvision.transforms.functional",
    },
    (INTERPOLATION_MODE,),
)
