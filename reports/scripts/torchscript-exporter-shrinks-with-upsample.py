# This script fails while the fault is there.
#
# torchscript-exporter-shrinks-with-upsample: Before opset 10 the TorchScript exporter writes an interpolate
# that shrinks as an Upsample with a scale below 1, which ONNX Runtime refuses.
#
# Seen with torch+onnx:opset=9 2.13.0+cpu.onnxruntime.1.32.0, on cpu, then CPUExecutionProvider.
#
#     pip install numpy==2.4.6 onnx==1.24.0 onnxruntime==1.32.0 onnxscript==0.7.2 torch==2.13.0  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
import io
import numpy as np
import warnings


def start_onnxruntime(provider: str) -> tuple[str, str]:
    import os

    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when it is imported
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    if provider not in onnxruntime.get_available_providers():
        raise NotImplementedError("its providers are " + ", ".join(onnxruntime.get_available_providers()))
    return onnxruntime.__version__, provider


def start_torch(device: str, threads: int) -> tuple[str, str]:
    import torch

    try:
        found = torch.ones(1).to(device or "cpu").device
        torch.ones(1, device=found).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise NotImplementedError(str(error).splitlines()[0]) from None
    if threads == 1:
        return str(torch.__version__), "cpu, one thread"
    name_of = getattr(getattr(torch, found.type, None), "get_device_name", None)
    return str(torch.__version__), name_of(found) if name_of else found.type


def joined_versions(first: str, others: dict[str, str]) -> str:
    """One version for several tools, which a range of the first tool's versions can still be held against."""
    rest = ".".join(f"{name}.{version.partition('+')[0]}" for name, version in others.items())
    return f"{first}.{rest}" if "+" in first else f"{first}+{rest}"


def start_exporter(device: str, threads: int, dynamo: bool, provider: str) -> tuple[str, str]:
    runtime_version, _ = start_onnxruntime(provider)
    torch_version, device_name = start_torch(device, threads)
    import onnx  # noqa: F401  so that a missing one shows at the start

    versions = {"onnxruntime": runtime_version}
    if dynamo:
        import onnxscript

        versions = {"onnxscript": onnxscript.__version__, **versions}
    return joined_versions(torch_version, versions), f"{device_name}, then {provider}"


def called_on(call: Callable[..., Any], names: list[str], tensors: Any) -> Any:
    further = {name: tensors[place] for place, name in enumerate(names)}
    return call(further.pop("x"), **further)


def exported(module: Any, examples: tuple[Any, ...], dynamo: bool, opset: int | None, **names: list[str]) -> Any:
    import onnx
    import torch

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            if dynamo:
                program = torch.onnx.export(module, examples, dynamo=True, opset_version=opset, verbose=False, **names)
                model = program.model_proto
            else:
                file = io.BytesIO()
                torch.onnx.export(module, examples, file, dynamo=False, opset_version=opset, **names)
                model = onnx.load_from_string(file.getvalue())
    except Exception as error:
        cause: BaseException = error
        while cause.__cause__:  # around the reason lies a page of advice
            cause = cause.__cause__
        raise cause from None

    written_opset = next(entry.version for entry in model.opset_import if entry.domain in ("", "ai.onnx"))
    if opset and written_opset != opset:
        raise NotImplementedError(f"the exporter wrote opset {written_opset} in place of {opset}")
    return model


def load(array: np.ndarray, device: str, bfloat16: bool) -> Any:
    import torch

    if bfloat16 and array.dtype.kind not in "iub":
        tensor = torch.from_numpy(array.astype(np.float32)).bfloat16()
    else:
        tensor = torch.from_numpy(array)
    return tensor.to(device) if device else tensor


def example_of(array: np.ndarray, device: str, bfloat16: bool, channels_last: bool) -> Any:
    """Its channels are second. Those of a channels-last case are last in memory, as on `torch`."""
    tensor = load(np.array(array), device, bfloat16)
    return tensor.permute(0, -1, *range(1, tensor.dim() - 1)) if channels_last else tensor


def examples_of(inputs: dict[str, np.ndarray], device: str, bfloat16: bool, channels_last: bool) -> dict[str, Any]:
    """Only x has a layout."""
    return {name: example_of(array, device, bfloat16, channels_last and name == "x") for name, array in inputs.items()}


