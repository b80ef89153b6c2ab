"""A model as plain data, which its own library wrote down in another process."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from conformance.models.flow import Link


class Tensor(NamedTuple):
    dtype: str
    shape: tuple[int, ...] | None = None
    values: list[Any] | None = None  # of a short one
    quantisation: tuple[float, int] | None = None  # its scale and zero point


class Operation(NamedTuple):
    name: str
    op: str
    link: Link
    attributes: Mapping[str, Any] = {}
    inside: str = ""  # what it lies in, where that is not the main graph
    remark: str = ""  # for one that stands for several of the model's
    parts: Sequence[str] = ()  # the names of those


class Description(NamedTuple):
    operations: Sequence[Operation]
    tensors: Mapping[str, Tensor]

    def shape_of(self, tensor: str) -> tuple[int, ...] | None:
        return self.tensors[tensor].shape if tensor in self.tensors else None
