# Relu, Clip, Max and Min in a row, which optimisers merge into one Clip. Each result is an element
# of x or a bound, so it is exact. Where the bounds cross, Clip-13 gives the upper one.
x-input: &x {x: {dtype: f32, data: [-9, -4, -1.5, 0, 0.5, 2.5, 5, 9]}}
defaults:
  tags: [pattern]
  opset: 17
  tolerance: exact
  expect: {every_output: {npz: patterns/clip_chains.npz, key: $case}}
cases:
  - name: relu_then_clip
    each: &bounds
      across_zero: {low: -2, high: 3}
      from_zero:   {low: 0, high: 6}
      positive:    {low: 1, high: 3}
      negative:    {low: -5, high: -2}
      crossed:     {low: 4, high: 2}
    inputs: *x
    constants: &low_high {low: {dtype: f32, data: $low}, high: {dtype: f32, data: $high}}
    graph:
      - {op: Relu, in: x, out: m}
      - {op: Clip, in: [m, low, high], out: y}
    exclude: [{each: [from_zero, negative, crossed], variants: [opset_11, f16, f64, i8, i32, i64, shared_low, computed_low, no_bounds]}]
    variants:
      no_low:       {nodes: {y: {in: [m, "", high]}}}
      no_high:      {nodes: {y: {in: [m, low]}}}
      no_bounds:    {nodes: {y: {in: m}}}
      fed_low:      {inputs: {low: {}}}
      fed_high:     {inputs: {high: {}}}
      computed_low: {inputs: {minus: {dtype: f32, data: $low}}, nodes: {low: {op: Neg, in: minus}}}
      returned:     {outputs: [m, y]}
      read_again:   {nodes: {z: {op: Neg, in: m}}}
      shared_low:   {nodes: {z: {op: Clip, in: [x, low, high]}}}
      opset_11:     {opset: 11}
      f16:          {inputs: {x: {dtype: f16}}, constants: {low: {dtype: f16}, high: {dtype: f16}}}
      f64:          {inputs: {x: {dtype: f64}}, constants: {low: {dtype: f64}, high: {dtype: f64}}}
      i8:           {inputs: {x: {dtype: i8, data: [-9, -1, 2, 9]}}, constants: {low: {dtype: i8}, high: {dtype: i8}}}
      i32:          {inputs: {x: {dtype: i32, data: [-9, -1, 2, 9]}}, constants: {low: {dtype: i32}, high: {dtype: i32}}}
      i64:          {inputs: {x: {dtype: i64, data: [-9, -1, 2, 9]}}, constants: {low: {dtype: i64}, high: {dtype: i64}}}

  - name: relu_gives_a_bound
    each: {low: {in: [x, m]}, high: {in: [x, "", m]}}
    inputs: {<<: *x, bound: {dtype: f32, data: -3}}
    graph: [{op: Relu, in: bound, out: m}, {op: Clip, in: $in, out: y}]

  - name: leaky_relu_then_clip
    inputs: *x
    constants: {low: {dtype: f32, data: -2}, high: {dtype: f32, data: 3}}
    graph: [{op: LeakyRelu, in: x, out: m, attrs: {alpha: 0.25}}, {op: Clip, in: [m, low, high], out: y}]

  - name: clip_then_relu
    each: *bounds
    inputs: *x
    constants: *low_high
    graph:
      - {op: Clip, in: [x, low, high], out: m}
      - {op: Relu, in: m, out: y}
    variants:
      no_low:   {nodes: {m: {in: [x, "", high]}}}
      no_high:  {nodes: {m: {in: [x, low]}}}
      fed_low:  {inputs: {low: {}}}
      returned: {outputs: [m, y]}

  - name: clip_twice
    doc: The first range is -2 to 3. Where the second misses it, their intersection is no answer.
    each:
      inside:      {low: -1, high: 2}
      around:      {low: -5, high: 6}
      overlapping: {low: 1, high: 6}
      above:       {low: 4, high: 6}
      below:       {low: -6, high: -3}
    inputs: *x
    constants: {<<: *low_high, floor: {dtype: f32, data: -2}, ceiling: {dtype: f32, data: 3}}
    graph:
      - {op: Clip, in: [x, floor, ceiling], out: m}
      - {op: Clip, in: [m, low, high], out: y}
    variants:
      one_bound_each: {nodes: {m: {in: [x, "", ceiling]}, y: {in: [m, low]}}}
      lows_alone:     {nodes: {m: {in: [x, floor]}, y: {in: [m, low]}}}
      fed_first:      {inputs: {floor: {}, ceiling: {}}}
      returned:       {outputs: [m, y]}

  - name: extremes
    matrix: {first: [Max, Min], second: [Max, Min]}
    inputs: *x
    constants: {a: {dtype: f32, data: -2}, b: {dtype: f32, data: 3}}
    graph: [{op: $first, in: [x, a], out: m}, {op: $second, in: [m, b], out: y}]
    variants:
      descending:     {constants: {a: {data: 3}, b: {data: -2}}}
      constant_first: {nodes: {m: {in: [a, x]}, y: {in: [b, m]}}}
      higher_rank:    {constants: {a: {data: [[-2]]}, b: {data: [3]}}}
      per_row:        {constants: {a: {data: [[-2], [4]]}}}
      third_operand:  {constants: {c: {dtype: f32, data: 1}}, nodes: {m: {in: [x, a, c]}}}
      returned:       {outputs: [m, y]}
      large_i64:      {inputs: {x: {dtype: i64, data: [-9, 2, 9007199254740999]}}, constants: {a: {dtype: i64}, b: {dtype: i64, data: 9007199254740993}}}

  - name: constant_before_relu
    doc: Only a positive factor passes through Relu.
    matrix: {op: [Mul, Div, Add], k: [2, -2]}
    inputs: *x
    constants: {k: {dtype: f32, data: $k}}
    graph: [{op: $op, in: [x, k], out: m}, {op: Relu, in: m, out: y}]
    variants:
      after: {nodes: {m: {op: Relu, in: x}, y: {op: $op, in: [m, k]}}}

  - name: clip_that_seems_idle
    each:
      whole_range: {t: u8, low: 0, high: 255, x: [0, 7, 255]}
      one_short:   {t: u8, low: 0, high: 254, x: [0, 7, 255]}
      symmetric:   {t: i8, low: -127, high: 127, x: [-128, 7, 127]}
      f16_range:   {t: f32, low: -65504, high: 65504, x: [-1e6, 7, 1e6]}
      i32_range:   {t: i64, low: -2147483648, high: 2147483647, x: [-5000000000, 7, 5000000000]}
      f32_range:   {t: f64, low: -3.4028234663852886e38, high: 3.4028234663852886e38, x: [-1e60, 7, 1e60]}
      equal:       {t: f32, low: 2, high: 2, x: [-1, 2, 7]}
    inputs: {x: {dtype: $t, data: $x}}
    constants: {low: {dtype: $t, data: $low}, high: {dtype: $t, data: $high}}
    graph: [{op: Clip, in: [x, low, high], out: m}, {op: Concat, in: [m, x], out: y, attrs: {axis: 0}}]
