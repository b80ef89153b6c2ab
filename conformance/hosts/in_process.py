"""The host that is this process."""

from functools import partial

from conformance.cases.model import Case
from conformance.hosts.base import Call, Host
from conformance.hosts.far.calling import Output, call_kernel, call_on_copies
from reference.names import Array


class Backend(Host):
    """A subclass computes in `forward` and `backward`. Nothing here stops a crash or a hang."""

    def forward(self, case: Case, x: Array, **further: Array) -> Array:
        raise NotImplementedError("no forward")

    def backward(self, case: Case, x: Array, dy: Array, **further: Array) -> Array:
        raise NotImplementedError("no gradient")

    def perform(self, call: Call) -> Output:
        return call_on_copies(partial(call_kernel, self, call.case), call.inputs)
