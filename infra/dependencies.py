"""Installs requirements.txt for a target, without what Lambda would never read."""

import gzip
import json
import shutil
import sys
import sysconfig
import tempfile
from hashlib import sha256
from pathlib import Path
from typing import Any, get_args

from chalicelib.common import aws
from infra import BUILD, ROOT
from infra.programs import run
from infra.target import Target

LAMBDA_GLIBC_MINOR = 34
SERVICES: tuple[str, ...] = get_args(aws.Service)

_NEVER_READ = ("bin", "*.dist-info/RECORD", "**/*.pyi", "networkx/**/tests", "botocore/data/*/*/examples-1.json")
_SWAGGER_FILES = ("swagger-ui-bundle.js", "swagger-ui.css", "LICENSE")
# botocore's table of endpoints knows the WebSocket management API by this name.
_ENDPOINT_PREFIXES = {*SERVICES, "execute-api"}


def installed(target: Target) -> Path:
    """A folder that is kept for the next build, until the pins, the target or this file change."""
    requirements = ROOT / "requirements.txt"
    platform = sysconfig.get_platform() if target.is_native else "lambda"
    digest = sha256(requirements.read_bytes() + Path(__file__).read_bytes() + repr(SERVICES).encode()).hexdigest()
    folder = BUILD / "dependencies" / f"{target.runtime}-{platform}-{digest[:12]}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            unfinished = Path(scratch, "packages")
            _install(requirements, target, unfinished)
            trim(unfinished)
            compile_bytecode(unfinished, target)
            if not folder.exists():  # Another build may have got there first.
                unfinished.rename(folder)
    return folder


def compile_bytecode(folder: Path, target: Target) -> None:
    """Unchecked, since a zip does not keep the time stamps that bytecode is normally checked against."""
    options = ("-q", "-f", "--invalidation-mode", "unchecked-hash", "-s", folder, "-p", "/var/task")
    run(
        f"Python {target.version} cannot compile the code",
        target.executable,
        "-I",
        "-m",
        "compileall",
        *options,
        folder,
    )


def trim(folder: Path) -> None:
    data = folder / "botocore" / "data"
    unused = [service for service in data.iterdir() if service.is_dir() and service.name not in SERVICES]
    unused += [path for path in folder.glob("flask_swagger_ui/dist/*") if path.name not in _SWAGGER_FILES]
    for path in unused + [path for pattern in _NEVER_READ for path in folder.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)
    # Each cold start parses this file, which is mostly about other services.
    endpoints = json.loads((data / "endpoints.json").read_bytes())
    for partition in endpoints["partitions"]:
        partition["services"] = {
            name: each for name, each in partition["services"].items() if name in _ENDPOINT_PREFIXES
        }
    (data / "endpoints.json").write_text(json.dumps(endpoints), encoding="utf-8")
    for description in data.glob("*/*/service-2.json.gz"):
        bare = json.loads(gzip.decompress(description.read_bytes()), object_hook=_without_documentation)
        description.write_bytes(gzip.compress(json.dumps(bare).encode(), mtime=0))


def _without_documentation(fields: dict[str, Any]) -> dict[str, Any]:
    """It is most of a service's description, which each cold start parses too."""
    return {name: value for name, value in fields.items() if name != "documentation"}


def _install(requirements: Path, target: Target, folder: Path) -> None:
    options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--no-compile", "--only-binary", ":all:"]
    options += ["--no-binary", "http-ece"]  # It is pure Python, and is published only as source.
    options += ["--python-version", target.version, "--implementation", "cp"]
    if not target.is_native:
        tags = [f"manylinux_2_{minor}" for minor in range(LAMBDA_GLIBC_MINOR, 16, -1)] + ["manylinux2014"]
        options += [f"--platform={tag}_aarch64" for tag in tags]
    run(
        f"pip cannot install requirements.txt for {target.runtime} on {target.architecture}",
        *(sys.executable, "-m", "pip", "install", *options, f"--target={folder}", f"--requirement={requirements}"),
    )
