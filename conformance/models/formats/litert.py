"""A .tflite file. LiteRT runs it once on zeros, since it works some shapes out only then."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from conformance.models.formats.described import Reader

_MOST_VALUES = 16
# Operators whose outputs' shapes follow from the values of all their inputs, and from those of all but the first.
_ALL_INPUTS_STEER = (
    r"WHERE|UNIQUE|NON_MAX_SUPPRESSION_V\d|RANGE|FILL|IF|WHILE|SEGMENT_SUM|BROADCAST_ARGS|Flex\w+|RANDOM_\w+"
)
_LATER_INPUTS_STEER = (
    r"RESHAPE|RESIZE_\w+|TILE|(STRIDED_)?SLICE|(MIRROR_)?PAD(V2)?|TOPK_V2|BROADCAST_TO|EXPAND_DIMS|SPLIT_V|ONE_HOT|"
    r"SCATTER_ND|SPARSE_TO_DENSE|(SPACE_TO_BATCH|BATCH_TO_SPACE)_ND|TRANSPOSE|MEAN|SUM|REDUCE_\w+|UNSORTED_SEGMENT_\w+"
)


def unpacked(path: str) -> Any:
    from ai_edge_litert import schema_py_generated as schema

    content = Path(path).read_bytes()
    if not schema.Model.ModelBufferHasIdentifier(content, 0):
        raise ValueError("it does not start as one")
    return schema.ModelT.InitFromPackedBuf(content, 0)


def names_in(enumeration: str) -> dict[int, str]:
    from ai_edge_litert import schema_py_generated as schema

    return {number: name for name, number in vars(getattr(schema, enumeration)).items() if name.isupper()}


def stored_extents(tensor: Any) -> tuple[Any, ...]:
    """An open batch is the one that the file has beside it, which LiteRT takes unless it is told another."""
    shape = [] if tensor.shape is None else [int(extent) for extent in tensor.shape]
    signature = shape if tensor.shapeSignature is None else tensor.shapeSignature
    return tuple("?" if own < 0 and (axis or len(shape) == 1) else shape[axis] for axis, own in enumerate(signature))


def tensor_names(graph: Any) -> list[str]:
    """Distinct, which the file's own need not be."""
    inputs = {int(index) for index in graph.inputs}
    own = [(tensor.name or b"").decode(errors="replace") for tensor in graph.tensors]
    return [name if name and index in inputs else f"#{index}" for index, name in enumerate(own)]


def declared_inputs(path: str) -> list[dict[str, Any]]:
    graph = unpacked(path).subgraphs[0]
    names, types = tensor_names(graph), names_in("TensorType")
    tensors = {names[index]: graph.tensors[index] for index in graph.inputs}
    return [
        {"name": name, "extents": stored_extents(tensor), "dtype": types[tensor.type].lower()}
        for name, tensor in tensors.items()
    ]


def describe_operator(model: Any, subgraph: int, position: int, names: list[str]) -> dict[str, Any]:
    graph = model.subgraphs[subgraph]
    operator = graph.operators[position]
    code = model.operatorCodes[operator.opcodeIndex]
    number = max(code.builtinCode, code.deprecatedBuiltinCode)  # an older file has only the second
    op = code.customCode.decode(errors="replace") if code.customCode else names_in("BuiltinOperator").get(number, "")

    def named(indices: Any) -> list[str]:
        return [names[index] if index >= 0 else "" for index in (() if indices is None else indices)]

    inputs, outputs = named(operator.inputs), named(operator.outputs)
    steering = inputs[:1] if op == "TRANSPOSE_CONV" else []
    if re.fullmatch(_ALL_INPUTS_STEER, op):
        steering = inputs
    elif re.fullmatch(_LATER_INPUTS_STEER, op):
        steering = inputs[1:]
    link: dict[str, Any] = {"inputs": inputs, "outputs": outputs, "steering": steering}
    link |= {"reads_only_shapes": op in ("SHAPE", "RANK"), "is_random": bool(re.match("RANDOM|MULTINOMIAL", op))}
    options = vars(operator.builtinOptions) if operator.builtinOptions else {}
    return {
        "name": f"{subgraph}:{position}" if subgraph else str(position),
        "op": op,
        "attributes": {name: np.asarray(value).tolist() for name, value in options.items()},
        "link": link,
        "inside": f"subgraph {subgraph}" if subgraph else "",
    }


def stored_tensor(model: Any, tensor: Any) -> dict[str, Any]:
    dtype, extents = names_in("TensorType")[tensor.type].lower(), stored_extents(tensor)
    described: dict[str, Any] = {"dtype": dtype, "shape": None if "?" in extents else extents}
    content = model.buffers[tensor.buffer].data
    if content is not None and dtype in ("int32", "int64") and np.prod(tensor.shape) <= _MOST_VALUES:
        described["values"] = np.frombuffer(bytes(content), dtype).tolist()
    steps = tensor.quantization
    if steps and steps.scale is not None and len(steps.scale) == 1:
        described["quantisation"] = float(steps.scale[0]), 0 if steps.zeroPoint is None else int(steps.zeroPoint[0])
    return described


def after_a_run(path: str, graph: Any, inputs: list[dict[str, Any]]) -> Any:
    from ai_edge_litert import interpreter as lite

    interpreter = lite.Interpreter(
        model_path=path,
        experimental_op_resolver_type=lite.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
        experimental_preserve_all_tensors=True,
    )
    by_index = dict(zip(map(int, graph.inputs), inputs, strict=True))
    for index, one in by_index.items():
        if one["shape"] is not None:
            interpreter.resize_tensor_input(index, one["shape"])
    interpreter.allocate_tensors()
    for details in interpreter.get_input_details():
        values = by_index[details["index"]]["values"]
        array = np.zeros(details["shape"]) if values is None else np.reshape(values, details["shape"])
        interpreter.set_tensor(details["index"], array.astype(details["dtype"]))
    interpreter.invoke()
    return interpreter


def describe(path: str, inputs: list[dict[str, Any]], _audited: str) -> dict[str, Any]:
    model = unpacked(path)
    main = model.subgraphs[0]
    names = tensor_names(main)
    operations = []
    for subgraph, graph in enumerate(model.subgraphs):
        own_names = [f"{subgraph}{name}" for name in tensor_names(graph)] if subgraph else names
        operations += [
            describe_operator(model, subgraph, place, own_names) for place in range(len(graph.operators or ()))
        ]
    tensors = {name: stored_tensor(model, tensor) for name, tensor in zip(names, main.tensors, strict=True)}

    try:
        interpreter = after_a_run(path, main, inputs)
    except (RuntimeError, ValueError) as error:  # as with an operator that only another build has
        if any(one["shape"] not in (None, tensors[one["name"]]["shape"]) for one in inputs):
            raise  # the shapes in the file are for other inputs
        return {"operations": operations, "tensors": tensors, "not_run": " ".join(str(error).split())}

    for details in interpreter.get_tensor_details():
        if details["index"] < len(names):  # the rest are the kernels' own
            tensor = tensors[names[details["index"]]]
            tensor["shape"] = tuple(map(int, details["shape"]))
            if tensor["dtype"] in ("int32", "int64") and 0 < np.prod(tensor["shape"]) <= _MOST_VALUES:
                tensor["values"] = interpreter.get_tensor(details["index"]).ravel().tolist()
    return {"operations": operations, "tensors": tensors, "ran": True}


READER = Reader("litert", "a LiteRT model", declared_inputs, describe, keeps_input_order=False)
