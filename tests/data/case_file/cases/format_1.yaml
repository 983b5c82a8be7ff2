# Every key of the case format, as the first release reads it. Later releases must give these cases
# the same ids and verdicts. Never edit this file; add another beside it.
format: 1
x-pair: &pair {dtype: f32, data: [1, -2]}
defaults:
  tags: [stored]
  inputs: {x: *pair}
cases:
  - {broadcast: {shapes: [[2, 1], [3]]}, expect: {shape: [2, 3]}}
  - broadcast: {shapes: [[2], [3]], label: sum}
    expect: {error: "np broadcasting failed on 'sum', frames [2] and [3] are not aligned"}
  - {reduction_axes: {input: [3, 1], output: [2, 3, 5]}, expect: {axes: [0, 2]}}
  - {name: later, skip: not yet, broadcast: {shapes: [[2], [1]]}, expect: {shape: [3]}}
  - {name: known, xfail: it is wrong, broadcast: {shapes: [[2], [1]]}, expect: {shape: [3]}}

  - name: many
    doc: ${op} on ${t} costs $$0, and is called ${case}.
    each:
      neg: {op: Neg, want: -2}
      abs: {op: Abs, want: 2}
    matrix: {t: [i8, uint8]}
    exclude: [{each: neg, t: uint8}]
    inputs: {x: {dtype: $t, shape: [2], fill: 2}}
    graph: [{op: $op, in: x, out: y}]
    expect: {outputs: {y: {dtype: $t, data: [$want, $want]}}}

  - name: tensors
    tags: forms
    inputs:
      half: {dtype: f16, bits: [0x7c00, 0x8000]}
      drawn: {dtype: f64, shape: [2], random: {seed: 7, low: -1, high: 1}}
      x: {<<: *pair, shape: [2, 1]}
    graph:
      - {op: Identity, in: half, out: a}
      - {op: Identity, in: drawn, out: b}
      - {op: Neg, in: x, out: c}
      - {op: Abs, in: x, out: d}
    tolerance: exact
    expect:
      outputs:
        a: {dtype: f16, data: [.inf, -0.0], tolerance: bits}
        b: {dtype: f64, data: [-0.22034050321745702, -0.9664234109436878]}
        c: {dtype: f32, shape: [2, 1]}
        d: reference

  - name: model
    model: neg.onnx
    inputs: {x: {npy: x.npy}}
    device: ipu-mk1
    expect: {outputs: {y: {npz: ../fixtures/y.npz, key: negated}}}

  - name: tolerances
    matrix: {t: [f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [1, 2]}}
    graph: [{op: Identity, in: x, out: y}]
    tolerance:
      ulp: 0
      f16: {ulp: 256}
      bf16: {rtol: 0.2}
      f32: {atol: 0.25}
      f64: {atol: {dtype: f64, data: [0.25, 0]}}
    expect: {outputs: {y: {dtype: $t, data: [1.25, 2]}}}

  - name: program
    opset: {ai.onnx: 18}
    constants: {two: {dtype: f32, data: 2}}
    graph:
      - {op: Pow, in: [x, two], out: y, name: square}
      - {op: Clip, in: [two, "", two], out: unused}
    outputs: [y]
    compile: {passes: [dce, inplace]}
    device: {tiles: 2, tile_memory: 4KiB}
    mapping: {x: {tile: 1}}
    expect:
      inplace: {y: lhs}
      ops: {Clip: 0, PowLhsInplace: {min: 1, max: 1}, HostLoad: 1, HostStore: 1}
      tiles: {y: [1]}
      memory: {peak_bytes: {max: 1KiB}, exchanged_bytes: {max: 64}}
      regions:
        - {from: two, to: y, region: {lower: [], upper: []}, gives: [{lower: [0], upper: [2]}]}
    runs:
      - expect: {outputs: {y: {dtype: f32, data: [1, 4]}}}
      - inputs: {x: {dtype: f32, data: [1, 2, 3]}}
        expect: {error: {stage: run, contains: "f32[3]", matches: 'f32\[2\]'}}

  - name: subgraph
    opset: 21
    constants: {trips: {dtype: i64, data: 3}, go: {dtype: bool, data: true}}
    graph:
      - op: Loop
        in: [trips, go, x]
        out: sum
        attrs:
          body:
            params: [i, cond, carried]
            constants: {one: {dtype: f32, data: 1}}
            graph: [{op: Identity, in: cond, out: again}, {op: Add, in: [carried, one], out: next}]
            outputs: [again, next]
      - {op: Cast, in: sum, out: y, attrs: {to: i32}}
    expect: {outputs: {y: {dtype: i32, data: [4, 1]}}}
