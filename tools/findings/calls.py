"""A defect's call and its inputs, as a reader sees them beside the finding."""

import ast
import inspect
from collections.abc import Iterator

import numpy as np

from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.pillow import run_on_planes
from conformance.backends.frameworks.printing import inlined, source_of, spelled_arguments
from conformance.backends.frameworks.recipe import Recipe, Step
from conformance.backends.routes.base import Route
from conformance.cases.model import Case, inputs_of
from conformance.cases.quantisation import quantisation_of
from reference.names import Array
from tools.findings.figures import number, numbers, shape_text

_MOST_SHOWN = 16  # elements, of an input that is given whole
_NAMES_OF_X = ("t",)  # as the adapters call their first argument
_NAMES_OF_PIECES = ("planes", "images")  # as do those whose framework takes one plane or image at a time
_STEPS_OF_ROUTES = {
    "onnxruntime+dynamic": "the model's shapes are made symbolic",
    "onnxruntime+graph": "the model goes through ONNX Runtime's graph optimiser",
    "openvino+onnx": "OpenVINO's ONNX importer reads the model, and OpenVINO runs it",
    "tensorflow+litert": "the TFLite converter makes a model of the call, and LiteRT runs that",
    "tensorflow+xla": "the call runs inside tf.function(jit_compile=True)",
    "torch+compile": "the call runs inside torch.compile(backend='inductor'), and not eagerly",
    "torch+decomposed": "the kernel is replaced by its decomposition, from torch._decomp.decomposition_table",
    "torch+onnx": "torch.onnx.export(dynamo={dynamo}) makes a model of the call, and ONNX Runtime runs that",
}
_WHAT_CALLS_BUILD = {
    "hexagon": "An ONNX model of one node, with any constant inputs, for ONNX Runtime's QNN provider.",
    "litert": "A model of one operator: its code, its options, and any constant input.",
    "ncnn": "A net of one layer: its type, and its parameters by number.",
    "onnxruntime": "An ONNX model of one node, with any constant inputs.",
    "openvino": "A node of a graph, which the script compiles and runs.",
    "paddlelite": "A program of one operator: its type, its inputs and its attributes.",
    "tflite-micro": "A model of one operator: its code, its options, and any constant input.",
    "tvm": "An expression of a Relax function, which the script builds and runs.",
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


def _plain_statements(call: Step) -> list[ast.Assign]:
    """The function's lines with the arguments written in, or none where those lines would not stand alone."""
    definitions, lines = source_of([call.function]).definitions, inlined(call)
    statements = ast.parse(lines).body
    assignments = [statement for statement in statements if isinstance(statement, ast.Assign)]
    # The name of a constant, such as INTER_LINEAR, becomes an attribute.
    has_every_argument = all(repr(value) in lines or f".{value}" in lines for value in call.arguments.values())
    stands_alone = len(definitions) == 1 and not _passes_on_other_options(definitions[0])
    return assignments if assignments == statements and has_every_argument and stands_alone else []


def _definitions(call: Step) -> str:
    return "\n\n\n".join([*source_of([call.function]).definitions, ""])


def _own_call(call: Step) -> str:
    """One or two lines where the arguments can be written in, and otherwise the function with its arguments."""
    if statements := _plain_statements(call):
        return "\n".join(ast.unparse(_CallItX().visit(statement)) for statement in statements)
    arguments = ", ".join([call.function.__name__, *spelled_arguments(call)])
    return f"{_definitions(call)}call = partial({arguments})  # which the script calls"


def _first_piece(framework: Framework, case: Case, recipe: Recipe, is_plane: bool) -> str:
    """Python for the first image of x as the call takes it, or for that image's first channel."""
    channels_last = case.layout == "NHWC"
    if is_plane:
        piece = "x[0, ..., 0]" if channels_last else "x[0, 0]"
    else:
        piece = "x[0]" if channels_last else "np.moveaxis(x[0], 0, -1).copy()"
    if framework.name != "pillow":
        return piece
    if is_plane:
        return f"Image.fromarray({piece}.copy())"
    return f"Image.frombytes({recipe.runner.arguments['mode']!r}, {tuple(case.shape[:1:-1])}, {piece}.tobytes())"


def _call_on_pieces(framework: Framework, case: Case, recipe: Recipe, pieces: str) -> Iterator[str]:
    """Of a framework that takes no batch. `pieces` is the name of the call's first parameter."""
    call = recipe.call
    is_plane = pieces == "planes" or recipe.runner.function is run_on_planes
    statements = _plain_statements(call)
    loop = statements[0].value if len(statements) == 1 else None
    if isinstance(loop, ast.ListComp) and ast.unparse(loop.generators[0].iter) == pieces:
        which = "channel of each image" if is_plane else "image"
        yield f"# The script makes this call on each {which}, and puts the results together in the layout of x."
        yield f"{ast.unparse(loop.generators[0].target)} = {_first_piece(framework, case, recipe, is_plane)}"
        yield f"y = {ast.unparse(loop.elt)}"
        return
    channels_last = case.layout == "NHWC"
    if is_plane:
        batch = f"[plane for image in {'np.moveaxis(x, -1, 1)' if channels_last else 'x'} for plane in image]"
    else:
        batch = "x" if channels_last else "np.moveaxis(x, 1, -1).copy()"
    further = [name for name in inputs_of(case) if name != "x"]
    yield "# The script puts the results together in the layout of x."
    yield f"{_definitions(call)}{pieces} = {batch}"
    yield f"y = {call.function.__name__}({', '.join([pieces, *further, *spelled_arguments(call)])})"


def _call_on_x(case: Case, recipe: Recipe) -> Iterator[str]:
    if any(step and step.arguments.get("channels_last") for step in (recipe.runner, recipe.builder)):
        axes = (0, len(case.shape) - 1, *range(1, len(case.shape) - 1))
        yield f"# The script permutes {'dy likewise, and ' if case.backward else ''}the result back."
        yield f"x = x.permute{axes}  # the call takes the channels second"
    elif any(step and step.arguments.get("transposed") for step in (recipe.runner, recipe.builder)):
        yield f"# These shapes are {case.layout}. The script transposes to and from the layout that the call takes."
    yield _own_call(recipe.call)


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


def _route_remarks(route: Route, recipe: Recipe) -> Iterator[str]:
    settings = {**recipe.runner.arguments, **(recipe.builder.arguments if recipe.builder else {})}
    yield f"Left out here: {_STEPS_OF_ROUTES[f'{route.name}+{route.route}'].format(**settings)}."
    if settings.get("neighbours"):
        convolution = "a 1×1 convolution and " if settings["convolved"] else ""
        yield f"Also left out: {convolution}a transposed copy before the call, and again after it. No value changes."
    if "before" in settings:
        before, after = (", ".join(name for name, _ in settings[side]) for side in ("before", "after"))
        yield f"Also left out: nodes that change no value, before it ({before}) and after it ({after})."


def _remarks(framework: Framework, case: Case, recipe: Recipe) -> Iterator[str]:
    if quantisation := quantisation_of(case):
        scale, zero_point, output_scale, output_zero_point = quantisation
        yield (
            f"Quantised: x has the scale {number(scale)} and the zero point {zero_point}, "
            f"and the result has {number(output_scale)} and {output_zero_point}."
        )
        yield "Left out here: the steps that give them those. The values above are the stored integers."
    if view := case.written.get("view"):
        yield f"Left out here: the input is a view ({view}), and no plain array."
    if case.layout == "NHWC":
        yield "The channels are last."
    if what_it_builds := _WHAT_CALLS_BUILD.get(framework.caller):
        yield what_it_builds
    if recipe.builder and (opset := recipe.builder.arguments.get("opset")):
        yield f"The model has opset {opset}."
    if isinstance(framework, Route):
        yield from _route_remarks(framework, recipe)
    if case.backward:
        yield f"Left out here: the backward pass, which takes dy. The result is the gradient of {case.gradient_of}."
    if recipe.runner.arguments.get("returns_float32") and case.dtype != "float32":
        yield f"Left out here: casts between {case.dtype} and the float32 that the call returns."


def call_text(framework: Framework, case: Case) -> str:
    recipe = framework.recipe(case, case.backward)
    inputs = [_input_line(name, array) for name, array in inputs_of(case).items()]
    remarks = [f"# {remark}" for remark in _remarks(framework, case, recipe)]
    first = next(iter(inspect.signature(recipe.call.function).parameters), "")
    call = _call_on_pieces(framework, case, recipe, first) if first in _NAMES_OF_PIECES else _call_on_x(case, recipe)
    return "\n".join([*inputs, *remarks, *call])
