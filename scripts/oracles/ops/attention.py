"""Attention and its relatives, on tensors laid out as [batch, head, token, feature]."""

import mpmath
import numpy as np

from ..node import Node, Result, oracle
from ..tensors import Array
from .sums import exp, precisely


def split_heads(packed: Array, heads: int) -> Array:
    if packed.ndim == 4:
        return packed
    return packed.reshape(*packed.shape[:2], heads, packed.shape[2] // heads).swapaxes(1, 2)


def join_heads(split: Array, rank: int) -> Array:
    batch, heads, tokens, width = split.shape
    return split if rank == 4 else split.swapaxes(1, 2).reshape(batch, tokens, heads * width)


def shared(values: Array, heads: int) -> Array:
    """Adjacent heads share one."""
    return np.repeat(values, heads // values.shape[1], 1)


def scaled(node: Node, q: Array) -> Array:
    return np.asarray(q * (node.attrs.get("scale") or 1 / np.sqrt(np.longdouble(q.shape[-1]))))


def key_bias(node: Node, queries: int, keys: int) -> Array:
    """What is added to the scores: -inf for a key that the query may not see."""
    key, position = np.arange(keys), np.arange(queries).reshape(1, 1, -1, 1)
    seen = np.ones((1, 1, queries, keys), bool)
    if node.has(4):
        position = position + node.input(4).shape[2]
    if node.has(6):
        lengths = node.input(6).reshape(-1, 1, 1, 1)
        position, seen = position + lengths - queries, seen & (key < lengths)
    if node.attrs.get("is_causal"):
        seen = seen & (key <= position)
    for side, distance in ("left", position - key), ("right", key - position):
        if (size := node.attrs.get(f"{side}_window_size", -1)) >= 0:
            seen = seen & (distance <= size)
    bias = np.where(seen, 0, -np.inf)
    if not node.has(3):
        return bias
    given = node.input(3)
    mask = np.where(given, 0, -np.inf) if given.dtype == bool else given.astype(np.float64)
    missing = np.full((*mask.shape[:-1], keys - mask.shape[-1]), -np.inf)
    return np.asarray(bias + np.concatenate([mask, missing], -1))


@oracle("Attention", "ai.onnx.preview.FlexAttention")
def attention(node: Node) -> list[Result]:
    if node.attrs.keys() & {"score_mod", "prob_mod"}:
        raise ValueError("the oracle does not run subgraphs")
    q = split_heads(node.wide(0), node.attrs.get("q_num_heads", 0))
    k, v = (split_heads(node.wide(slot), node.attrs.get("kv_num_heads", 0)) for slot in (1, 2))
    if node.has(4):
        k, v = np.concatenate([node.wide(4), k], 2), np.concatenate([node.wide(5), v], 2)
    scores = scaled(node, q) @ shared(k, q.shape[1]).swapaxes(2, 3)
    cap = node.attrs.get("softcap", 0)
    capped = cap * precisely(np.tanh, mpmath.tanh, scores / cap) if cap else scores
    masked = capped + key_bias(node, q.shape[2], k.shape[2])
    top = masked.max(-1, keepdims=True)
    powers = exp(masked - top)
    weights = np.where(top == -np.inf, 0, powers / powers.sum(-1, keepdims=True))
    y = join_heads(weights @ shared(v, q.shape[1]), node.input(0).ndim)
    stage = [scores, capped, masked, weights][node.attrs.get("qk_matmul_output_mode", 0)]
    return [node.result(values) for values in (y, k, v, stage)]


@oracle("RotaryEmbedding")
def rotary_embedding(node: Node) -> list[Result]:
    x = split_heads(node.wide(0), node.attrs.get("num_heads", 0))
    rows = node.input(3) if node.has(3) else ...
    cos, sin = (node.wide(slot)[rows][:, None] for slot in (1, 2))
    rotated = np.arange(node.attrs.get("rotary_embedding_dim") or x.shape[-1])
    real, imag = rotated.reshape(-1, 2).T if node.attrs.get("interleaved") else np.split(rotated, 2)
    y = x.copy()
    y[..., real] = x[..., real] * cos - x[..., imag] * sin
    y[..., imag] = x[..., real] * sin + x[..., imag] * cos
    return [node.result(join_heads(y, node.input(0).ndim))]


@oracle("LinearAttention")
def linear_attention(node: Node) -> list[Result]:
    heads = node.attrs.get("v_num_heads") or node.attrs["kv_num_heads"]
    readers = max(heads, node.attrs["q_num_heads"])
    q = shared(scaled(node, split_heads(node.wide(0), node.attrs["q_num_heads"])), readers)
    k = shared(split_heads(node.wide(1), node.attrs["kv_num_heads"]), heads)
    v = split_heads(node.wide(2), heads)
    batch, _, tokens, width = v.shape
    state = node.wide(3) if node.has(3) else np.zeros((batch, heads, k.shape[3], width))
    y = np.zeros((batch, readers, tokens, width), np.longdouble)
    states = np.zeros((batch, tokens, *state.shape[1:]), np.longdouble)
    for t in range(tokens):
        key, update = k[:, :, t, :, None], v[:, :, t]
        if node.has(4):
            state = state * np.exp(node.wide(4)[:, t]).reshape(batch, heads, -1, 1)
        if node.has(5):
            update = node.wide(5)[:, t, :, None] * (update - (state * key).sum(2))
        states[:, t] = state = state + key * update[:, :, None]
        y[:, :, t] = (q[:, :, t, :, None] * shared(state, readers)).sum(2)
    kept = node.input(3 if node.has(3) else 0).dtype
    return [node.result(join_heads(y, 3)), node.result(state, kept), node.result(states, kept)]
