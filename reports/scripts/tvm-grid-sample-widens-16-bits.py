# This script fails while the fault is there.
#
# tvm-grid-sample-widens-16-bits: Relax infers a result of the input's 16-bit type, and the compiled function
# returns float32, since constants such as 1.0 in TOPI's formulas are float32.
#
# Seen with tvm 0.27.0.post1, on cpu, compiled for znver5.
#
#     conda create -n finding -c conda-forge python=3.11 pip
#     conda activate finding
#     pip install apache-tvm==0.27.0.post1 apache-tvm-ffi==0.1.16 ml_dtypes==0.7.0 numpy==2.4.6

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
import numpy as np


def start() -> tuple[str, str]:
    import tvm

    target = tvm.target.Target.from_device(tvm.cpu())
    return tvm.__version__, f"cpu, compiled for {target.attrs['mcpu']}"


def further_inputs(inputs: dict[str, Any]) -> dict[str, Any]:
    return {name: array for name, array in inputs.items() if name not in ("x", "dy")}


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


def negative_extents() -> object:
    """Stands for an output that has some. NumPy's error at such a shape must not pass for the runtime's refusal."""

    class TensorWithNegativeExtent:
        pass

    return TensorWithNegativeExtent()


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


def grid_sample(t: Any, grid: Any, grid_axes: list[int], **attributes: Any) -> Any:
    from tvm import relax

    return relax.op.image.grid_sample(t, relax.op.permute_dims(grid, grid_axes), **attributes)


print(*start(), flush=True)

x = np.array([[[[0.274, -0.4604],
       [-0.918, -0.967]]]], np.float16)
grid = np.array([[[[-1.048, -0.2439],
       [0.2532, -0.887]],
      [[-0.962, -0.4326],
       [-0.954, -0.3079]]]], np.float16)
inputs = {"x": x, "grid": grid}

call = partial(grid_sample, grid_axes=[0, 3, 1, 2], method='bilinear', layout='NCHW', padding_mode='zeros', align_corners=False)
result = run(call, inputs, dtype='float16')

assert (result.shape, result.dtype) == ((1, 1, 2, 2), x.dtype), f"expected (1, 1, 2, 2) {x.dtype}, seen {result.shape} {result.dtype}"
