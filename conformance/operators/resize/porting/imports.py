"""Import statements before a call, which say what its names stand for. Nothing is imported."""

import ast


class _InFull(ast.NodeTransformer):
    def __init__(self, full_names: dict[str, str]) -> None:
        self._full_names = full_names

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self._full_names or not isinstance(node.ctx, ast.Load):
            return node
        return ast.parse(self._full_names[node.id], mode="eval").body


def with_imports_applied(statements: list[ast.stmt]) -> list[ast.stmt]:
    """The other statements, with each imported name written in full."""
    full_names: dict[str, str] = {}
    others = []
    for statement in statements:
        match statement:
            case ast.Import(names):
                full_names |= {alias.asname: alias.name for alias in names if alias.asname}
            case ast.ImportFrom(str(module), names, level=0) if all(alias.name != "*" for alias in names):
                full_names |= {alias.asname or alias.name: f"{module}.{alias.name}" for alias in names}
            case _:
                others.append(statement)
    return [_InFull(full_names).visit(statement) for statement in others]
