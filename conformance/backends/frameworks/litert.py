"""LiteRT: a one-operator model, built from the bundled schema."""

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np

from conformance.backends.frameworks.base import ANY_ARRAY, Framework
from conformance.backends.frameworks.conversions import to_channels_first, to_channels_last
from conformance.backends.frameworks.litert_gpu import GPU_REFUSALS, GPU_SETUP, compile_for_gpu, run_compiled
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.backends.frameworks.vulkan import choose_gpu
from conformance.cases.model import Case
from conformance.cases.quantisation import QUANTISATION_NAMES, quantisation_argument, quantisation_of
from conformance.hosts.answers import require

_NOT_DELEGATED = "(TfLiteXNNPackDelegate) failed to prepare"
TYPE_NOT_LISTED = r"data_type == kTfLite\w+( \|\| data_type == kTfLite\w+)+ was not true"  # a kernel's check


def start_litert(device: str, xnnpack: bool) -> tuple[str, str]:
    from importlib.metadata import version

    import ai_edge_litert.interpreter  # noqa: F401  so that a broken install shows at the start

    if device.lower() not in ("", "cpu"):
        raise NotImplementedError("it has cpu, which uses XNNPACK, and builtin, which does not, and gpu")
    return version("ai-edge-litert"), "cpu, XNNPACK" if xnnpack else "cpu"


def one_operator_model(
    call: Callable[[], Any], x: np.ndarray, output_shape: list[int], quantisation: tuple[Any, ...] | None = None
) -> bytes:
    """Its narrow integer types are all quantised, so a plain one has the scale 1 and the zero point 0."""
    import flatbuffers
    from ai_edge_litert import schema_py_generated as schema

    code, options, second_input = call()
    kind = getattr(schema.TensorType, x.dtype.name.upper())
    of_input = of_output = None
    if x.dtype.name in ("uint8", "int8", "uint16", "int16"):
        input_scale, input_zero_point, output_scale, output_zero_point = quantisation or (1.0, 0, 1.0, 0)
        of_input = schema.QuantizationParametersT(scale=[input_scale], zeroPoint=[input_zero_point])
        of_output = schema.QuantizationParametersT(scale=[output_scale], zeroPoint=[output_zero_point])
    tensors = [schema.TensorT(list(x.shape), kind, quantization=of_input)]
    buffers = [schema.BufferT()]
    if second_input is not None:
        tensors.append(schema.TensorT([len(second_input)], schema.TensorType.INT32, buffer=1))
        buffers.append(schema.BufferT(np.array(second_input, np.int32).view(np.uint8)))
    inputs, outputs = list(range(len(tensors))), [len(tensors)]
    tensors.append(schema.TensorT(output_shape, kind, quantization=of_output))
    options_kind = getattr(schema.BuiltinOptions, type(options).__name__[:-1])  # the class's name ends in T
    graph = schema.SubGraphT(tensors, [0], outputs, [schema.OperatorT(0, inputs, outputs, options_kind, options)])
    model = schema.ModelT(3, [schema.OperatorCodeT(code, builtinCode=code)], [graph], buffers=buffers)

    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())


def interpret(model: bytes, x: np.ndarray, xnnpack: bool) -> Any:
    from ai_edge_litert import interpreter as lite

    resolver = lite.OpResolverType.AUTO if xnnpack else lite.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
    interpreter = lite.Interpreter(model_content=model, experimental_op_resolver_type=resolver)
    interpreter.allocate_tensors()
    interpreter.set_tensor(interpreter.get_input_details()[0]["index"], x)
    interpreter.invoke()
    return interpreter.get_tensor(interpreter.get_output_details()[0]["index"])


def run(
    call: Callable[[], Any],
    inputs: dict[str, np.ndarray],
    output_shape: list[int],
    xnnpack: bool,
    bfloat16: bool,
    transposed: bool,
    quantisation: tuple[Any, ...] | None = None,
) -> Any:
    x = to_channels_last(inputs["x"]).copy() if transposed else inputs["x"]
    if bfloat16:
        import ml_dtypes

        x = x.astype(ml_dtypes.bfloat16)

    result = interpret(one_operator_model(call, x, output_shape, quantisation), x, xnnpack)

    if transposed:
        result = to_channels_first(result)
    return result.astype(inputs["x"].dtype) if bfloat16 else result


def start_gpu() -> tuple[str, str, str]:
    from importlib.metadata import version

    name, kind = choose_gpu()
    from ai_edge_litert import schema_py_generated as schema

    # LiteRT opens the GPU for its first model, so only a model shows whether it can.
    flatten = schema.BuiltinOperator.RESHAPE, schema.ReshapeOptionsT(), [4]
    try:
        compile_for_gpu(one_operator_model(lambda: flatten, np.zeros((2, 2), np.float32), [4]), enforce_f32=True)
    except RuntimeError as error:
        raise NotImplementedError(f"it compiles no model for {name}: {error}") from None
    return version("ai-edge-litert"), name, kind


def run_on_gpu(
    call: Callable[[], Any],
    inputs: dict[str, np.ndarray],
    output_shape: list[int],
    enforce_f32: bool,
    transposed: bool,
    quantisation: tuple[Any, ...] | None = None,
) -> np.ndarray:
    x = to_channels_last(inputs["x"]) if transposed else inputs["x"]
    result = run_compiled(compile_for_gpu(one_operator_model(call, x, output_shape, quantisation), enforce_f32), x)
    return to_channels_first(result) if transposed else result


class LiteRt(Framework):
    """The default kernels are XNNPACK's where it has one; `litert:builtin` runs without that delegate."""

    name = "litert"
    modules = ("ai_edge_litert",)
    size_bits = 32
    variants = ("builtin",)
    runner_fields = ANY_ARRAY | QUANTISATION_NAMES
    refusals = rf"Output type is \w+, requires [\w, ]+|{TYPE_NOT_LISTED}"
    setups: ClassVar = {"gpu": GPU_SETUP}

    def __init__(self, device: str = "") -> None:
        super().__init__(device)
        self.on_gpu = self.device.lower() == "gpu"
        if self.on_gpu:
            self.refusals, self.runner_fields = GPU_REFUSALS, QUANTISATION_NAMES

    def start(self) -> Step:
        return step(start_gpu) if self.on_gpu else step(start_litert, device=self.device, xnnpack=not self.variant)

    def refusal_in(self, error: Exception, case: Case) -> str | None:
        quantisation = quantisation_of(case)
        if quantisation and not quantisation.same_on_both_sides and _NOT_DELEGATED in str(error):
            return "XNNPACK refuses another scale or zero point in the output"
        return super().refusal_in(error, case)

    def around(
        self, call: Step, case: Case, backward: bool, output_shape: list[int], *, on_images: bool = False
    ) -> Recipe:
        """`call` returns the operator's code, its options, and its second input or None. Images are channels-last."""
        require(not backward, "no gradient")
        transposed = on_images and case.layout == "NCHW"
        require(not (transposed and case.view), "the channels are moved last in a dense copy")
        options = {"output_shape": output_shape, "transposed": transposed, **quantisation_argument(case)}
        if self.on_gpu:
            require(case.dtype not in ("bfloat16", "uint16", "int16"), f"its GPU buffers have no {case.dtype}")
            # It computes in half precision unless it is told otherwise.
            enforce_f32 = case.dtype not in ("float16", "uint8", "int8")
            return Recipe(call, step(run_on_gpu, **options, enforce_f32=enforce_f32))
        return Recipe(call, step(run, **options, xnnpack=not self.variant, bfloat16=case.dtype == "bfloat16"))


FRAMEWORK = LiteRt
