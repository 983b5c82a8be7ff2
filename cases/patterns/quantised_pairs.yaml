# Quantize and Dequantize beside each other, and clamps that a Quantize may seem to imply. A pair
# rounds and saturates, so it is no identity. Scales are binary fractions, so every result is exact.
x-real: &real {x: {dtype: f32, shape: [3, 3, 3], random: {seed: 1, low: -45, high: 45}}}
x-first: &first {s: &scale {dtype: f32, data: 0.25}, z: &zero {dtype: u8, data: 120}}
x-both: &both {<<: *first, s2: *scale, z2: *zero}
x-scales: &scales {data: [0.25, 0.5, 0.125]}
x-zeros: &zeros {data: [120, 90, 140]}
defaults:
  tags: [pattern]
  opset: 17
  tolerance: exact
  expect: {every_output: {npz: patterns/quantised_pairs.npz, key: $case}}
cases:
  - name: pair
    inputs: *real
    constants: *both
    graph:
      - &q {op: QuantizeLinear, in: [x, s, z], out: q}
      - {op: DequantizeLinear, in: [q, s2, z2], out: y}
    variants:
      same_tensors:     {constants: {s2: null, z2: null}, nodes: {y: {in: [q, s, z]}}}
      unit_scale:       {constants: {s: {data: 1}, s2: {data: 1}, z: &i8_0 {dtype: i8, data: 0}, z2: *i8_0}}
      signed:           {constants: {z: &i8 {dtype: i8, data: -9}, z2: *i8}}
      signed_zeros_differ: {constants: {z: *i8, z2: {dtype: i8, data: 30}}}
      signed_scales_differ: {constants: {z: *i8, z2: *i8, s2: {data: 0.5}}}
      signed_and_output: {constants: {z: *i8, z2: *i8}, outputs: [y, q]}
      signed_read_again: {constants: {z: *i8, z2: *i8}, nodes: {other: {op: Cast, in: q, attrs: {to: i32}}}}
      signed_no_second_zero: {constants: {z: *i8, z2: null}, nodes: {y: {in: [q, s2]}}}
      signed_by_attribute: {opset: 21, constants: {z: *i8, z2: *i8}, nodes: {q: {attrs: {output_dtype: i8}}}}
      sixteen_bits:     {opset: 21, constants: {z: {dtype: i16}, z2: {dtype: i16}}}
      no_zero_points:   {constants: {z: null, z2: null}, nodes: {q: {in: [x, s]}, y: {in: [q, s2]}}}
      per_axis:         {constants: {s: *scales, s2: *scales, z: *zeros, z2: *zeros}}
      half:             {opset: 19, inputs: {x: {dtype: f16}}, constants: {s: {dtype: f16}, s2: {dtype: f16}}}
      on_a_constant:    {constants: {x: {}}}
      ties:             {inputs: {x: {data: [0.125, 0.375, -0.125, -0.375, 0.625]}}, constants: {z: {data: 121}, z2: {data: 121}}}
      inside_floats:    {nodes: {n: {op: Neg, in: x}, q: {in: [n, s, z]}, a: {op: Abs, in: y}}}
      residual:         {nodes: {lost: {op: Sub, in: [x, y]}}}
      three_readers:    {nodes: {a: {op: Neg, in: y}, b: {op: Relu, in: y}, c: {op: Add, in: [y, y]}}, outputs: [y, a, b, c]}
      twin_with_other_scale: {constants: {s3: {dtype: f32, data: 0.5}}, nodes: {twin: {op: QuantizeLinear, in: [x, s3, z]}}}
      twin_with_other_dtype: {constants: {z3: {dtype: i8, data: 120}}, nodes: {twin: {op: QuantizeLinear, in: [x, s, z3]}}}
      twin_on_other_axis: {constants: {s2: *scales, z2: *zeros}, nodes: {twin: {op: DequantizeLinear, in: [q, s2, z2], attrs: {axis: 2}}}}

  - name: double_pair
    inputs: *real
    constants: *both
    graph:
      - *q
      - &d {op: DequantizeLinear, in: [q, s, z], out: d}
      - &q2 {op: QuantizeLinear, in: [d, s2, z2], out: q2}
      - {op: DequantizeLinear, in: [q2, s2, z2], out: y}
    variants:
      zeros_differ:      {constants: {z2: {data: 40}}}
      coarse_then_fine:  {constants: {s: {data: 4}}}
      fine_then_coarse:  {constants: {s2: {data: 4}}}
      ranges_barely_meet: {constants: {z: {data: 0}, z2: {data: 250}}}
      ranges_only_touch: {constants: {z: {data: 0}, z2: {data: 255}}}
      negative_scale:    {constants: {s2: {data: -0.25}}}
      signed:            {constants: {z: *i8, z2: *i8}}
      signed_zeros_differ: {constants: {z: *i8, z2: {dtype: i8, data: 60}}}
      dtypes_differ:     {constants: {z2: {dtype: i8}}}
      wide_then_narrow:  {opset: 21, constants: {z: {dtype: u16}, s: {data: 0.0625}}}
      per_axis:          {constants: {s2: *scales, z2: *zeros}}
      fed_scale:         {inputs: {s2: {data: 4}}}
      middle_is_output:  {constants: {z2: {data: 40}}, outputs: [y, d]}
      bytes_are_outputs: {constants: {z2: {data: 40}}, outputs: [y, q, q2]}
      middle_read_again: {constants: {z2: {data: 40}}, nodes: {other: {op: Neg, in: d}}}
      two_last_nodes:    {nodes: {twin: {op: DequantizeLinear, in: [q2, s2, z2]}, other: {op: Neg, in: twin}}}
      last_scale_differs: {constants: {s3: {dtype: f32, data: 0.5}}, nodes: {y: {in: [q2, s3, z2]}}}
      parameters_shared:
        doc: Merging the pairs must not change the scale and zero point that a third pair reads.
        constants: {z2: {data: 40}}
        nodes: {n: {op: Neg, in: x}, q3: {op: QuantizeLinear, in: [n, s, z]}, other: {op: DequantizeLinear, in: [q3, s, z]}, extents: {op: Shape, in: y}}
      triple:            {nodes: {q3: {op: QuantizeLinear, in: [y, s, z]}, last: {op: DequantizeLinear, in: [q3, s, z]}}}

  - name: requantised
    inputs: {q: {dtype: u8, shape: [3, 3, 3], random: {seed: 1, high: 256}}}
    constants: *both
    graph: [*d, *q2]
    variants:
      scale_differs:     {constants: {s2: {data: 0.75}}}
      scale_nearly_equal: {constants: {s2: {data: 0.2578125}}}
      tiny_scales_differ: {constants: {s: {data: 1.0e-10}, s2: {data: 3.0e-10}}}
      scale_negated:     {constants: {s2: {data: -0.25}}}
      zero_differs:      {constants: {z2: {data: 121}}}
      dtype_differs:     {constants: {z2: {dtype: i8}}}
      wider:             {opset: 21, constants: {z2: {dtype: u16}}}
      no_second_zero:    {constants: {z2: null}, nodes: {q2: {in: [d, s2]}}}
      signed_to_default: {inputs: {q: {dtype: i8, random: {seed: 1, low: -128, high: 128}}}, constants: {z: null, z2: null}, nodes: {d: {in: [q, s]}, q2: {in: [d, s2]}}}
      later_scale_differs: {constants: {s: *scales, s2: {data: [0.25, 0.5, 0.375]}, z: *zeros, z2: *zeros}}
      axes_differ:       {constants: {s: &odd {data: [0.25, 0.75, 1.25]}, s2: *odd, z: *zeros, z2: *zeros}, nodes: {q2: {attrs: {axis: 2}}}}
      fed_scale:         {inputs: {s2: {data: 0.75}}}
      middle_is_output:  {outputs: [q2, d]}
      middle_read_again: {nodes: {other: {op: Neg, in: d}}}
      inside_bytes:      {nodes: {t: {op: Transpose, in: q}, d: {in: [t, s, z]}, y: {op: Cast, in: q2, attrs: {to: i32}}}}
      scaled_between:    {constants: {k: {dtype: f32, data: -2}}, nodes: {m: {op: Mul, in: [d, k]}, q2: {in: [m, s2, z2]}}}
      shifted_between:   {constants: {k: {dtype: f32, data: 3.3125}}, nodes: {m: {op: Add, in: [d, k]}, q2: {in: [m, s2, z2]}}}

  - name: relu
    doc: The Relu is idle only if the lowest byte stands for 0 and the others for more.
    inputs: *real
    constants: &from_zero {s: *scale, z: {dtype: u8, data: 0}}
    graph: [{op: Relu, in: x, out: a}, &y {op: QuantizeLinear, in: [a, s, z], out: y}]
    variants:
      <<: &ranges
        zero_point_1:     {constants: {z: {data: 1}}}
        zero_point_128:   {constants: {z: {data: 128}}}
        signed_lowest:    {constants: {z: {dtype: i8, data: -128}}}
        signed_minus_127: {constants: {z: {dtype: i8, data: -127}}}
        signed_zero:      {constants: {z: *i8_0}}
        u16_zero:         {opset: 21, constants: {z: {dtype: u16}}}
        i16_lowest:       {opset: 21, constants: {z: {dtype: i16, data: -32768}}}
        i16_minus_128:    {opset: 21, constants: {z: {dtype: i16, data: -128}}}
        no_zero_point:    {constants: {z: null}, nodes: {y: {in: [a, s]}}}
        signed_by_attribute: {opset: 21, constants: {z: null}, nodes: {y: {in: [a, s], attrs: {output_dtype: i8}}}}
        negative_scale:   {constants: {s: {data: -0.25}}}
        per_axis:         {constants: {s: *scales, z: {data: [0, 90, 0]}}}
        fed_zero_point:   {inputs: {z: {data: 90}}}
        clamp_is_output:  {outputs: [y, a]}
        clamp_read_again: {nodes: {other: {op: Neg, in: a}}}
        second_quantize:  {constants: {z2: *zero}, nodes: {other: {op: QuantizeLinear, in: [a, s, z2]}}}
      leaky: {constants: {z: {data: 90}}, nodes: {a: {op: LeakyRelu, attrs: {alpha: 0.5}}}}

  - name: clip
    doc: The bytes stand for 0 to 63.75, just what the Clip lets through.
    inputs: {x: {dtype: f32, shape: [3, 3, 3], random: {seed: 1, low: -90, high: 45}}}
    constants: {<<: *from_zero, low: {dtype: f32, data: 0}, high: {dtype: f32, data: 63.75}}
    graph: [{op: Neg, in: x, out: n}, {op: Clip, in: [n, low, high], out: a}, *y]
    variants:
      <<: *ranges
      of_an_input:    {nodes: {n: null, a: {in: [x, low, high]}}}
      relu6:          {constants: {high: {data: 6}}}
      one_step_short: {constants: {high: {data: 63.5}}}
      low_one_step_in: {constants: {low: {data: 0.25}}}
      wider:          {constants: {low: {data: -5}, high: {data: 70}}}
      no_low:         {constants: {low: null, high: {data: 6}}, nodes: {a: {in: [n, "", high]}}}
      no_high:        {constants: {low: {data: 6}, high: null}, nodes: {a: {in: [n, low]}}}
      fed_high:       {inputs: {high: {data: 6}}}
      narrow_range:   {constants: {z: *i8_0, low: {data: -31.75}, high: {data: 31.75}}}
      later_scale_wider: {constants: {s: *scales, z: {data: [0, 0, 0]}}}
      half:           {opset: 19, inputs: {x: {dtype: f16}}, constants: {s: {dtype: f16}, low: {dtype: f16}, high: {dtype: f16, data: 6}}}
      tiny_range:
        doc: The bound is 155 steps inside the range, and yet within f32's epsilon of its end.
        inputs: {x: {data: [1.0e-9, -3.0e-9, -1.5e-8, -2.2e-8]}}
        constants: {s: {data: 1.0e-10}, high: {data: 1.0e-8}}

  - name: clamp_after_dequantize
    inputs: {q: {dtype: u8, shape: [3, 3, 3], random: {seed: 1, high: 256}}}
    constants: *from_zero
    graph: [*d, {op: Relu, in: d, out: y}]
    variants:
      zero_point_120: {constants: {z: *zero}}
      negative_scale: {constants: {s: {data: -0.25}}}
      off_the_grid:   {constants: {low: {dtype: f32, data: 7.1}, high: {dtype: f32, data: 40.3}}, nodes: {y: {op: Clip, in: [d, low, high]}}}
