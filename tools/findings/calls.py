"""A defect's call and its inputs, as a reader sees them beside the finding."""

import ast
from collections.abc import Iterator

import numpy as np

from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.printing import inlined, source_of, spelled_arguments
from conformance.backends.frameworks.recipe import Recipe, Step
from conformance.backends.routes.base import Route
from conformance.cases.model import Case, inputs_of
from conformance.cases.quantisation import quantisation_of
from reference.names import Array
from tools.findings.figures import number, numbers, shape_text

_MOST_SHOWN = 16  # elements, of an input that is given whole
_NAMES_OF_X = ("t",)  # as the adapters call their first argument
_WHAT_CALLS_BUILD = {
    "litert": "A model of one operator: its code, its options, and any constant input.",
    "ncnn": "A net of one layer: its type, and its parameters by number.",
    "onnxruntime": "An ONNX model of one node, with any constant inputs.",
    "paddlelite": "A program of one operator: its type, its inputs and its attributes.",
}


class _CallItX(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.Name:
        return ast.Name("x", node.ctx) if node.id in _NAMES_OF_X else node


def _passes_on_other_options(definition: str) -> bool:
    """As in `f(**options)`, where those are not the function's own. Writing the arguments in would lose them."""
    function = ast.parse(definition).body[0]
    assert isinstance(function, ast.FunctionDef)
    own = function.args.kwarg and function.args.kwarg.arg
    unpacked = (node.value for node in ast.walk(function) if isinstance(node, ast.keyword) and node.arg is None)
    return any(ast.unparse(value) != own for value in unpacked)


def _own_call(call: Step) -> str:
    """One or two lines where the arguments can be written in, and otherwise the function with its arguments."""
    definition, lines = source_of([call.function]).definitions[-1], inlined(call)
    statements = ast.parse(lines).body
    is_plain = bool(statements) and all(isinstance(statement, ast.Assign) for statement in statements)
    # The name of a constant, such as INTER_LINEAR, becomes an attribute.
    has_every_argument = all(repr(value) in lines or f".{value}" in lines for value in call.arguments.values())
    if is_plain and has_every_argument and not _passes_on_other_options(definition):
        return "\n".join(ast.unparse(_CallItX().visit(statement)) for statement in statements)
    return f"{definition}\n\n\ncall = partial({', '.join([call.function.__name__, *spelled_arguments(call)])})"


def _input_line(name: str, array: Array) -> str:
    heading = f"# {name}: {array.dtype.name}, shape {shape_text(array.shape)}"
    values = array.astype(np.float64).ravel()
    if not values.size:
        return heading
    if (values == values[0]).all():
        return f"{heading}, all {number(values[0])}"
    if values.size <= _MOST_SHOWN:
        return f"{heading}, values {numbers(values)}"
    finite = values[np.isfinite(values)]
    special = ", and some that are not finite" if finite.size < values.size else ""
    return f"{heading}, values from {number(finite.min())} to {number(finite.max())}{special}"


def _remarks(framework: Framework, case: Case, recipe: Recipe) -> Iterator[str]:
    if quantisation := quantisation_of(case):
        scale, zero_point, output_scale, output_zero_point = quantisation
        yield (
            f"Quantised: x has the scale {number(scale)} and the zero point {zero_point}, "
            f"and the result has {number(output_scale)} and {output_zero_point}."
        )
    if recipe.runner.arguments.get("transposed"):
        yield f"These shapes are {case.layout}. The script transposes to and from the layout that the call takes."
    elif case.layout == "NHWC":
        yield "The channels are last."
    if what_it_builds := _WHAT_CALLS_BUILD.get(framework.caller):
        yield what_it_builds
    if isinstance(framework, Route):
        yield f"The call goes through {framework.tool}."
    if recipe.builder and (opset := recipe.builder.arguments.get("opset")):
        yield f"The model has opset {opset}."
    if case.backward:
        yield f"The result is the gradient of {case.gradient_of}, where that of the output is dy."


def call_text(framework: Framework, case: Case) -> str:
    recipe = framework.recipe(case, case.backward)
    inputs = [_input_line(name, array) for name, array in inputs_of(case).items()]
    remarks = [f"# {remark}" for remark in _remarks(framework, case, recipe)]
    return "\n".join([*inputs, *remarks, _own_call(recipe.call)])
