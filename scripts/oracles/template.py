"""Reads a case file and expands its defaults, `variants`, `each`, `matrix` and `exclude`."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from .variants import Tree, listed, varied


class Loader(yaml.SafeLoader):
    """Leaves scalars as text, since only a dtype or a signature can say what `-0` or `1e3` is."""


Loader.yaml_implicit_resolvers = {
    first: [(tag, form) for tag, form in resolvers if tag.endswith((":null", ":merge"))]
    for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
}


def substituted(tree: Tree, variables: dict[str, Tree]) -> Tree:
    if isinstance(tree, dict):
        pairs = ((substituted(key, variables), substituted(tree[key], variables)) for key in tree)
        return dict(pairs)
    if isinstance(tree, list):
        return [substituted(item, variables) for item in tree]
    if tree is None or "$" not in tree:
        return tree
    if re.fullmatch(r"\$[^\W\d][\w-]*", tree):
        return variables[tree[1:]]
    return re.sub(r"\$\$|\$\{(.*?)\}", lambda m: variables[m[1]] if m[1] else "$", tree)


def without_nulls(tree: Tree) -> Tree:
    if isinstance(tree, dict):
        return {key: without_nulls(value) for key, value in tree.items() if value is not None}
    return [without_nulls(item) for item in tree] if isinstance(tree, list) else tree


def expansions(case: Tree) -> Iterator[tuple[str, Tree]]:
    rows = case.pop("each", None) or {None: {}}
    axes = case.pop("matrix", None) or {}
    rules = case.pop("exclude", None) or []
    variants: Tree = {None: {}} | (case.pop("variants", None) or {})
    for variant, label, *values in itertools.product(variants, rows, *axes.values()):
        variables = dict(zip(axes, values, strict=True))
        chosen = {"variants": variant, "each": label, **variables}
        if any(all(chosen[key] in listed(rule[key]) for key in rule) for rule in rules):
            continue
        variables |= {name: substituted(tree, variables) for name, tree in rows[label].items()}
        parts = [substituted(case["name"], variables), *listed(variant), *listed(label), *values]
        name = "::".join("null" if part is None else part for part in parts)
        variables = {"case": name, **variables}
        written = without_nulls(substituted(case, variables))
        yield name, without_nulls(varied(written, substituted(variants[variant], variables)))


def graph_cases(path: Path) -> Iterator[tuple[str, Tree]]:
    """Each graph case of a file, with its id less the file's part."""
    document = yaml.load(path.read_text(encoding="utf-8"), Loader)
    defaults = document.get("defaults") or {}
    for own in document["cases"]:
        case = defaults | own
        if isinstance(defaults.get("expect"), dict) and isinstance(own.get("expect"), dict):
            case["expect"] = defaults["expect"] | own["expect"]
        if case.get("graph") and not own.keys() & {"broadcast", "reduction_axes", "model"}:
            yield from expansions(case)
