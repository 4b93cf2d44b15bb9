"""Run by the target's Python, with nothing but the package and the standard library to import from.

Many of the app's imports are inside functions, to keep cold starts short, so loading the app would not find them all.
"""

import ast
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import get_args


def imports_in(node: ast.AST) -> Iterator[ast.Import | ast.ImportFrom]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node
    is_for_mypy = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
    for child in () if is_for_mypy else ast.iter_child_nodes(node):
        yield from imports_in(child)


def faults_in(code: Path) -> Iterator[str]:
    for path in [code / "app.py", *sorted((code / "chalicelib").rglob("*.py"))]:
        place = path.relative_to(code)
        for statement in imports_in(ast.parse(path.read_bytes())):
            try:
                exec(ast.unparse(statement), {"__package__": ".".join(place.parent.parts)})
            except ImportError as error:
                yield f"{place}:{statement.lineno}: {error}"


def try_what_loads_late() -> None:
    import_module("app")
    aws = import_module("chalicelib.common.aws")
    for service in get_args(aws.Service):
        aws.client(service)
    # PyJWT imports without cryptography, and then knows no provider's algorithm.
    import_module("jwt").get_algorithm_by_name("RS256")
    for name in ("page.js", "docs.js", "sw.js", "swagger-ui-bundle.js", "swagger-ui.css"):
        if import_module("chalicelib.web.assets").find_asset(name) is None:
            sys.exit(f"{name} is missing")


if __name__ == "__main__":
    sys.path[:0] = sys.argv[1:]
    if faults := list(faults_in(Path(sys.argv[1]))):
        sys.exit("\n".join(faults))
    try_what_loads_late()
