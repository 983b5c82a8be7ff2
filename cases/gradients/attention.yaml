# A bound is what a backward pass may lose at that element; scripts/oracles/gradients.py derives it.
x-gradients:
  q: &dq {npz: gradients/attention.npz, key: "${case}::q", tolerance: {atol: {npz: gradients/attention.npz, key: "${case}::q::atol"}}}
  k: &dk {npz: gradients/attention.npz, key: "${case}::k", tolerance: {atol: {npz: gradients/attention.npz, key: "${case}::k::atol"}}}
  v: &dv {npz: gradients/attention.npz, key: "${case}::v", tolerance: {atol: {npz: gradients/attention.npz, key: "${case}::v::atol"}}}
  mask: &dmask {npz: gradients/attention.npz, key: "${case}::mask", tolerance: {atol: {npz: gradients/attention.npz, key: "${case}::mask::atol"}}}
  past_k: &dpast_k {npz: gradients/attention.npz, key: "${case}::past_k", tolerance: {atol: {npz: gradients/attention.npz, key: "${case}::past_k::atol"}}}
  past_v: &dpast_v {npz: gradients/attention.npz, key: "${case}::past_v", tolerance: {atol: {npz: gradients/attention.npz, key: "${case}::past_v::atol"}}}
  x: &dx {npz: gradients/attention.npz, key: "${case}::x", tolerance: {atol: {npz: gradients/attention.npz, key: "${case}::x::atol"}}}
  cos: &dcos {npz: gradients/attention.npz, key: "${case}::cos", tolerance: {atol: {npz: gradients/attention.npz, key: "${case}::cos::atol"}}}
  sin: &dsin {npz: gradients/attention.npz, key: "${case}::sin", tolerance: {atol: {npz: gradients/attention.npz, key: "${case}::sin::atol"}}}
x-operands:
  - &q {dtype: f32, shape: $q, random: {seed: 1, low: -2, high: 2}}
  - &k {dtype: f32, shape: $k, random: {seed: 2, low: -2, high: 2}}
  - &v {dtype: f32, shape: $v, random: {seed: 3, low: -1}}
  - &small
    q: {dtype: f32, shape: [1, 2, 2, 2], random: {seed: 1, low: -2, high: 2}}
    k: {dtype: f32, shape: [1, 2, 3, 2], random: {seed: 2, low: -2, high: 2}}
    v: {dtype: f32, shape: [1, 2, 3, 2], random: {seed: 3, low: -1}}
defaults:
  opset: 23
  backward: {y: {dtype: f32, shape: $y, random: {seed: 9, low: -1}}}
  expect: {gradients: {q: *dq, k: *dk, v: *dv}}
