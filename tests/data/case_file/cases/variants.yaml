# Variants, forms, symbolic extents and steps. Later releases must give these cases the same ids and
# verdicts. Never edit this file; add another beside it.
format: 1
cases:
  - name: varied
    matrix: {t: [i8, i16]}
    exclude: [{variants: [fed, removed, made, reordered], t: i16}]
    inputs: {x: {dtype: $t, data: [1, 2]}}
    constants: {k: {dtype: $t, shape: [2], fill: 5}}
    graph:
      - {op: Sub, in: [x, k], out: d}
      - {op: Abs, in: d, out: y}
    expect: {outputs: {y: {dtype: $t, data: [4, 3]}}}
    variants:
      other_data:
        tags: [extra]
        constants: {k: {data: [[3], [0]]}}
        expect: {outputs: {y: {dtype: $t, data: [[2, 1], [1, 2]]}}}
      fed: {inputs: {k: {}}, expect: {ops: {HostLoad: 2}}}
      removed: {nodes: {y: null}, expect: {outputs: {d: {dtype: $t, data: [-4, -3]}}}}
      made: {nodes: {k: {op: Neg, in: x}}, expect: {outputs: {y: {dtype: $t, data: [2, 4]}}}}
      reordered:
        nodes: {d: {in: [x, a]}, a: {op: Mul, in: [b, x]}, b: {op: Neg, in: k}}
        expect: {outputs: {y: {dtype: $t, data: [6, 12]}}}

  - name: symbolic
    forms: [nested]
    inputs: {x: {dtype: u8, shape: [n, 1]}}
    graph: [{op: Transpose, in: x, out: y}]
    tolerance: {steps: 1}
    runs:
      - {inputs: {x: {dtype: u8, data: [[1]]}}, expect: {outputs: {y: {dtype: u8, data: [[2]]}}}}
      - {inputs: {x: {dtype: u8, data: [[1], [7]]}}, expect: {outputs: {y: {dtype: u8, data: [[0, 7]]}}}}

  - name: archived
    inputs: {x: {dtype: f32, data: [1, -2]}}
    graph: [{op: Neg, in: x, out: y}, {op: Abs, in: x, out: z}]
    expect: {every_output: {npz: every.npz, key: $case}}
