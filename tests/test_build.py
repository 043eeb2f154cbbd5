"""What can be checked of the build without compiling. `.ci/builds` does the rest."""

import ast
import dataclasses
import re
from importlib import import_module
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "src"
DECLARATIONS = sorted(SOURCE.rglob("*.pxd"))
FUNCTION = re.compile(r"cp?def (?!class )[^(\n]*?(\w+)\((.*?)\)", re.S)
CLASS = re.compile(r"cdef class (\w+).*\n((?:    .*\n|\n)*)")
each_file = pytest.mark.parametrize("path", DECLARATIONS, ids=lambda path: path.relative_to(SOURCE).as_posix())


def last_words(items):
    return [re.findall(r"\w+", item.partition("=")[0])[-1] for item in items.split(",") if item.strip()]


def without_item_types(text):
    return re.sub(r"\[.*?\]", "", text)


@each_file
def test_a_declared_function_has_the_parameters_of_its_source(path):
    tree = ast.parse(path.with_suffix(".py").read_text(encoding="utf-8"))
    written = [
        (node.name, [parameter.arg for parameter in node.args.args])
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
    ]
    for name, parameters in FUNCTION.findall(without_item_types(path.read_text())):
        assert (name, last_words(parameters)) in written


@each_file
def test_a_declared_dataclass_has_the_fields_of_its_source_in_their_order(path):
    module = import_module(".".join(path.relative_to(SOURCE).with_suffix("").parts))
    for name, body in CLASS.findall(without_item_types(path.read_text())):
        if dataclasses.is_dataclass(kind := getattr(module, name)):
            declared = [field for line in re.findall("cdef public (.*)", body) for field in last_words(line)]
            assert declared == [field.name for field in dataclasses.fields(kind)]


@each_file
def test_a_declared_class_declares_each_attribute_that_it_sets(path):
    """Once compiled it has room for no other."""
    tree = ast.parse(path.with_suffix(".py").read_text(encoding="utf-8"))
    sources = {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}
    for name, body in CLASS.findall(without_item_types(path.read_text())):
        declared = {field for line in re.findall(r"cdef ([^(\n]*)\n", body) for field in last_words(line)}
        stores = [n for n in ast.walk(sources[name]) if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)]
        assert {node.attr for node in stores if ast.unparse(node.value) == "self"} <= declared
