"""Which reader a file gets, by the end of its name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from conformance.backends.registry import how_to_install, installed
from conformance.errors import InputError
from conformance.extras import require_onnx
from conformance.models.formats import litert, openvino, torch_program
from conformance.models.formats.base import Limits, ModelFile, own_process
from conformance.models.formats.described import DescribedFile

_READERS = {".pt2": torch_program.READER, ".tflite": litert.READER, ".xml": openvino.READER}


def require_safe_to_open(path: Path, trusted: bool) -> None:
    reader = _READERS.get(path.suffix.lower())
    if not path.is_file():
        raise InputError(f"{path}: {'Is a directory' if path.is_dir() else 'No such file or directory'}")
    if reader and reader.runs_code and not trusted:
        raise InputError(f"{path}: {reader.runs_code}. If you trust where it came from, add --trust")


@contextmanager
def open_model(path: Path, limits: Limits) -> Iterator[ModelFile]:
    """Call `require_safe_to_open` first."""
    if reader := _READERS.get(path.suffix.lower()):
        companion = reader.companion_for(path)
        if companion and not installed(companion):
            raise InputError(f"{path} has operators of {companion}; install that with: {how_to_install(companion)}")
        with own_process(companion or reader.framework, limits) as host:
            yield DescribedFile(path, reader, host)
    else:
        require_onnx()
        from conformance.models.formats.onnx_file import OnnxFile  # which imports onnx

        yield OnnxFile(path, limits)