cases:
  - name: attention
    each:
      plain:          {q: [2, 1, 2, 3], k: [2, 1, 3, 3], v: [2, 1, 3, 2], y: [2, 1, 2, 2], attrs: {}}
      scaled:         {q: [1, 1, 3, 3], k: [1, 1, 3, 3], v: [1, 1, 3, 3], y: [1, 1, 3, 3], attrs: {scale: 0.25}}
      causal:         {q: [1, 1, 3, 2], k: [1, 1, 3, 2], v: [1, 1, 3, 2], y: [1, 1, 3, 2], attrs: {is_causal: 1}}
      causal_oblong:  {q: [1, 1, 3, 2], k: [1, 1, 4, 2], v: [1, 1, 4, 2], y: [1, 1, 3, 2], attrs: {is_causal: 1}}
      softcap:        {q: [1, 1, 2, 3], k: [1, 1, 3, 3], v: [1, 1, 3, 2], y: [1, 1, 2, 2], attrs: {softcap: 1.5}}
      grouped:        {q: [1, 4, 2, 2], k: [1, 2, 3, 2], v: [1, 2, 3, 2], y: [1, 4, 2, 2], attrs: {}}
      packed:         {q: [1, 2, 4], k: [1, 3, 4], v: [1, 3, 6], y: [1, 2, 6], attrs: {q_num_heads: 2, kv_num_heads: 2}}
      packed_grouped: {q: [1, 2, 8], k: [1, 3, 4], v: [1, 3, 4], y: [1, 2, 8], attrs: {q_num_heads: 4, kv_num_heads: 2}}
    inputs: {q: *q, k: *k, v: *v}
    graph: [{op: Attention, in: [q, k, v], out: y, attrs: $attrs}]

  - name: masked
    doc: A key that no query sees gets zeros.
    inputs: {<<: *small, mask: {dtype: bool, data: [[true, false, true], [true, false, false]]}}
    graph: [{op: Attention, in: [q, k, v, mask], out: y}]
    backward: {y: &arrives {dtype: f32, shape: [1, 2, 2, 2], random: {seed: 9, low: -1}}}
    variants:
      blind_query:
        doc: A query that sees no key gives zeros, and gets them.
        inputs: {mask: {data: [[true, true, true], [false, false, false]]}}
      added:
        doc: A float mask gets a gradient too, summed over the heads.
        inputs: {mask: {dtype: f32, shape: [2, 3], random: {seed: 4, low: -1}}}
        expect: {gradients: {q: *dq, k: *dk, v: *dv, mask: *dmask}}

  - name: past
    doc: The keys and values get what arrives at the present ones as well.
    inputs:
      q: {dtype: f32, shape: [1, 2, 2, 2], random: {seed: 1, low: -2, high: 2}}
      k: {dtype: f32, shape: [1, 1, 2, 2], random: {seed: 2, low: -2, high: 2}}
      v: {dtype: f32, shape: [1, 1, 2, 2], random: {seed: 3, low: -1}}
      past_k: {dtype: f32, shape: [1, 1, 3, 2], random: {seed: 4, low: -2, high: 2}}
      past_v: {dtype: f32, shape: [1, 1, 3, 2], random: {seed: 5, low: -1}}
    graph: [{op: Attention, in: [q, k, v, "", past_k, past_v], out: [y, present_k, present_v]}]
    backward:
      y: *arrives
      present_k: {dtype: f32, shape: [1, 1, 5, 2], random: {seed: 10, low: -1}}
      present_v: {dtype: f32, shape: [1, 1, 5, 2], random: {seed: 11, low: -1}}
    expect: {gradients: {q: *dq, k: *dk, v: *dv, past_k: *dpast_k, past_v: *dpast_v}}
    variants:
      causal:
        doc: The queries come after the past.
        nodes: {y: {attrs: {is_causal: 1}}}
        backward: {y: *arrives, present_k: none, present_v: none}

  - name: rotary
    each:
      halves:      {y: [1, 2, 3, 4], pairs: 2, attrs: {}}
      interleaved: {y: [1, 2, 3, 4], pairs: 2, attrs: {interleaved: 1}}
      partial:     {y: [1, 1, 3, 6], pairs: 2, attrs: {rotary_embedding_dim: 4}}
      packed:      {y: [1, 3, 4], pairs: 1, attrs: {num_heads: 2}}
    inputs:
      x: {dtype: f32, shape: $y, random: {seed: 1, low: -1}}
      positions: {dtype: i64, data: [[3, 0, 3]]}
    constants:
      cos: {dtype: f32, shape: [4, $pairs], random: {seed: 2, low: -1}}
      sin: {dtype: f32, shape: [4, $pairs], random: {seed: 3, low: -1}}
    graph: [{op: RotaryEmbedding, in: [x, cos, sin, positions], out: y, attrs: $attrs}]
    expect: {gradients: {x: *dx}}

  - name: rotary_caches
    doc: A row of a cache sums over the heads, and over the tokens at its position.
    each:
      by_position: {in: [x, cos, sin, positions], cache: [4, 2]}
      by_token:    {in: [x, cos, sin], cache: [1, 3, 2]}
    inputs:
      x: {dtype: f32, shape: [1, 2, 3, 4], random: {seed: 1, low: -1}}
      cos: {dtype: f32, shape: $cache, random: {seed: 2, low: -1}}
      sin: {dtype: f32, shape: $cache, random: {seed: 3, low: -1}}
    constants: {positions: {dtype: i64, data: [[3, 0, 3]]}}
    graph: [{op: RotaryEmbedding, in: $in, out: y}]
    backward: {y: {dtype: f32, shape: [1, 2, 3, 4], random: {seed: 9, low: -1}}}
    expect: {gradients: {x: *dx, cos: *dcos, sin: *dsin}}
