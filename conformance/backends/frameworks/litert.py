"""A one-operator LiteRT model, built from the bundled schema."""

from importlib.metadata import version
from typing import Any

from conformance.backends.base import require
from conformance.backends.frameworks.recipe import Framework, Recipe, look_up, plain_target, size_only
from conformance.cases.model import Case
from reference.names import INTEGERS, Method

NEAREST, BILINEAR = (
    ("RESIZE_NEAREST_NEIGHBOR", "ResizeNearestNeighbor"),
    ("RESIZE_BILINEAR", "ResizeBilinear"),
)
CALLS: dict[Method, tuple[tuple[str, str], dict[str, Any]]] = {
    Method("nearest", "asymmetric", "floor"): (NEAREST, {}),
    Method("nearest", "half_pixel", "round_prefer_ceil"): (NEAREST, {"halfPixelCenters": True}),
    Method("nearest", "align_corners", "round_prefer_ceil"): (NEAREST, {"alignCorners": True}),
    Method("linear", "asymmetric"): (BILINEAR, {}),
    Method("linear"): (BILINEAR, {"halfPixelCenters": True}),
    Method("linear", "align_corners"): (BILINEAR, {"alignCorners": True}),
}
_IMPORTS = """\
import flatbuffers
from ai_edge_litert import interpreter as lite, schema_py_generated as schema"""
_RUN = """\
kind, quantization = schema.TensorType.{kind}, {quantization}
tensors = [schema.TensorT(list(t.shape), kind, quantization=quantization),
           schema.TensorT([len(second_input)], schema.TensorType.INT32, buffer=1),
           schema.TensorT({output}, kind, quantization=quantization)]
operator = schema.OperatorT(0, [0, 1], [2], schema.BuiltinOptions.{options}Options, options)
buffers = [schema.BufferT(), schema.BufferT(np.array(second_input, np.int32).view(np.uint8))]
model = schema.ModelT(3, [schema.OperatorCodeT(code, builtinCode=code)],
                      [schema.SubGraphT(tensors, [0], [2], [operator])], buffers=buffers)
builder = flatbuffers.Builder()
builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
runner = lite.Interpreter(model_content=bytes(builder.Output()),
                          experimental_op_resolver_type=lite.OpResolverType.{resolver})
runner.allocate_tensors()
runner.set_tensor(0, t)
runner.invoke()
result = runner.get_tensor(2){back}"""


class LiteRt(Framework):
    """The default kernels are XNNPACK's where it has one; `litert:builtin` runs without that delegate."""

    name = "litert"
    modules = ("ai_edge_litert",)
    variants = ("builtin",)
    refusals = r"Output type is \w+, requires [\w, ]+"

    def imports(self) -> str:
        return _IMPORTS

    def describe(self, names: dict[str, Any]) -> tuple[str, str]:
        if self.device.lower() not in ("", "cpu"):
            raise self.missing_device("it has cpu, which uses XNNPACK, and builtin, which does not")
        return version("ai-edge-litert"), "cpu" if self.variant else "cpu, XNNPACK"

    def resize(self, case: Case, backward: bool) -> Recipe:
        operator, options = look_up(CALLS, case)
        require(len(case.shape) == 4, "it resizes two spatial axes only")
        size = size_only(case)
        output = [case.shape[0], *(max(m, 1) for m in size), case.shape[1]]
        return self._around(case, backward, operator, options, size, output)

    def reshape(self, case: Case, backward: bool) -> Recipe:
        return self._around(case, backward, ("RESHAPE", "Reshape"), {}, plain_target(case), list(case.output_shape))

    def _around(
        self,
        case: Case,
        backward: bool,
        operator: tuple[str, str],
        options: dict[str, Any],
        second_input: list[int],
        output: list[int],
    ) -> Recipe:
        require(not backward, "no gradient")
        turn = case.op == "resize" and case.layout == "NCHW"
        call = f"code, options = schema.BuiltinOperator.{operator[0]}, schema.{operator[1]}OptionsT(**arguments)"
        unit_scale = "schema.QuantizationParametersT(scale=[1.0], zeroPoint=[0])"
        run = _RUN.format(
            kind=case.dtype.upper(),
            quantization=unit_scale if case.dtype in INTEGERS else None,
            output=output,
            options=operator[1],
            resolver="BUILTIN_WITHOUT_DEFAULT_DELEGATES" if self.variant else "AUTO",
            back=".transpose(0, 3, 1, 2)" if turn else "",
        )
        before = "t = x.transpose(0, 2, 3, 1).copy()" if turn else "t = x"
        if case.dtype == "bfloat16":  # a script holds these values in float32
            before = f"import ml_dtypes\n{before}.astype(ml_dtypes.bfloat16)"
            run += ".astype(x.dtype)"
        return Recipe(before, f"{call}\nsecond_input = {second_input}", run, options)
