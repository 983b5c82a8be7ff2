# Arithmetic with a constant that seems to change nothing. It stands between two Negs, because
# optimisers spare a node that reads an input or makes an output. Each result is one rounding, or two
# where a quotient becomes a product, so 4 ULP allows every legal rewrite; 1.000005 is 40 ULP from 1.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {ulp: 4, f16: {ulp: 2}}
  expect: {every_output: {npz: patterns/identities.npz, key: $case}}
cases:
  - name: neutral
    each:
      x_plus_0:  {op: Add, in: [a, k], k: 0, near: 2e-9, nearer: 1e-60}
      0_plus_x:  {op: Add, in: [k, a], k: 0, near: -2e-9, nearer: 1e-60}
      x_minus_0: {op: Sub, in: [a, k], k: 0, near: 2e-9, nearer: 1e-60}
      0_minus_x: {op: Sub, in: [k, a], k: 0, near: 2e-9, nearer: 1e-60}
      x_times_1: {op: Mul, in: [a, k], k: 1, near: 1.000005, nearer: 1.00000001}
      1_times_x: {op: Mul, in: [k, a], k: 1, near: 0.999995, nearer: 1.00000001}
      x_over_1:  {op: Div, in: [a, k], k: 1, near: 1.000005, nearer: 1.00000001}
      1_over_x:  {op: Div, in: [k, a], k: 1, near: 1.000005, nearer: 1.00000001}
      x_times_0: {op: Mul, in: [a, k], k: 0, near: 2e-9, nearer: 1e-60}
    doc: The constant is ${k}, or else ${near}, or ${nearer}, which f32 cannot tell from ${k}.
    inputs: {x: {dtype: f32, data: [[1.5, -2.25, 3e-9], [-4, 0.625, 7]]}}
    constants: {k: {dtype: f32, data: $k}}
    graph:
      - {op: Neg, in: x, out: a}
      - {op: $op, in: $in, out: r}
      - {op: Neg, in: r, out: y}
    exclude:
      - {variants: [full_shape, no_elements, fed, of_an_input, is_output, f16, i64], each: [0_plus_x, 0_minus_x, 1_times_x, 1_over_x]}
    variants:
      full_shape:    {constants: {k: {shape: [2, 3], fill: $k}}}
      higher_rank:   {constants: {k: {shape: [1, 1, 1], fill: $k}}}
      scalar_x:      {inputs: {x: {data: -2.5}}, constants: {k: {data: [$k]}}}
      grows_x:       {inputs: {x: {data: [[1.5, -2.25, 3]]}}, constants: {k: {shape: [2, 3], fill: $k}}}
      no_elements:   {inputs: {x: {data: [[1.5], [-4]]}}, constants: {k: {shape: [0], data: []}}}
      nearly:        {constants: {k: {data: $near}}}
      nearly_in_f64: {inputs: {x: {dtype: f64, data: [1.5, -3e-60]}}, constants: {k: {dtype: f64, data: $nearer}}}
      only_first:    {constants: {k: {data: [$k, 3, -2]}}}
      all_but_one:   {constants: {k: {data: [[$k, $k, $k], [$k, 5, $k]]}}}
      fed:           {inputs: {k: {data: 3}}}
      of_an_input:   {inputs: {x: null, a: {dtype: f32, data: [1.5, -2.25]}}}
      is_output:     {outputs: [r, y]}
      f16:           {inputs: {x: {dtype: f16, data: [1.5, -2.25]}}, constants: {k: {dtype: f16}}}
      i64:           {inputs: {x: {dtype: i64, data: [9007199254740993, -7]}}, constants: {k: {dtype: i64}}}

  - name: not_neutral
    doc: The constant is neutral for another op, or in its low bits alone.
    each:
      plus_1:           {op: Add, t: f32, k: 1}
      minus_1:          {op: Sub, t: f32, k: 1}
      times_minus_1:    {op: Mul, t: f32, k: -1}
      over_minus_1:     {op: Div, t: i32, k: -1}
      plus_a_half:      {op: Add, t: f32, k: 0.5}
      times_1_and_half: {op: Mul, t: f16, k: 1.5}
      plus_2_to_32:     {op: Add, t: i64, k: 4294967296}
      low_bits_are_1:   {op: Mul, t: i64, k: 4294967297}
      max_with_0:       {op: Max, t: f32, k: 0}
      min_with_0:       {op: Min, t: f32, k: 0}
      mean_with_0:      {op: Mean, t: f32, k: 0}
      mod_1:            {op: Mod, t: i32, k: 1}
    inputs: {x: {dtype: $t, data: [3, -5, 8]}}
    constants: {k: {dtype: $t, data: $k}}
    graph: [{op: Neg, in: x, out: a}, {op: $op, in: [a, k], out: r}, {op: Neg, in: r, out: y}]

  - name: grown_by_a_symbolic_extent
    doc: The constant has x's shape in one run, and stretches x in the other.
    each: {x_plus_0: {op: Add, k: 0}, x_times_1: {op: Mul, k: 1}}
    inputs: {x: {dtype: f32, shape: [n]}}
    constants: {k: {dtype: f32, shape: [3], fill: $k}}
    graph: [{op: Neg, in: x, out: a}, {op: $op, in: [a, k], out: r}, {op: Neg, in: r, out: y}]
    expect: null
    runs:
      - {inputs: {x: {dtype: f32, data: [2, -3, 4]}}, expect: {outputs: {y: {dtype: f32, data: [2, -3, 4]}}}}
      - {inputs: {x: {dtype: f32, data: [5]}}, expect: {outputs: {y: {dtype: f32, data: [5, 5, 5]}}}}

  - name: with_itself
    matrix: {op: [Sub, Div, Add, Mul, Max, Min], t: [f32, i32]}
    inputs: {x: {dtype: $t, data: [[3, -5], [7, 2]]}}
    graph: [{op: $op, in: [x, other], out: r}, {op: Neg, in: r, out: y}]
    constants: {other: {dtype: $t, data: [[3, -5], [7, 4]]}}
    exclude: [{variants: transposed, t: i32}]
    variants:
      same:       {nodes: {r: {in: [x, x]}}, constants: {other: null}}
      transposed: {nodes: {other: {op: Transpose, in: x}}}

  - name: not_finite
    doc: Under IEEE 754 these identities fail for infinities, NaN or 0. ONNX does not rule out fast math.
    tags: [house-rule]
    each:
      x_minus_x: {op: Sub, in: [x, x]}
      x_over_x:  {op: Div, in: [x, x]}
      x_times_0: {op: Mul, in: [x, zero]}
      0_over_x:  {op: Div, in: [zero, x]}
    inputs: {x: {dtype: f32, data: [2, 0, inf, -inf, nan]}}
    constants: {zero: {dtype: f32, data: 0}}
    graph: [{op: $op, in: $in, out: r}, {op: Neg, in: r, out: y}]

  - name: power
    matrix: {k: [0, 1, 2, 3, 0.5, -0.5, -1, -2]}
    inputs: {x: {dtype: f32, data: [[1.5, 2.25, 0.3], [4, 0.625, 7]]}}
    constants: {k: {dtype: f32, data: $k}}
    graph: [{op: Pow, in: [x, k], out: r}, {op: Neg, in: r, out: y}]
    tolerance: {rtol: 2e-6}
    exclude:
      - {variants: [negative_base, integer_exponent, integer_base], k: [0.5, -0.5]}
      - {variants: integer_base, k: [-1, -2]}
      - {variants: [constant_base, higher_rank], k: [0, -0.5, -1, -2]}
    variants:
      negative_base:    {inputs: {x: {data: [-1.5, 2.25, -3]}}}
      integer_exponent: {inputs: {x: {data: [-1.5, 2.25, -3]}}, constants: {k: {dtype: i64}}}
      integer_base:     {inputs: {x: {dtype: i32, data: [-3, 2, 5]}}}
      higher_rank:      {constants: {k: {shape: [1, 1, 1], fill: $k}}}
      grows_x:          {constants: {k: {shape: [2, 1, 1], fill: $k}}}
      only_first:       {constants: {k: {data: [$k, 4, 1.5]}}}
      constant_base:    {nodes: {r: {in: [k, x]}}}

  - name: power_nearly
    matrix: {k: [0.0005, 0.5005, 1.0005, 2.0005, 2.5, -1.0005]}
    inputs: {x: {dtype: f32, data: [1.5, 0.03, 70]}}
    constants: {k: {dtype: f32, data: $k}}
    graph: [{op: Pow, in: [x, k], out: r}, {op: Neg, in: r, out: y}]
    tolerance: {rtol: 1e-5}

  - name: passed_through
    doc: A node that copies its operand, in each place where removing it must keep a name alive.
    each:
      identity: {op: Identity, attrs: null}
      dropout:  {op: Dropout, attrs: null}
      cast:     {op: Cast, attrs: {to: f32}}
      sum:      {op: Sum, attrs: null}
      max:      {op: Max, attrs: null}
      mean:     {op: Mean, attrs: null}
    inputs: {x: {dtype: f32, data: [[1.5, -2], [3, -4]]}}
    graph:
      - {op: Abs, in: x, out: a}
      - {op: $op, in: a, out: r, attrs: $attrs}
      - {op: Neg, in: r, out: y}
    exclude:
      - {each: [sum, max, mean], variants: [both_returned, twice_returned, read_twice, of_a_constant, before_a_quotient, times_folded_1]}
      - {each: cast, variants: twice_returned}
    variants:
      last:            {nodes: {y: null}}
      input_to_output: {nodes: {a: null, y: null, r: {in: x}}}
      both_returned:   {nodes: {y: null}, outputs: [a, r]}
      twice_returned:  {nodes: {y: {op: $op, in: a}}}
      operand_read:    {nodes: {y: {in: a}}}
      read_twice:      {nodes: {y: {op: Mul, in: [r, r]}}}
      of_a_constant:   {constants: {a: {dtype: f32, data: [5, -6]}}, nodes: {y: {op: Mul, in: [r, x]}}, outputs: [r, y]}
      before_a_quotient:
        constants: {one: {dtype: f32, data: 1}}
        nodes: {q: {op: Div, in: [one, x]}, y: {op: Mul, in: [r, q]}}
      times_folded_1:
        constants: {one: {dtype: f32, data: 1}}
        nodes: {a: null, r: {in: x}, q: {op: Div, in: [one, one]}, y: {op: Mul, in: [r, q]}}

  - name: dropout_at_inference
    inputs: {x: {dtype: f32, data: [[1.5, -2], [3, -4]]}}
    constants: {ratio: {dtype: f32, data: 0.75}, training: {dtype: bool, data: false}}
    graph:
      - {op: Dropout, in: [x, ratio, training], out: [r, mask]}
      - {op: Neg, in: r, out: y}
    variants:
      mask_unused:    {outputs: [y]}
      mask_alone:     {outputs: [mask]}
      mask_read:      {nodes: {y: {op: Where, in: [mask, r, ratio]}}}
      fed_mode:       {inputs: {training: {}}}
      trains_at_0:    {constants: {ratio: {data: 0}, training: {data: true}}}
      ratio_left_out: {nodes: {r: {in: [x, "", training]}}}
      mode_left_out:  {nodes: {r: {in: [x, ratio]}, y: {op: Where, in: [mask, r, ratio]}}}
      only_data:      {nodes: {r: {in: x}}}
      opset_11:       {opset: 11, nodes: {r: {in: x, out: r, attrs: {ratio: 0.75}}}}

  - name: window_of_one
    doc: A pool over single elements copies its operand, unless it has strides.
    matrix: {pool: [MaxPool, AveragePool]}
    inputs: {x: {dtype: f32, data: [[[[1.5, -2, 3], [-4, 0.5, 6]]]]}}
    graph: [{op: $pool, in: x, out: r, attrs: {kernel_shape: [1, 1]}}, {op: Neg, in: r, out: y}]
    variants:
      strided:     {nodes: {r: {attrs: {strides: [1, 2]}}}}
      two_wide:    {nodes: {r: {attrs: {kernel_shape: [1, 2]}}}}
