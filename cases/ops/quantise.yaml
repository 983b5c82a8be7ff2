x-codes: &codes [i8, u8, i16, u16]
x-quantize: &quantize [{op: QuantizeLinear, in: [x, scale, zero], out: y, attrs: $attrs}]
x-dequantize: &dequantize [{op: DequantizeLinear, in: [x, scale, zero], out: y, attrs: $attrs}]
x-computed: &computed {outputs: {y: {npz: ops/quantise.npz, key: $case}}}
x-granularities: &granularities
  tensor:        {x: [131], scale: [], attrs: {}}
  rank_0:        {x: [], scale: [], attrs: {}}
  empty:         {x: [0, 3], scale: [3], attrs: {}}
  default_axis:  {x: [3, 3, 3], scale: [3], attrs: {}}
  first_axis:    {x: [3, 3, 2], scale: [3], attrs: {axis: 0}}
  negative_axis: {x: [2, 3, 1, 3, 3], scale: [3], attrs: {axis: -2}}
  last_axis:     {x: [2, 17], scale: [17], attrs: {axis: -1}}
  blocks:        {x: [2, 6, 2], scale: [2, 3, 2], attrs: {block_size: 2}}
  short_block:   {x: [3, 9], scale: [3, 3], attrs: {axis: -1, block_size: 4}}
  row_blocks:    {x: [5, 3], scale: [2, 3], attrs: {axis: 0, block_size: 3}}
defaults:
  tags: [quantise]
  tolerance: exact
  inputs: {x: {dtype: $t, data: $x}, scale: {dtype: $t, data: $scale}, zero: {dtype: $q, data: $zero}}
  graph: [{op: QuantizeLinear, in: [x, scale, zero], out: y}]
  expect: {outputs: {y: {dtype: $q, data: $want}}}
