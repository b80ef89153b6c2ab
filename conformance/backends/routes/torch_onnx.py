"""`torch.onnx.export`, and then ONNX Runtime."""

import io
import re
import warnings
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numpy as np

from conformance.backends.frameworks.conversions import to_channels_first, to_channels_last
from conformance.backends.frameworks.onnxruntime import (
    CPU_PROVIDER,
    OnnxRuntime,
    open_session,
    output_of,
    start_onnxruntime,
)
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.backends.frameworks.torch import Torch, load, start_torch
from conformance.backends.routes.base import Route, StopOnRoute, joined_versions
from conformance.cases.model import Case
from conformance.cases.readers import whole, word
from conformance.errors import InputError
from conformance.hosts.answers import require
from conformance.hosts.road import Origin

_LOWEST_OPSET = 7  # that ONNX Runtime reads
_LOWEST_OPSET_OF_DYNAMO = 18  # below it, that exporter converts its model afterwards, or leaves it as it is
_EXPORTERS_REFUSALS = (
    r"No ONNX function found for <OpOverload\(op='[\w.]+'"
    r"|Exporting the operator '[\w:]+' to ONNX opset version \d+ is not supported"
    r"|Unsupported: ONNX export of [^\n]*?(?=\. |\n|$)|Unsupported ONNX opset version: \d+"
    r"|ScalarType \w+ is an unexpected tensor scalar type"
)


def start_exporter(device: str, threads: int, dynamo: bool, provider: str) -> tuple[str, str]:
    runtime_version, _ = start_onnxruntime(provider)
    torch_version, device_name = start_torch(device, threads)
    import onnx  # noqa: F401  so that a missing one shows at the start

    versions = {"onnxruntime": runtime_version}
    if dynamo:
        import onnxscript

        versions = {"onnxscript": onnxscript.__version__, **versions}
    return joined_versions(torch_version, versions), f"{device_name}, then {provider}"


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


def example_of(array: np.ndarray, device: str, bfloat16: bool, channels_last: bool) -> Any:
    """Its channels are second. Those of a channels-last case are last in memory, as on `torch`."""
    tensor = load(np.array(array), device, bfloat16)
    return tensor.permute(0, -1, *range(1, tensor.dim() - 1)) if channels_last else tensor


def examples_of(inputs: dict[str, np.ndarray], device: str, bfloat16: bool, channels_last: bool) -> dict[str, Any]:
    """Only x has a layout."""
    return {name: example_of(array, device, bfloat16, channels_last and name == "x") for name, array in inputs.items()}


def called_on(call: Callable[..., Any], names: list[str], tensors: Any) -> Any:
    further = {name: tensors[place] for place, name in enumerate(names)}
    return call(further.pop("x"), **further)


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


def export_together(
    calls: list[Callable[..., Any]], inputs: list[dict[str, np.ndarray]], arguments: list[dict[str, Any]]
) -> list[bytes]:
    """One export, cut into a model for each call. Most of an export's time does not depend on the model."""
    import onnx.utils
    import torch

    class Model(torch.nn.Module):  # type: ignore[misc]
        def forward(self, *tensors: Any) -> Any:
            return tuple(called_on(calls[place], list(inputs[place]), tensors[starts[place] :]) for place in places)

    places = range(len(calls))
    starts: list[int] = []  # of each call's inputs among those of all
    examples: list[Any] = []
    for place, its in enumerate(arguments):
        starts.append(len(examples))
        examples += examples_of(inputs[place], its["device"], its["bfloat16"], its["channels_last"]).values()
    own_names = [[f"{name}{place}" for name in inputs[place]] for place in places]
    names = {
        "input_names": [name for of_one_call in own_names for name in of_one_call],
        "output_names": [f"y{place}" for place in places],
    }
    model = exported(Model().eval(), tuple(examples), arguments[0]["dynamo"], arguments[0]["opset"], **names)
    extractor = onnx.utils.Extractor(model)
    return [extractor.extract_model(own_names[place], [f"y{place}"]).SerializeToString() for place in places]


def run_exported(model: bytes, inputs: dict[str, np.ndarray], provider: str, bfloat16: bool, transposed: bool) -> Any:
    session = open_session(model, provider)
    x = to_channels_first(inputs["x"]).copy() if transposed else inputs["x"]
    arrays = {**inputs, "x": x}
    # In a part of a joint model, each name ends in the part's number.
    feeds = {given.name: arrays[given.name.rstrip("0123456789")] for given in session.get_inputs()}
    y = output_of(session, feeds, x if bfloat16 else None)
    return to_channels_last(y) if transposed else y


def describe_exported(model: bytes, _inputs: dict[str, np.ndarray]) -> dict[str, Any]:
    return {"form": "onnx", "model": model}


def _opset(text: str) -> int:
    opset = whole(text)
    if opset < _LOWEST_OPSET:
        raise InputError(f"ONNX Runtime reads no opset below {_LOWEST_OPSET}")
    return opset


def _provider(text: str) -> str:
    if not re.fullmatch(r"\w+ExecutionProvider", text):
        raise InputError(f"{text!r} is not a name such as CUDAExecutionProvider")
    return text


class TorchOnnx(Route, Torch):
    route = "onnx"
    tool = "torch.onnx.export"
    builds_with_its_tool = True
    builder_modules = ("onnx",)  # what was written is read here
    option_readers: ClassVar = {
        "opset": _opset,
        "exporter": word("exporter", ("dynamo", "torchscript")),
        "provider": _provider,
    }
    refusals = f"{_EXPORTERS_REFUSALS}|{Torch.refusals}|{OnnxRuntime.refusals}"

    def __init__(self, device: str = "", options: Mapping[str, Any] | None = None) -> None:
        super().__init__(device, options)
        self._opset: int | None = self.options.get("opset")
        self._provider: str = self.options.get("provider", CPU_PROVIDER)
        is_old_opset = self._opset is not None and self._opset < _LOWEST_OPSET_OF_DYNAMO
        self._dynamo = self.options.get("exporter", "torchscript" if is_old_opset else "dynamo") == "dynamo"
        self.modules = (
            ("torch", "onnx", "onnxscript", "onnxruntime") if self._dynamo else ("torch", "onnx", "onnxruntime")
        )
        self.unrolls_windows = self._dynamo
        self.budget = 400 if self._dynamo else 6000

    @property
    def settings(self) -> dict[str, Any]:
        return {**self.options, "exporter": "dynamo" if self._dynamo else "torchscript"}

    def start(self) -> Step:
        return step(start_exporter, **super().start().arguments, dynamo=self._dynamo, provider=self._provider)

    def stops(self) -> list[StopOnRoute]:
        runtime = OnnxRuntime(self._provider)
        name = runtime.name if runtime.on_default_device else f"{runtime.name}:{self._provider}"
        return [self.stop_without_route(Origin.SOURCE, Torch), StopOnRoute(Origin.RUNTIME, name, runtime)]

    def joint_builder(self) -> Step | None:
        return step(export_together) if self._dynamo else None

    def around(self, call: Step, case: Case, backward: bool) -> Recipe:
        require(not backward, "an exported model has no gradient")
        eager = super().around(call, case, backward).runner.arguments
        loading = {name: eager[name] for name in ("device", "bfloat16", "channels_last")}
        runner = step(
            run_exported, provider=self._provider, bfloat16=eager["bfloat16"], transposed=eager["channels_last"]
        )
        builder = step(export, dynamo=self._dynamo, opset=self._opset, **loading)
        return Recipe(call, runner, builder, step(describe_exported))
