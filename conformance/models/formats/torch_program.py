"""A program that torch.export saved. Its nodes carry their shapes as formulas, so the network is not run."""

import re
import zipfile
import zlib
from pathlib import Path
from typing import Any

from conformance.models.formats.described import Reader

_TAKES_A_NUMBER_OUT = r"^aten\.(select|unbind|item|_local_scalar_dense)\.|getitem"


def user_inputs(program: Any) -> dict[str, Any]:
    """What stands for each: a tensor without data, or a number."""
    names = program.graph_signature.user_inputs
    placeholders = (node for node in program.graph.nodes if node.op == "placeholder" and node.name in names)
    return {node.name: node.meta.get("val") for node in placeholders}


def formula(number: Any) -> Any:
    import sympy

    return number.node.expr if hasattr(number, "node") else sympy.sympify(number)


def declared_inputs(path: str) -> list[dict[str, Any]]:
    import torch

    inputs: list[dict[str, Any]] = []
    for name, value in user_inputs(torch.export.load(path)).items():
        if isinstance(value, torch.Tensor):
            # torch's own names for the open extents are not the ones that the user wrote.
            extents = tuple("?" if formula(extent).free_symbols else int(extent) for extent in value.shape)
            dtype = "int64" if value.dtype in (torch.int32, torch.int64) else ""  # these may be sizes
            inputs.append({"name": name, "extents": extents, "dtype": dtype})
        elif isinstance(value, torch.SymInt):
            inputs.append({"name": name, "extents": (), "dtype": "int64"})
    return inputs


def solve_symbols(program: Any, inputs: list[dict[str, Any]]) -> dict[Any, Any]:
    import sympy

    declared = user_inputs(program)
    known: dict[Any, Any] = {}
    for one in inputs:
        value = declared[one["name"]]
        is_a_number = not hasattr(value, "shape")
        formulas, numbers = ([value], one["values"] or ["?"]) if is_a_number else (value.shape, one["extents"])
        for own, given in zip(formulas, numbers, strict=True):
            if isinstance(given, str):
                continue
            left = formula(own).subs(known)
            if len(left.free_symbols) == 1:
                (symbol,) = left.free_symbols
                for root in sympy.solve(left - int(given), symbol):
                    known[symbol] = root
            limits = program.range_constraints.get(formula(own))
            if formula(own).subs(known) != int(given) or (limits and int(given) not in limits):
                within = f" from {limits.lower} to {limits.upper}" if limits else ""
                raise ValueError(f"{one['name']} was exported with {formula(own)}{within} in place of {int(given)}")
    return known


def copy_flat(module: Any, graph: Any, copies: dict[Any, Any], opened: list[Any]) -> Any:
    """Copies its nodes into `graph`, with the bodies of no_grad and autocast in their places. Gives its results."""
    import operator

    from torch.fx import map_arg

    *nodes, output = module.graph.nodes
    for node in nodes:
        if getattr(node.target, "__name__", "") in ("wrap_with_set_grad_enabled", "wrap_with_autocast"):
            place = next(place for place, one in enumerate(node.args) if getattr(one, "op", "") == "get_attr")
            body = getattr(module, node.args[place].target)
            arguments = map_arg(node.args[place + 1 :], copies.get)
            copies.update(zip(body.graph.find_nodes(op="placeholder"), arguments, strict=True))
            opened.append(body)
            copies[node] = copy_flat(body, graph, copies, opened)
        elif node.target is operator.getitem and isinstance(copies.get(node.args[0]), (tuple, list)):
            copies[node] = copies[node.args[0]][node.args[1]]
        elif node not in copies:
            copies[node] = graph.node_copy(node, copies.get)
    return map_arg(output.args[0], copies.get)


