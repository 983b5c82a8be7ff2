# Three decode steps. Each takes its cache from the step before, as the backend gave it.
defaults:
  # A few roundoffs of values near 1.
  tolerance: {atol: 1.0e-6}
cases:
  - name: growing
    doc: Two query heads share one key head, whose past is one longer at each step.
    each:
      after_a_prompt: {first: 2}
      from_nothing:   {first: 0}
    opset: 23
    inputs:
      q: {dtype: f32, shape: [1, 2, 1, 4]}
      k: {dtype: f32, shape: [1, 1, 1, 4]}
      v: {dtype: f32, shape: [1, 1, 1, 4]}
      past_k: {dtype: f32, shape: [1, 1, past, 4]}
      past_v: {dtype: f32, shape: [1, 1, past, 4]}
    graph: [{op: Attention, in: [q, k, v, "", past_k, past_v], out: [y, present_k, present_v], attrs: {is_causal: 1}}]
    runs:
      - inputs: &growing_1
          q: {dtype: f32, shape: [1, 2, 1, 4], random: {seed: 1, low: -1}}
          k: {dtype: f32, shape: [1, 1, 1, 4], random: {seed: 2, low: -1}}
          v: {dtype: f32, shape: [1, 1, 1, 4], random: {seed: 3, low: -1}}
          past_k: {dtype: f32, shape: [1, 1, $first, 4], random: {seed: 10, low: -1}}
          past_v: {dtype: f32, shape: [1, 1, $first, 4], random: {seed: 11, low: -1}}
        expect: {outputs: {y: {npz: state/kv_cache.npz, key: "${case}::1"}}}
      - inputs: &growing_2
          q: {dtype: f32, shape: [1, 2, 1, 4], random: {seed: 4, low: -1}}
          k: {dtype: f32, shape: [1, 1, 1, 4], random: {seed: 5, low: -1}}
          v: {dtype: f32, shape: [1, 1, 1, 4], random: {seed: 6, low: -1}}
          past_k: {from: present_k}
          past_v: {from: present_v}
        expect: {outputs: {y: {npz: state/kv_cache.npz, key: "${case}::2"}}}
      - &growing_3
        inputs:
          q: {dtype: f32, shape: [1, 2, 1, 4], random: {seed: 7, low: -1}}
          k: {dtype: f32, shape: [1, 1, 1, 4], random: {seed: 8, low: -1}}
          v: {dtype: f32, shape: [1, 1, 1, 4], random: {seed: 9, low: -1}}
          past_k: {from: present_k}
          past_v: {from: present_v}
        expect:
          outputs:
            y: {npz: state/kv_cache.npz, key: "${case}::3"}
            present_k: {npz: state/kv_cache.npz, key: "${case}::keys", tolerance: bits}
            present_v: {npz: state/kv_cache.npz, key: "${case}::values", tolerance: bits}
    variants:
      only_the_last_is_checked: {runs: [{inputs: *growing_1}, {inputs: *growing_2}, *growing_3]}

  - name: tensor_scatter
    doc: Two sequences at different positions. What lies past a position is stale, and must not be seen.
    opset: 24
    device: {tiles: 1}
    inputs:
      q: {dtype: f32, shape: [2, 2, 1, 4], random: {seed: 1, low: -1}}
      k: {dtype: f32, shape: [2, 1, 1, 4], random: {seed: 2, low: -1}}
      v: {dtype: f32, shape: [2, 1, 1, 4], random: {seed: 3, low: -1}}
      keys: {dtype: f32, shape: [2, 1, 32, 4], random: {seed: 10, low: -1}}
      values: {dtype: f32, shape: [2, 1, 32, 4], random: {seed: 11, low: -1}}
      position: {dtype: i64, data: [3, 0]}
    constants: {one: {dtype: i64, data: 1}}
    graph:
      - {op: TensorScatter, in: [keys, k, position], out: new_keys}
      - {op: TensorScatter, in: [values, v, position], out: new_values}
      - {op: Add, in: [position, one], out: length}
      - {op: Attention, in: [q, new_keys, new_values, "", "", "", length], out: y}
    outputs: [y, new_keys, new_values, length]
    runs:
      - expect: {outputs: {y: {npz: state/kv_cache.npz, key: "tensor_scatter::1"}}}
      - inputs:
          q: {dtype: f32, shape: [2, 2, 1, 4], random: {seed: 4, low: -1}}
          k: {dtype: f32, shape: [2, 1, 1, 4], random: {seed: 5, low: -1}}
          v: {dtype: f32, shape: [2, 1, 1, 4], random: {seed: 6, low: -1}}
          <<: &carried {keys: {from: new_keys}, values: {from: new_values}, position: {from: length}}
        expect: {outputs: {y: {npz: state/kv_cache.npz, key: "tensor_scatter::2"}}}
      - inputs:
          q: {dtype: f32, shape: [2, 2, 1, 4], random: {seed: 7, low: -1}}
          k: {dtype: f32, shape: [2, 1, 1, 4], random: {seed: 8, low: -1}}
          v: {dtype: f32, shape: [2, 1, 1, 4], random: {seed: 9, low: -1}}
          <<: *carried
        expect:
          outputs:
            y: {npz: state/kv_cache.npz, key: "tensor_scatter::3"}
            new_keys: {npz: state/kv_cache.npz, key: "tensor_scatter::keys", tolerance: bits}
            new_values: {npz: state/kv_cache.npz, key: "tensor_scatter::values", tolerance: bits}
            length: {dtype: i64, data: [6, 3]}
    variants:
      in_place:
        doc: Each cache has 1 KiB, and all else under half of that, so there is no room for a third.
        tags: [house-rule, program-rule]
        expect:
          inplace: {new_keys: true, new_values: true}
          ops: {TensorScatter: 0, TensorScatterInplace: 2}
          memory: {peak_bytes: {max: 2560}}
      copied:
        doc: One copy breaks the bound that in_place meets.
        tags: [house-rule, program-rule]
        nodes: {new_keys: {priority: 0}}
        expect:
          inplace: {new_keys: false, new_values: true}
          memory: {peak_bytes: {min: 3KiB}}

  - name: scatter_nd
    doc: One head, spelt out. The mask hides the rows past the position.
    device: {tiles: 1}
    inputs:
      q: {dtype: f32, shape: [16], random: {seed: 1, low: -0.5, high: 0.5}}
      k: {dtype: f32, shape: [16], random: {seed: 2, low: -1}}
      v: {dtype: f32, shape: [16], random: {seed: 3, low: -1}}
      keys: {dtype: f32, shape: [16, 16], random: {seed: 10, low: -1}}
      values: {dtype: f32, shape: [16, 16], random: {seed: 11, low: -1}}
      position: {dtype: i64, data: [2]}
    constants:
      one: {dtype: i64, data: 1}
      rows: {dtype: i64, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]}
      hidden: {dtype: f32, data: -.inf}
    graph:
      - {op: ScatterND, in: [keys, position, k], out: new_keys}
      - {op: ScatterND, in: [values, position, v], out: new_values}
      - {op: Add, in: [position, one], out: length}
      - {op: MatMul, in: [new_keys, q], out: scores}
      - {op: Less, in: [rows, length], out: seen}
      - {op: Where, in: [seen, scores, hidden], out: masked}
      - {op: Softmax, in: masked, out: weights}
      - {op: MatMul, in: [weights, new_values], out: y}
    outputs: [y, new_keys, new_values, length]
    runs:
      - expect: {outputs: {y: {npz: state/kv_cache.npz, key: "scatter_nd::1"}}}
      - inputs:
          q: {dtype: f32, shape: [16], random: {seed: 4, low: -0.5, high: 0.5}}
          k: {dtype: f32, shape: [16], random: {seed: 5, low: -1}}
          v: {dtype: f32, shape: [16], random: {seed: 6, low: -1}}
          <<: *carried
        expect: {outputs: {y: {npz: state/kv_cache.npz, key: "scatter_nd::2"}}}
      - inputs:
          q: {dtype: f32, shape: [16], random: {seed: 7, low: -0.5, high: 0.5}}
          k: {dtype: f32, shape: [16], random: {seed: 8, low: -1}}
          v: {dtype: f32, shape: [16], random: {seed: 9, low: -1}}
          <<: *carried
        expect:
          outputs:
            y: {npz: state/kv_cache.npz, key: "scatter_nd::3"}
            new_keys: {npz: state/kv_cache.npz, key: "scatter_nd::keys", tolerance: bits}
            new_values: {npz: state/kv_cache.npz, key: "scatter_nd::values", tolerance: bits}
            length: {dtype: i64, data: [5]}
    variants:
      in_place:
        doc: Each cache has 1 KiB, so there is no room for a third.
        tags: [house-rule, program-rule]
        expect:
          inplace: {new_keys: true, new_values: true}
          ops: {ScatterND: 0, ScatterNDInplace: 2}
          memory: {peak_bytes: {max: 3071}}
      copied:
        doc: One copy breaks the bound that in_place meets.
        tags: [house-rule, program-rule]
        nodes: {new_keys: {priority: 0}}
        expect:
          inplace: {new_keys: false, new_values: true}
          memory: {peak_bytes: {min: 3KiB}}
