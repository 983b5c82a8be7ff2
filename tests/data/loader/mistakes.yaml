# Every case is invalid, at the line that ends in "# !" and with the words that follow the mark.
x-f: &f {dtype: f32, data: [1, 2]}
x-ok: &ok {outputs: {y: *f}}
x-shape: &shape {broadcast: {shapes: [[1], [2]]}}
x-box: &box {lower: [0], upper: [1]}
x-bad: &bad {dtype: f32, data: [1, two]} # ! 'two'
defaults:
  inputs: {x: *f}
  graph: [{op: Relu, in: x, out: y}]
cases:
  # The case itself
  - just a text # ! expected a case
  - {expect: *ok} # ! needs a 'name'
  - {name: "a::b", expect: *ok} # ! '::'
  - {name: "a\tb", expect: *ok} # ! control character
  - {name: no_subject, graph: null, expect: *ok} # ! needs a subject
  - {name: two_subjects, <<: *shape, graph: [], expect: *ok} # ! one subject
  - {name: other_subjects_key, <<: *shape, tolerance: exact, expect: {shape: [2]}} # ! does not apply
  - {name: other_subjects_check, expect: {shape: [2]}} # ! does not apply
  - {name: no_expect} # ! needs 'expect'
  - {name: null_expect, expect: {outputs: null}} # ! 'expect' is empty
  - {name: skip_false, skip: false, expect: *ok} # ! takes a reason
  - {name: empty_xfail, xfail: "", expect: *ok} # ! takes a reason
  - {name: skipped, skip: later, expect: {outputs: {z: *f}}} # ! 'z'
  - {name: no_space, expect: *ok, opset:13} # ! space after the colon
  - {name: wrong_kind, inputs: [x], expect: *ok} # ! 'inputs' takes a mapping
  - {name: through_an_anchor, inputs: {x: *bad}, expect: *ok}
  - {name: absent_model, model: absent.onnx, expect: *ok} # ! absent.onnx

  # Shape cases
  - {broadcast: {shapes: [[1]]}, expect: {shape: [1]}} # ! two or more
  - {<<: *shape, expect: {shape: [2], error: x}} # ! beside 'shape'
  - {<<: *shape, expect: {error: {stage: run}}} # ! never run
  - {reduction_axes: {input: [1]}, expect: {axes: []}} # ! needs 'output'

  # Variables
  - {name: empty_each, each: {}, expect: *ok} # ! 'each' is empty
  - {name: empty_matrix, matrix: {}, expect: *ok} # ! 'matrix' is empty
  - {name: list_in_matrix, matrix: {s: [[1]]}, expect: *ok} # ! single values
  - {name: same_value, matrix: {d: [a, a]}, doc: $d, expect: *ok} # ! twice
  - {name: shadow, matrix: {d: [a]}, each: {r: {d: b}}, doc: $d, expect: *ok} # ! already a variable
  - {name: unused_in_row, each: {r: {d: b}}, expect: *ok} # ! 'd' is never used
  - {name: row_uses_row, each: {r: {a: 1, b: $a}}, doc: $b, expect: *ok} # ! $a is not bound
  - {name: near_variable, matrix: {text: [a]}, doc: $test, expect: *ok} # ! did you mean 'text'
  - {name: list_in_text, each: {r: {d: [1]}}, doc: "a ${d}", expect: *ok} # ! part of a text
  - {name: unclosed, doc: "${d", expect: *ok} # ! never closed
  - {name: keys_collide, matrix: {k: [Relu]}, expect: {ops: {$k: 1, Relu: 2}}} # ! repeated
  - name: through_a_row
    each: {r: {t: f31}} # ! f31
    inputs: {x: {dtype: $t, data: [1]}}
    expect: *ok
  - name: too_many
    matrix: {a: &n [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], b: *n, c: *n, d: *n, e: *n, f: *n} # ! limit

  # Tensors
  - {name: t1, inputs: {x: {dtype: f32, data: [1], fill: 1}}, expect: *ok} # ! both 'data' and 'fill'
  - {name: t2, inputs: {x: {dtype: f32, fill: 1}}, expect: *ok} # ! needs 'shape'
  - {name: t3, inputs: {x: {data: [1]}}, expect: *ok} # ! needs 'dtype'
  - {name: t4, inputs: {x: {dtype: f32, shape: [2], data: 1}}, expect: *ok} # ! use 'fill'
  - {name: t5, inputs: {x: {dtype: f32, shape: [2, 1], data: [[1, 2]]}}, expect: *ok} # ! nest as [1, 2]
  - {name: t6, inputs: {x: {dtype: f32, data: [1, [2]]}}, expect: *ok} # ! ragged
  - {name: t7, inputs: {x: {dtype: f16, bits: [0x10000]}}, expect: *ok} # ! 0xffff
  - {name: t8, inputs: {x: {dtype: bool, data: [2]}}, expect: *ok} # ! bool
  - {name: t9, inputs: {x: {dtype: i64, data: [9223372036854775808]}}, expect: *ok} # ! does not fit
  - {name: t10, inputs: {x: {dtype: f32, shape: [1], random: {low: 0}}}, expect: *ok} # ! needs 'seed'
  - {name: t11, inputs: {x: {dtype: f32, shape: [1], random: {seed: 1, low: 1}}}, expect: *ok} # ! below 'high'
  - {name: t12, inputs: {x: {dtype: u8, shape: [1], random: {seed: 1, high: 257}}}, expect: *ok} # ! do not fit u8
  - {name: t13, inputs: {x: {npz: a.npz}}, expect: *ok} # ! needs 'key'
  - {name: t14, inputs: {x: {npy: a.npy, key: k}}, expect: *ok} # ! 'npz' or 'safetensors' only
  - {name: t15, inputs: {x: {<<: *f, tolerance: exact}}, expect: *ok} # ! only an expected tensor
  - {name: t16, constants: {c: {dtype: f32, shape: [1]}}, expect: *ok} # ! needs values
  - {name: t17, expect: {outputs: {y: {dtype: f32, shape: [2], data: }}}} # ! 'data' has no value
  - {name: t18, inputs: {x: {dtype: f32, shape: [0, 4294967296, 4294967296], data: []}}, expect: *ok} # ! limit

  # Graphs
  - {name: g1, graph: [{op: Relu, in: x, out: x}], expect: *ok} # ! already defined
  - {name: g2, graph: [{op: Relu, in: y, out: y}], expect: *ok} # ! no value named 'y'
  - {name: g3, graph: [{op: Gelu, in: x, out: y}], opset: 19, expect: *ok} # ! from opset 20
  - {name: g4, graph: [{op: ReduceSum, in: x, out: y, attrs: {axes: [0]}}], expect: *ok} # ! here it is an input
  - {name: g5, graph: [{op: Softmax, in: x, out: y, attrs: {axis: 0.5}}], expect: *ok} # ! 0.5
  - {name: g6, graph: [{op: Cast, in: x, out: y, attrs: {to: f17}}], expect: *ok} # ! unknown dtype
  - {name: g7, graph: [{op: relu, in: x, out: y}], opset: 9, expect: *ok} # ! did you mean 'Relu'
  - {name: g8, opset: {onnx: 13}, expect: *ok} # ! 'ai.onnx'
  - {name: g10, outputs: [x], expect: {outputs: {y: *f}}} # ! not among
  - {name: g11, outputs: [y, y], expect: *ok} # ! twice
  - {name: g12, outputs: [], expect: {ops: {Relu: 0}}} # ! no outputs
  - name: redefines_an_outer_value
    graph: [{op: If, in: x, out: y, attrs: {then_branch: {graph: [{op: Neg, in: x, out: x}], outputs: x}}}] # ! already defined
    expect: *ok
  - name: reads_an_inner_value
    graph:
      - {op: If, in: x, out: z, attrs: {then_branch: {graph: [{op: Neg, in: x, out: a}], outputs: a}}}
      - {op: Neg, in: a, out: y} # ! not visible outside
    expect: *ok

  # Options
  - {name: o1, compile: {passes: [folding]}, expect: *ok} # ! unknown pass
  - {name: o2, device: ipu-mk9, expect: *ok} # ! ipu-mk2
  - {name: o3, device: {tiles: 0}, expect: *ok} # ! not 0
  - {name: o4, device: {tile_memory: 4KB}, expect: *ok} # ! KiB
  - {name: o5, mapping: {y: {tile: 4}}, expect: *ok} # ! no tile 4
  - {name: o6, mapping: {z: {tile: 0}}, expect: *ok} # ! 'z'
  - {name: o7, tolerance: {}, expect: *ok} # ! empty
  - {name: o8, tolerance: {rtol: -1}, expect: *ok} # ! 'rtol'
  - {name: o9, tolerance: {atol: .nan}, expect: *ok} # ! 'atol'
  - {name: o10, tolerance: {ulp: -1}, expect: *ok} # ! negative
  - {name: o11, tolerance: loose, expect: *ok} # ! exact, bits or derived

  # Expectations
  - {name: e1, expect: {error: {contains: ""}}} # ! empty text
  - {name: e2, expect: {error: {matches: "("}}} # ! regular expression
  - {name: e3, expect: {error: {stage: compile, contains: }}} # ! 'contains' has no value
  - {name: e4, expect: {error: true}} # ! takes the message
  - {name: e5, expect: {error: x, ops: {Relu: 1}}} # ! beside 'ops'
  - {name: e6, expect: {ops: {Relu: {min: 2, max: 1}}}} # ! above max
  - {name: e7, expect: {ops: {Relu: {}}}} # ! nothing could break
  - {name: e8, expect: {ops: {PowRhsInplace: 0}}} # ! no op or variant
  - {name: e9, expect: {memory: {peak_bytes: {min: 0}}}} # ! nothing could break
  - {name: e10, expect: {memory: {}}} # ! 'memory' is empty
  - {name: e11, expect: {memory: {peak_bytes: null}}} # ! has no value
  - {name: e12, expect: {inplace: {x: false}}} # ! not the result of a node
  - {name: e13, expect: {inplace: {y: left}}} # ! lhs, rhs
  - {name: e14, expect: {tiles: {y: [0, 0]}}} # ! twice
  - {name: e15, expect: {regions: []}} # ! 'regions' is empty
  - {name: e16, expect: {regions: [{from: x, to: x, region: *box, gives: []}]}} # ! of one node
  - {name: e17, expect: {regions: [{from: x, to: y, region: {lower: [1], upper: [1]}, gives: []}]}} # ! region is empty
  - {name: e18, expect: {regions: [{from: x, to: y, region: *box, gives: [{lower: [1], upper: [0]}]}]}} # ! above upper
  - {name: e19, expect: {regions: [{from: x, to: y, region: *box}]}} # ! needs 'gives'
  - {name: e20, expect: {outputs: {y: {dtype: f32, shape: [2], tolerance: exact}}}} # ! no values to apply to

  # Runs
  - {name: r1, inputs: &declared {x: {dtype: f32, shape: [2]}}, expect: {error: {stage: run}}} # ! never run
  - {name: r2, inputs: *declared, expect: {outputs: {y: reference}}} # ! never run
  - {name: r3, inputs: *declared, runs: [{expect: *ok}]} # ! values for 'x'
  - {name: r4, runs: [{inputs: {x: *f}}]} # ! needs 'expect'
  - {name: r5, runs: [{expect: {ops: {Relu: 1}}}]} # ! unknown key 'ops'
  - {name: r6, runs: [{expect: *ok}], expect: {outputs: {y: *f}}} # ! each run's own
  - {name: r7, runs: [{inputs: {xx: *f}, expect: {error: {stage: run}}}]} # ! did you mean 'x'
  - {name: r8, runs: [{inputs: {x: {dtype: f32, shape: [2]}}, expect: {error: x}}]} # ! needs values