def symbols_read_from_sizes(graph: Any, inputs: list[dict[str, Any]]) -> dict[Any, Any]:
    """Runs the few nodes that take numbers out of the inputs whose values are given."""
    import torch

    given = {one["name"]: one for one in inputs if one["values"] is not None}
    values, known = {}, {}
    for node in graph.nodes:
        if node.name in given and isinstance(node.meta["val"], torch.Tensor):
            values[node] = torch.tensor(given[node.name]["values"]).long().reshape(given[node.name]["shape"])
        elif re.search(_TAKES_A_NUMBER_OUT, str(node.target)) and all(one in values for one in node.all_input_nodes):
            values[node] = node.target(*torch.fx.map_arg(node.args, values.get))
            if isinstance(node.meta.get("val"), torch.SymInt):
                known[formula(node.meta["val"])] = values[node]
    return known


def describe_value(value: Any, known: dict[Any, Any]) -> dict[str, Any] | None:
    import torch

    if isinstance(value, torch.Tensor):
        extents = [formula(extent).subs(known) for extent in value.shape]
        shape = tuple(map(int, extents)) if all(extent.is_number for extent in extents) else None
        return {"dtype": str(value.dtype).removeprefix("torch."), "shape": shape}
    if isinstance(value, (int, float, torch.SymInt, torch.SymFloat)) and not isinstance(value, bool):
        number = formula(value).subs(known)
        if number.is_number:
            return {"dtype": "", "shape": (), "values": [int(number) if number.is_integer else float(number)]}
    return None


def plain(argument: Any) -> Any:
    if isinstance(argument, (list, tuple)):
        return [plain(item) for item in argument]
    return argument if argument is None or isinstance(argument, (int, float)) else str(argument)


def describe_node(node: Any, inside: str) -> dict[str, Any]:
    import torch

    schema = getattr(node.target, "_schema", None)
    names = [argument.name for argument in schema.arguments] if schema else []
    arguments = {**dict(zip(names, node.args, strict=False)), **node.kwargs}
    op = str(node.target) if schema else getattr(node.target, "__name__", str(node.target))
    numbers = [one.name for one in node.all_input_nodes if not isinstance(one.meta.get("val"), torch.Tensor)]
    inputs = [one.name for one in node.all_input_nodes]
    # A value that is read from a tensor has a symbol of its own.
    steering = inputs if node.meta.get("unbacked_bindings") else numbers
    link = {"inputs": inputs, "outputs": [node.name], "steering": steering, "reads_only_shapes": "sym_size" in op}
    attributes = {name: plain(value) for name, value in arguments.items()}
    return {"name": node.name, "op": op, "attributes": attributes, "link": link, "inside": inside}


def describe(path: str, inputs: list[dict[str, Any]], _audited: str) -> dict[str, Any]:
    import torch

    program = torch.export.load(path)
    main, opened = torch.fx.Graph(), [program.graph_module]
    copy_flat(program.graph_module, main, {}, opened)
    graphs = {"": main}
    for name, module in program.graph_module.named_modules():
        if module not in opened and hasattr(module, "graph"):
            graphs[f"the subgraph {name}"] = module.graph

    operations = []
    for inside, graph in graphs.items():
        operations += [describe_node(node, inside) for node in graph.nodes if node.op == "call_function"]
    known = solve_symbols(program, inputs) | symbols_read_from_sizes(main, inputs)
    values = {node.name: describe_value(node.meta.get("val"), known) for node in main.nodes}
    return {"operations": operations, "tensors": {name: value for name, value in values.items() if value}}


def companion_for(path: Path) -> str | None:
    """torch loads a program only where all its operators are registered."""
    try:
        with zipfile.ZipFile(path) as archive:
            graphs = (archive.read(name) for name in archive.namelist() if name.endswith(".json"))
            return "torchvision" if any(b"torch.ops.torchvision." in graph for graph in graphs) else None
    except (zipfile.BadZipFile, zlib.error, OSError, RuntimeError, ValueError, EOFError):  # torch's loader says why
        return None


READER = Reader(
    "torch",
    "a program of torch.export",
    declared_inputs,
    describe,
    quantises="dequantize",
    runs_code="torch's loader unpickles parts of a .pt2 file, which can run any code",
    companion_for=companion_for,
)