def export(
    call: Callable[..., Any], inputs: dict[str, np.ndarray], dynamo: bool, opset: int | None, **loading: Any
) -> Any:
    import torch

    class Model(torch.nn.Module):  # type: ignore[misc]
        def forward(self, *tensors: Any) -> Any:
            return called_on(call, names, tensors)

    names, examples = list(inputs), tuple(examples_of(inputs, **loading).values())
    if not dynamo:  # a trace makes this call too, but one that raises leaves the tracer broken for the next
        called_on(call, names, examples)
    return exported(Model().eval(), examples, dynamo, opset, input_names=names, output_names=["y"]).SerializeToString()


CPU_PROVIDER = 'CPUExecutionProvider'


def open_session(model: bytes, provider: str, optimised_file: str = "") -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4  # an error is raised, and need not be logged too
    options.optimized_model_filepath = optimised_file
    if provider != CPU_PROVIDER:
        options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
    return onnxruntime.InferenceSession(model, options, providers=[provider], enable_fallback=0)


def from_bfloat16_bits(bits: np.ndarray, like: np.ndarray) -> np.ndarray:
    return np.asarray(bits.astype(np.uint32) << np.uint32(16)).view(np.float32).astype(like.dtype)


def bfloat16_bits(array: np.ndarray) -> np.ndarray:
    return np.asarray(array.astype(np.float32).view(np.uint32) >> np.uint32(16), np.uint16)


def output_of(session: Any, inputs: dict[str, np.ndarray], bfloat16_input: np.ndarray | None) -> Any:
    """`bfloat16_input` is an input that stands for a tensor of that type, if any does."""
    import ctypes

    import onnxruntime

    if bfloat16_input is None:
        return session.run(None, inputs)[0]

    onnx_bfloat16 = 16  # TensorProto.BFLOAT16
    in_bfloat16 = {given.name for given in session.get_inputs() if given.type == "tensor(bfloat16)"}
    values = {}
    for name, array in inputs.items():
        if name in in_bfloat16:
            values[name] = onnxruntime.OrtValue.ortvalue_from_numpy_with_onnx_type(bfloat16_bits(array), onnx_bfloat16)
        else:
            values[name] = onnxruntime.OrtValue.ortvalue_from_numpy(array)
    y = session.run_with_ort_values(None, values)[0]
    if y.data_type() != "tensor(bfloat16)":
        return y.numpy()
    byte_count = 2 * int(np.prod(y.shape()))
    bits = np.frombuffer(ctypes.string_at(y.data_ptr(), byte_count), np.uint16)
    return from_bfloat16_bits(bits.reshape(y.shape()), bfloat16_input)


def to_channels_last(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, *range(2, array.ndim), 1)


def to_channels_first(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, -1, *range(1, array.ndim - 1))


def run_exported(model: bytes, inputs: dict[str, np.ndarray], provider: str, bfloat16: bool, transposed: bool) -> Any:
    session = open_session(model, provider)
    x = to_channels_first(inputs["x"]).copy() if transposed else inputs["x"]
    arrays = {**inputs, "x": x}
    # In a part of a joint model, each name ends in the part's number.
    feeds = {given.name: arrays[given.name.rstrip("0123456789")] for given in session.get_inputs()}
    y = output_of(session, feeds, x if bfloat16 else None)
    return to_channels_last(y) if transposed else y


def interpolate(t: Any, **arguments: Any) -> Any:
    import torch

    return torch.nn.functional.interpolate(t, **arguments)


print(*start_exporter(device='', threads=2, dynamo=False, provider='CPUExecutionProvider'), flush=True)

x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475]]]], np.float32)
inputs = {"x": x}

call = partial(interpolate, mode='bilinear', align_corners=False, size=[1, 2])
model = export(call, inputs, dynamo=False, opset=9, device='', bfloat16=False, channels_last=False)
result = run_exported(model, inputs, provider='CPUExecutionProvider', bfloat16=False, transposed=False)

assert (result.shape, result.dtype) == ((1, 1, 1, 2), x.dtype), f"expected (1, 1, 1, 2) {x.dtype}, seen {result.shape} {result.dtype}"
