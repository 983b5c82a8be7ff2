"""Applies one of a case's `variants` to it."""

from typing import Any

Tree = Any

VALUE_KEYS = {"data", "fill", "bits", "random", "npy", "npz"}
TENSOR_LISTS = ("inputs", "constants")


def listed(tree: Tree) -> list[Tree]:
    return [] if tree is None else tree if isinstance(tree, list) else [tree]


def merged(old: Tree, new: Tree) -> Tree:
    return {key: value for key, value in (old | new).items() if value is not None}


def changed_tensor(old: Tree, new: Tree) -> Tree:
    if given := VALUE_KEYS & new.keys():
        kept = ("dtype", "shape") if given & {"fill", "random"} else ("dtype",)
        old = {key: old[key] for key in kept if key in old}
    return merged(old, new)


def changed_node(old: Tree, new: Tree) -> Tree:
    attrs = old.get("attrs", {}) if new.get("op", old.get("op")) == old.get("op") else {}
    changes = new.get("attrs", {})
    return merged(old, new | {"attrs": {} if changes is None else merged(attrs, changes)})


def in_order(nodes: list[Tree]) -> list[Tree]:
    makers = {name: node for node in nodes for name in listed(node["out"]) if name}
    ordered: dict[int, Tree] = {}

    def add(node: Tree) -> None:
        if id(node) not in ordered:
            for name in listed(node.get("in")):
                if name in makers:
                    add(makers[name])
            ordered[id(node)] = node

    for node in nodes:
        add(node)
    return list(ordered.values())


def varied(case: Tree, variant: Tree) -> Tree:
    if not variant:
        return case
    tensors = {
        key: {} if variant.get(key, {}) is None else dict(case.get(key, {})) for key in TENSOR_LISTS
    }
    nodes = {next(filter(None, listed(node["out"]))): node for node in case["graph"]}

    def take(name: str) -> Tree:
        taken = [tensors[key].pop(name) for key in TENSOR_LISTS if name in tensors[key]]
        return taken[0] if taken else {}

    for key in TENSOR_LISTS:
        for name, new in (variant.get(key) or {}).items():
            old = take(name)
            if new is not None:
                tensors[key][name] = changed_tensor(old, new)
                nodes.pop(name, None)
    for name, new in (variant.get("nodes") or {}).items():
        if new is None:
            del nodes[name]
        else:
            take(name)
            nodes[name] = changed_node(nodes.get(name, {"out": name}), new)
    others = {key: variant[key] for key in variant.keys() - {"nodes", *TENSOR_LISTS}}
    return merged(case, others) | tensors | {"graph": in_order(list(nodes.values()))}