cases:
  - name: ties_to_even
    doc: The quotient is rounded before the odd zero point is added.
    each: {odd_zero: {x: [-5, -3, -1, 1, 3, 5, 4], scale: 2, zero: 11, want: [9, 9, 11, 11, 13, 13, 13]}}
    matrix: {t: [f16, bf16, f32, i32], q: *codes}

  - name: saturates
    each:
      i8:  {q: i8, zero: -3, want: [-128, -128, -3, 127, 127]}
      u8:  {q: u8, zero: 200, want: [0, 70, 200, 255, 255]}
      i16: {q: i16, zero: -3, want: [-32768, -133, -3, 127, 32767]}
      u16: {q: u16, zero: 40000, want: [0, 39870, 40000, 40130, 65535]}
    matrix: {far: [1.0e+5, 1.0e+20, .inf]}
    inputs:
      x: {dtype: f32, data: [-7.0e+4, -130, 0, 130, $far]}
      scale: {dtype: f32, data: 1}
      zero: {dtype: $q, data: $zero}

  - name: divides
    doc: Multiplying by the scale's rounded reciprocal would move these off their ties.
    tags: [house-rule]
    each: {f32: {t: f32, q: i8, x: [45.5, 87.5, 101.5, -45.5], scale: 7, zero: 0, want: [6, 12, 14, -6]}}

  - name: no_zero_point
    each:
      default: {attrs: {}, q: u8, want: [0, 3, 255]}
      i8:      {attrs: {output_dtype: i8}, q: i8, want: [-4, 3, 127]}
      u16:     {attrs: {output_dtype: u16}, q: u16, want: [0, 3, 400]}
    inputs: {x: {dtype: f32, data: [-2, 1.4, 200]}, scale: {dtype: f32, data: 0.5}}
    graph: [{op: QuantizeLinear, in: [x, scale], out: y, attrs: $attrs}]

  - name: precision
    doc: The quotient is 2666.67, and f16 holds only even numbers there.
    opset: 23
    each:
      of_the_scale: {attrs: {}, s: f16, want: 2666}
      raised:       {attrs: {precision: f32}, s: f16, want: 2667}
      f32_scale:    {attrs: {}, s: f32, want: 2667}
    inputs: {x: {dtype: f32, data: 1000}, scale: {dtype: $s, data: 0.375}, zero: {dtype: i16, data: 0}}
    graph: *quantize
    expect: {outputs: {y: {dtype: i16, data: $want}}}

  - name: quantize
    each: *granularities
    matrix: {q: [i8, u8]}
    constants:
      scale: {dtype: f32, shape: $scale, random: {seed: 2, low: 0.05, high: 0.5}}
      zero: {dtype: $q, shape: $scale, random: {seed: 3, high: 100}}
    inputs: {x: {dtype: f32, shape: $x, random: {seed: 1, low: -10, high: 20}}}
    graph: *quantize
    expect: *computed

  - name: dequantize
    doc: >-
      The difference is exact, so the formula is one product, and is held to the last bit as Mul is.
      Computing x * scale - zero * scale instead cancels, and misses even WebNN's 1 ULP.
    each: *granularities
    matrix: {q: [i8, u8]}
    constants:
      scale: {dtype: f32, shape: $scale, random: {seed: 2, low: 0.05, high: 0.5}}
      zero: {dtype: $q, shape: $scale, random: {seed: 3, high: 100}}
    inputs: {x: {dtype: $q, shape: $x, random: {seed: 1, high: 128}}}
    graph: *dequantize
    expect: *computed

  - name: dequantize_extremes
    doc: The difference from the zero point does not fit the codes' dtype.
    each:
      i8:  {q: i8, x: [-128, 0, 127], zero: 127, want: [-127.5, -63.5, 0]}
      u8:  {q: u8, x: [0, 128, 255], zero: 200, want: [-100, -36, 27.5]}
      i16: {q: i16, x: [-32768, 0, 16384], zero: -32768, want: [0, 16384, 24576]}
      u16: {q: u16, x: [0, 32768, 65280], zero: 49152, want: [-24576, -8192, 8064]}
      i32: {q: i32, x: [-98304, 0, 3], zero: 0, want: [-49152, 0, 1.5]}
    matrix: {t: [f16, bf16, f32]}
    exclude: [{each: i32, t: f16}] # The code itself overflows f16.
    inputs: {x: {dtype: $q, data: $x}, scale: {dtype: $t, data: 0.5}, zero: {dtype: $q, data: $zero}}
    graph: [{op: DequantizeLinear, in: [x, scale, zero], out: y}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: dequantize_without_zero_point
    each:
      opset_11:     {opset: 11, attrs: {}, q: u8, x: [0, 255], t: f32, want: [0, 127.5]}
      i8:           {opset: 21, attrs: {}, q: i8, x: [-128, 127], t: f32, want: [-64, 63.5]}
      i32:          {opset: 21, attrs: {}, q: i32, x: [-2147483648, 16777215], t: f32, want: [-1073741824, 8388607.5]}
      output_dtype: {opset: 23, attrs: {output_dtype: f16}, q: u8, x: [0, 255], t: f16, want: [0, 127.5]}
    opset: $opset
    inputs: {x: {dtype: $q, data: $x}, scale: {dtype: f32, data: 0.5}}
    graph: [{op: DequantizeLinear, in: [x, scale], out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: $t, data: $want}}}

  - name: there_and_back
    doc: A compiler may not drop the pair.
    constants: {scale: {dtype: f32, data: 0.5}, zero: {dtype: u8, data: 2}}
    inputs: {x: {dtype: f32, data: [-5, 0.3, 1000]}}
    graph:
      - {op: QuantizeLinear, in: [x, scale, zero], out: codes}
      - {op: DequantizeLinear, in: [codes, scale, zero], out: y}
    expect: {outputs: {y: {dtype: f32, data: [-1, 0.5, 126.5]}}}

  - name: refused
    each:
      scale_length: {x: [2, 3], scale: [2], zero: [2], attrs: {}, fits: [3], valid: {}, why: scale}
      zero_shape:   {x: [2, 3], scale: [3], zero: [2], attrs: {}, fits: [3], valid: {}, why: same shape}
      axis:         {x: [2, 3], scale: [3], zero: [3], attrs: {axis: 2}, fits: [3], valid: {axis: 1}, why: axis}
      block_count:  {x: [2, 6], scale: [2, 2], zero: [2, 2], attrs: {block_size: 2}, fits: [2, 3], valid: {block_size: 2}, why: block_size}
    matrix: {op: [QuantizeLinear, DequantizeLinear], t: [f32, u8]}
    exclude: [{op: QuantizeLinear, t: u8}, {op: DequantizeLinear, t: f32}]
    inputs: {x: {dtype: $t, shape: $x}, scale: {dtype: f32, shape: $scale, fill: 1}, zero: {dtype: u8, shape: $zero}}
    graph: [{op: $op, in: [x, scale, zero], out: y, attrs: $attrs}]
    control:
      inputs: {scale: {dtype: f32, shape: $fits, fill: 1}, zero: {dtype: u8, shape: $fits}}
      graph: [{op: $op, in: [x, scale, zero], out: y, attrs: $valid}]
    expect: {outputs: null, error: {stage: compile, contains: $why}}

  - name: dynamic
    doc: The range always takes in 0.
    each:
      positive:  {x: [100, 301, 510], y: [50, 150, 255], scale: 2, zero: 0}
      negative:  {x: [-510, -303, -100], y: [0, 103, 205], scale: 2, zero: 255}
      odd_zero:  {x: [[-3, 0.5], [1.5, 252]], y: [[0, 3], [5, 255]], scale: 1, zero: 3}
      tied_zero: {x: [-2.5, 0, 252.5], y: [0, 2, 254], scale: 1, zero: 2}
      all_zero:  {x: [0, 0], y: [0, 0], scale: 1, zero: 0}
      rank_0:    {x: 255, y: 255, scale: 1, zero: 0}
    inputs: {x: {dtype: f32, data: $x}}
    graph: &dynamic [{op: DynamicQuantizeLinear, in: x, out: [y, scale, zero]}]
    expect: {outputs: {y: {dtype: u8, data: $y}, scale: {dtype: f32, data: $scale}, zero: {dtype: u8, data: $zero}}}

  - name: dynamic_long
    inputs: {x: {dtype: f32, shape: [3, 67], random: {seed: 1, low: -3, high: 8}}}
    graph: *dynamic
    expect:
      outputs:
        y: {npz: ops/quantise.npz, key: $case}
        scale: {npz: ops/quantise.npz, key: "${case}::scale", tolerance: {ulp: 1}} # The range is rounded first, or not.
        zero: {npz: ops/quantise.npz, key: "${case}::zero"}

  - name: dynamic_takes_only_f32
    inputs: {x: {dtype: f64, data: [1, 2]}}
    graph: *dynamic
    control: {inputs: {x: {dtype: f32, data: [1, 2]}}}
    expect: {outputs: null, error: {stage: compile, contains: f64}}
