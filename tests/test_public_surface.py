"""What programs may rely on. Names can be added here, and never taken away."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest
import typer

import corefsieve
from corefsieve.cli.app import build_app

ROOT = Path(__file__).resolve().parents[1]
PINNED = Path(__file__).with_name("public-surface.txt")
MODULES = [
    "",
    ".corpus",
    ".formats",
    ".lexicon",
    ".metrics",
    ".rerank",
    ".schemes",
    ".integrations.service",
]


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    marks = {inspect.Parameter.KEYWORD_ONLY: "=", inspect.Parameter.VAR_KEYWORD: "**"}
    return ", ".join(p.name + marks.get(p.kind, "") for p in parameters if p.name != "self")


def python_names():
    for suffix in MODULES:
        module = import_module(f"corefsieve{suffix}")
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield f"{path}({signature(value)})" if inspect.isfunction(value) else path
            for member, held in vars(value).items() if inspect.isclass(value) else ():
                if not member.startswith("_") or member == "__init__":
                    arguments = f"({signature(held)})" if inspect.isfunction(held) else ""
                    if "no_init" not in getattr(held, "__name__", "") and member != "model_config":
                        yield f"{path}.{member}{arguments}"


def commands():
    for name, command in typer.main.get_command(build_app()).commands.items():
        yield from (f"{name} {flag}" for p in command.params for flag in p.opts if flag[0] == "-")


def surface():
    from corefsieve.integrations.service.routes import router

    routes = (f"{method} {route.path}" for route in router.routes for method in route.methods)
    return sorted({*python_names(), *commands(), *routes})


def extends(new, old):
    """A function may gain arguments, if calls by place and by keyword mean what they did."""
    (name, *now), (old_name, *before) = (re.split(r"[(,)] ?", line) for line in (new, old))
    places = [argument for argument in before if argument.isidentifier()]
    return name == old_name and now[: len(places)] == places and set(before) <= set(now)


def test_surface_is_as_pinned():
    pytest.importorskip("fastapi")

    now, pinned = surface(), PINNED.read_text("utf-8").splitlines()
    lost = [old for old in pinned if not any(extends(new, old) for new in now)]

    assert lost == []
    assert sorted(set(now) - set(pinned)) == []


def test_every_public_name_is_listed_in_the_docs():
    pytest.importorskip("fastapi")
    page = (ROOT / "docs/api.md").read_text("utf-8")
    names = [name for each in MODULES for name in import_module(f"corefsieve{each}").__all__]

    assert [name for name in names if f"`{name}`" not in page] == []


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(corefsieve, "nothing")
