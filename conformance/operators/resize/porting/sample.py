"""The image on which gaps are measured: the user's own, or noise."""

import contextlib
import importlib.util
import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

from conformance.cases.model import Case, changed, input_of
from conformance.errors import InputError
from conformance.extras import install_command
from conformance.operators.resize.porting.libraries.pillow import SPECIAL_MODES
from conformance.operators.resize.porting.question import Question
from conformance.operators.resize.porting.signatures import Meaning
from conformance.operators.resize.porting.sweep import MOST_OUTPUT_ELEMENTS, at_input
from reference.names import Array

_EXAMPLE_PHOTOGRAPH, _EXAMPLE_SIZE = (480, 640), (224, 224)
_MOST_PIXELS = 2**24
_UPPER_HALF = 128  # the bit that keeps noise away from zero
_GREY_MODES = ("1", "L", "LA")
_WIDE_MODES = ("I", "F")  # by their first letter, which takes in I;16


class Sample(NamedTuple):
    case: Case  # the user's call on it, in float32
    pixels: Array  # uint8, channels first
    name: str  # of the user's file, or empty


def require_pillow(option: str) -> None:
    if not importlib.util.find_spec("PIL"):
        raise InputError(f"{option} needs Pillow; install it with: {install_command('pillow')}")


def read_image(path: Path, meaning: Meaning) -> Array:
    """As a batch of one, in grey or RGB. The pixels are taken as they are stored, whatever an EXIF tag says."""
    require_pillow("--image")
    from PIL import Image

    try:
        with Image.open(path) as image:
            if image.mode.startswith(_WIDE_MODES):
                raise InputError(f"--image {path}: it has more than 8 bits a channel, and gaps are measured in 8")
            if math.prod(image.size) > _MOST_PIXELS:
                raise InputError(f"--image {path}: it has more than the limit of {_MOST_PIXELS:,} pixels")
            if meaning.depends_on_mode and image.mode in SPECIAL_MODES:
                raise InputError(
                    f"--image {path}: Pillow resizes its mode, {image.mode}, in another way, which is not read. "
                    "Convert it to RGB or L, in the call or in the file"
                )
            pixels = np.atleast_3d(image.convert("L" if image.mode in _GREY_MODES else "RGB"))
    except InputError:
        raise
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError(f"--image {path}: {getattr(error, 'strerror', None) or error}") from None
    return np.moveaxis(pixels, -1, 0)[None]


def _case_for_noise(question: Question) -> Case:
    """One image. What the user left open is as in a common preprocessing step, where gaps are the most felt."""
    first, given = question.cases[0], question.given
    channels = first.shape[1]
    case = changed(first, shape=(1, channels, *first.shape[2:]), data="uniform")
    if len(case.size) != len(_EXAMPLE_PHOTOGRAPH):
        return case
    if not given.size:
        size = [case.size[axis] if axis in given.written_axes else m for axis, m in enumerate(_EXAMPLE_SIZE)]
        case = changed(case, size=tuple(size))
    if not given.shape:
        with contextlib.suppress(InputError):  # over a limit
            photograph = at_input(case, question.meaning, (1, channels, *_EXAMPLE_PHOTOGRAPH))
            if math.prod(photograph.output_shape) <= MOST_OUTPUT_ELEMENTS:
                return photograph
    return case


def sample_for(question: Question, image: Array | None, name: str) -> Sample:
    case = _case_for_noise(question)
    if image is not None:
        return Sample(case, image, name)
    noise = input_of(changed(case, dtype="uint8"))
    return Sample(case, noise | _UPPER_HALF if question.meaning.clips_zero_edges else noise, name)
