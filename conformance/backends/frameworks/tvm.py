"""Apache TVM: each call is a Relax function of its own, compiled for this CPU with the default pipeline."""

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np

from conformance.backends.environments.setup import NUMPY, Package, Setup
from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.conversions import further_inputs, negative_extents
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.cases.model import Case
from conformance.hosts.answers import require
from reference.names import FLOATS

SETUP = Setup(
    "tvm",
    "Apache TVM, which compiles each case for this CPU",
    download_mb=168,
    disk_mb=566,
    pypi=(
        Package("apache-tvm==0.27.0.post1", "Apache-2.0"),
        Package("apache-tvm-ffi==0.1.16", "Apache-2.0"),
        Package("ml_dtypes==0.7.0", "Apache-2.0"),
        NUMPY,
    ),
)


def start() -> tuple[str, str]:
    import tvm

    target = tvm.target.Target.from_device(tvm.cpu())
    return tvm.__version__, f"cpu, compiled for {target.attrs['mcpu']}"


def relax_module(call: Callable[..., Any], inputs: dict[str, np.ndarray]) -> Any:
    """Its function `main` returns y or, where there is a dy, Σ y × dy, whose gradient is dx."""
    from tvm import relax

    variables = {
        name: relax.Var(name, relax.TensorType(array.shape, array.dtype.name)) for name, array in inputs.items()
    }
    builder = relax.BlockBuilder()
    with builder.function("main", list(variables.values())):
        with builder.dataflow():
            result = call(variables["x"], **further_inputs(variables))
            if "dy" in variables:
                result = relax.op.sum(relax.op.multiply(result, variables["dy"]))
            output = builder.emit_output(result)
        builder.emit_func_output(output)
    return builder.get()


def run_compiled(module: Any, function: str, arrays: list[np.ndarray]) -> Any:
    import tvm
    from tvm import relax

    device = tvm.cpu()
    executable = tvm.compile(module, tvm.target.Target.from_device(device))
    machine = relax.VirtualMachine(executable, device)
    called = []
    machine.set_instrument(lambda _function, name, *_: called.append(name))
    result = machine[function](*[tvm.runtime.tensor(array, device) for array in arrays])
    if all(name.startswith("vm.builtin.") for name in called):
        raise NotImplementedError("the operator was optimised away, and no compiled kernel ran")
    return result


def run(call: Callable[..., Any], inputs: dict[str, np.ndarray], dtype: str) -> Any:
    import ml_dtypes  # noqa: F401  it gives NumPy the name bfloat16
    from tvm import relax

    typed = {name: array if array.dtype.kind in "iu" else array.astype(dtype) for name, array in inputs.items()}
    module = relax_module(call, typed)
    arrays = list(typed.values())
    if "dy" not in inputs:
        y = run_compiled(module, "main", arrays)
        return negative_extents() if any(extent < 0 for extent in y.shape) else y.numpy()

    x = module["main"].params[list(inputs).index("x")]
    module = relax.transform.Gradient("main", require_grads=[x])(module)
    _, (dx,) = run_compiled(module, "main_adjoint", arrays)
    return dx.numpy()


class Tvm(Framework):
    name = "tvm"
    modules = ("tvm",)
    budget = 600
    refusals = r'Only Tensors of floating point dtype .* can require gradients, but .*dtype="bfloat16"\)'
    setups: ClassVar = {"": SETUP}

    def start(self) -> Step:
        return step(start)

    def around(self, call: Step, case: Case, backward: bool) -> Recipe:
        """`call` takes the function's parameters, with x in the case's layout, and returns a Relax expression."""
        require(not backward or case.dtype in FLOATS, "integers have no gradient")
        return Recipe(call, step(run, dtype=case.dtype))


FRAMEWORK = Tvm
