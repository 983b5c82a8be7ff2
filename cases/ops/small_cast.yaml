# Cast to and from the small dtypes. The files under small/ come from scripts/oracles/minifloats.py.
# The tables for values out of range are those of Cast's text.
x-signed-floats: &signed_floats
  f8e4m3fn:   {t: f8e4m3fn,   v: 21}
  f8e4m3fnuz: {t: f8e4m3fnuz, v: 21}
  f8e5m2:     {t: f8e5m2,     v: 21}
  f8e5m2fnuz: {t: f8e5m2fnuz, v: 21}
  f6e2m3:     {t: f6e2m3,     v: 28}
  f6e3m2:     {t: f6e3m2,     v: 28}
  f4e2m1:     {t: f4e2m1,     v: 23}
x-integers: &integers
  i4: {t: i4, v: 21, all: [-8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, -8]}
  u4: {t: u4, v: 21, all: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 9]}
  i2: {t: i2, v: 25, all: [-2, -1, 0, 1, -2]}
  u2: {t: u2, v: 25, all: [0, 1, 2, 3, 2]}
defaults:
  opset: $v
  tolerance: bits
  graph: [{op: Cast, in: x, out: y, attrs: {to: $t}}]
cases:
  - name: every_pattern
    each: *signed_floats
    inputs: {x: &patterns {dtype: $t, npy: "small/${t}_patterns.npy"}}
    graph: &widen [{op: Cast, in: x, out: y, attrs: {to: f32}}]
    expect: &widened {outputs: {y: {npy: "small/${t}_values.npy"}}}

  - name: every_power
    doc: The least, 2^-127, is subnormal in f32.
    tags: [subnormal]
    each: {f8e8m0: {t: f8e8m0, v: 24}}
    inputs: {x: *patterns}
    graph: *widen
    expect: *widened

  - name: every_integer
    each: *integers
    matrix: {wide: [f32, i8]}
    inputs: {x: &narrow {dtype: $t, data: $all}, w: &wide {dtype: $wide, data: $all}}
    graph:
      - {op: Cast, in: x, out: y, attrs: {to: $wide}}
      - {op: Cast, in: w, out: back, attrs: {to: $t}}
    expect: {outputs: {y: *wide, back: *narrow}}

  - name: every_tie
    doc: >-
      Every value, every tie and the floats on both sides of it. The f64 neighbours would become the
      tie itself on a detour through f32.
    each: *signed_floats
    matrix: {from: [f32, f64]}
    inputs: {x: {npy: "small/${t}_ties_${from}.npy"}}
    graph: &both_ways
      - {op: Cast, in: x, out: y, attrs: {to: $t}}
      - {op: Cast, in: x, out: unsaturated, attrs: {to: $t, saturate: 0}}
    expect: {outputs: {y: &nearest {dtype: $t, npy: "small/${t}_rounded.npy"}, unsaturated: *nearest}}

  - name: out_of_range
    doc: >-
      The range is judged after rounding. Only f8e4m3fn's largest value is even, so only its tie with
      the next step stays in range.
    opset: 24
    each:
      f8e4m3fn:   {t: f8e4m3fn,   x: [464, 464.00003, -464.00003, 3.0e+38],     top: 448,   low: -448,   over: .nan, under: .nan}
      f8e4m3fnuz: {t: f8e4m3fnuz, x: [247.99998, 248, -248, 3.0e+38],           top: 240,   low: -240,   over: .nan, under: .nan}
      f8e5m2:     {t: f8e5m2,     x: [61439.996, 61440, -61440, 3.0e+38],       top: 57344, low: -57344, over: .inf, under: -.inf}
      f8e5m2fnuz: {t: f8e5m2fnuz, x: [61439.996, 61440, -61440, 3.0e+38],       top: 57344, low: -57344, over: .nan, under: .nan}
    inputs: {x: {dtype: f32, data: $x}}
    graph: *both_ways
    expect:
      outputs:
        y: {dtype: $t, data: [$top, $top, $low, $top]}
        unsaturated: {dtype: $t, data: [$top, $over, $under, $over]}

  - name: not_finite
    opset: 24
    each:
      f8e4m3fn:   {t: f8e4m3fn,   y: [448, -448, .nan],     unsaturated: &nans [.nan, .nan, .nan]}
      f8e4m3fnuz: {t: f8e4m3fnuz, y: [240, -240, .nan],     unsaturated: *nans}
      f8e5m2:     {t: f8e5m2,     y: [57344, -57344, .nan], unsaturated: [.inf, -.inf, .nan]}
      f8e5m2fnuz: {t: f8e5m2fnuz, y: [57344, -57344, .nan], unsaturated: *nans}
    matrix: {from: [f16, f32]}
    inputs: {x: {dtype: $from, data: [.inf, -.inf, .nan]}}
    graph: *both_ways
    expect: {outputs: {y: {dtype: $t, data: $y}, unsaturated: {dtype: $t, data: $unsaturated}}}

  - name: infinity_before_opset_24
    doc: The older table makes an infinity NaN in the fnuz formats, even when it saturates.
    matrix: {t: [f8e4m3fnuz, f8e5m2fnuz], v: [19, 23]}
    inputs: {x: {dtype: f32, data: [.inf, -.inf, 1]}}
    expect: {outputs: {y: {dtype: $t, data: [.nan, .nan, 1]}}}

  - name: nothing_but_numbers
    doc: The text asks for an infinity, which these lack. They saturate whatever `saturate` says, and NaN gives 0.
    tags: [house-rule]
    tolerance: exact
    each:
      f6e2m3: {t: f6e2m3, v: 28, top: 7.5, low: -7.5}
      f6e3m2: {t: f6e3m2, v: 28, top: 28,  low: -28}
      f4e2m1: {t: f4e2m1, v: 23, top: 6,   low: -6}
    inputs: {x: {dtype: f32, data: [30, -1000, .inf, -.inf, .nan]}}
    graph: *both_ways
    expect: {outputs: {y: &clamped {dtype: $t, data: [$top, $low, $top, $low, 0]}, unsaturated: *clamped}}

  - name: round_mode
    doc: Every normal power of two, every tie, and the floats on both sides of each.
    opset: 24
    each:
      default: {mode: null,    as: up}
      up:      {mode: up,      as: up}
      down:    {mode: down,    as: down}
      nearest: {mode: nearest, as: nearest}
    matrix: {from: [f32, f64]}
    inputs: {x: {npy: "small/f8e8m0_ties_${from}.npy"}}
    graph: &both_ways_to_powers
      - {op: Cast, in: x, out: y, attrs: {to: f8e8m0, round_mode: $mode}}
      - {op: Cast, in: x, out: unsaturated, attrs: {to: f8e8m0, round_mode: $mode, saturate: 0}}
    expect: {outputs: {y: &power {dtype: f8e8m0, npy: "small/f8e8m0_${as}.npy"}, unsaturated: *power}}

  - name: power_out_of_range
    doc: The two columns of the text's table. There is no zero, so its "0" is the pattern 0, or 2^-127.
    opset: 24
    inputs: {x: {dtype: f64, data: [0, 1.0e-50, 1.0e+50, .inf, .nan]}}
    graph:
      - {op: Cast, in: x, out: y, attrs: {to: f8e8m0}}
      - {op: Cast, in: x, out: unsaturated, attrs: {to: f8e8m0, round_mode: nearest, saturate: 0}}
    expect: {outputs: {y: {dtype: f8e8m0, bits: [0, 0, 254, 254, 255]}, unsaturated: {dtype: f8e8m0, data: [.nan, .nan, .nan, .nan, .nan]}}}

  - name: power_just_out_of_range
    doc: Unlike the other tables, this one judges x before rounding. These are 0.85 * 2^-127 and 1.18 * 2^127.
    tags: [subnormal]
    opset: 24
    inputs: {x: {dtype: f32, data: [5.0e-39, 2.0e+38]}}
    graph:
      - {op: Cast, in: x, out: y, attrs: {to: f8e8m0}}
      - {op: Cast, in: x, out: unsaturated, attrs: {to: f8e8m0, round_mode: nearest, saturate: 0}}
    expect: {outputs: {y: {dtype: f8e8m0, bits: [0, 254]}, unsaturated: {dtype: f8e8m0, data: [.nan, .nan]}}}

  - name: least_powers
    doc: 1, 1.19 and 1.7 times 2^-127, all subnormal in f32.
    tags: [subnormal]
    opset: 24
    each:
      up:      {mode: up,      y: [0, 1, 1]}
      down:    {mode: down,    y: [0, 0, 0]}
      nearest: {mode: nearest, y: [0, 0, 1]}
    inputs: {x: {dtype: f32, data: [5.877471754111438e-39, 7.0e-39, 1.0e-38]}}
    graph: *both_ways_to_powers
    expect: {outputs: {y: &least {dtype: f8e8m0, bits: $y}, unsaturated: *least}}

  - name: power_of_a_long_integer
    doc: 2^60 + 1, 2^60 - 1 and 1.5 * 2^60 - 1, which f64 would round first. The pattern of 2^60 is 187.
    opset: 24
    each:
      up:      {mode: up,      y: [188, 187, 188]}
      down:    {mode: down,    y: [187, 186, 187]}
      nearest: {mode: nearest, y: [187, 187, 187]}
    inputs: {x: {dtype: i64, data: [1152921504606846977, 1152921504606846975, 1729382256910270463]}}
    graph: [{op: Cast, in: x, out: y, attrs: {to: f8e8m0, round_mode: $mode}}]
    expect: {outputs: {y: {dtype: f8e8m0, bits: $y}}}

  - name: power_left_open
    doc: A negative number counts by its size, and the table holds for every round mode.
    tags: [house-rule]
    opset: 24
    matrix: {mode: [up, down, nearest]}
    inputs: {x: {dtype: f32, data: [-4, -0.0, 0, 3.0e+38, .inf]}}
    graph: *both_ways_to_powers
    expect: {outputs: {y: {dtype: f8e8m0, bits: [129, 0, 0, 254, 254]}, unsaturated: {dtype: f8e8m0, bits: [129, 255, 255, 255, 255]}}}

  - name: unknown_round_mode
    opset: 24
    tolerance: null
    inputs: {x: {dtype: f32, data: [3]}}
    graph: [{op: Cast, in: x, out: y, attrs: {to: f8e8m0, round_mode: even}}]
    control: {graph: [{op: Cast, in: x, out: y, attrs: {to: f8e8m0, round_mode: nearest}}]}
    expect: {error: {stage: compile, contains: round_mode}}

  - name: between
    each:
      low_bits_i4:      {v: 21, from: i32,      x: [8, -9, 23, 255, -128],       t: i4,         y: [-8, 7, 7, -1, 0]}
      low_bits_u4:      {v: 21, from: i64,      x: [16, -1, 4294967305],         t: u4,         y: [0, 15, 9]}
      low_bits_i2:      {v: 25, from: u8,       x: [2, 3, 5, 255, 4],            t: i2,         y: [-2, -1, 1, -1, 0]}
      low_bits_u2:      {v: 25, from: i4,       x: [-1, -8, 6, 5, -6],           t: u2,         y: [3, 0, 2, 1, 2]}
      sign_extended:    {v: 21, from: i4,       x: [-1, -8, 7],                  t: u16,        y: [65535, 65528, 7]}
      sign_reread:      {v: 21, from: u4,       x: [15, 8, 7],                   t: i4,         y: [-1, -8, 7]}
      nibble_to_bool:   {v: 21, from: u4,       x: [0, 8, 0, 0, 1],              t: bool,       y: [0, 1, 0, 0, 1]}
      bool_to_nibble:   {v: 21, from: bool,     x: [1, 0, 1],                    t: i4,         y: [1, 0, 1]}
      float8_to_bool:   {v: 21, from: f8e4m3fn, x: [-0.0, 0, .nan, 0.001953125], t: bool,       y: [0, 0, 1, 1]}
      fnuz_nan_is_true: {v: 21, from: f8e5m2fnuz, x: [0, .nan, -1],              t: bool,       y: [0, 1, 1]}
      bool_to_float4:   {v: 23, from: bool,     x: [1, 0, 1],                    t: f4e2m1,     y: [1, 0, 1]}
      integer_ties:     {v: 21, from: i32,      x: [17, 19, -17, 1000, -70000],  t: f8e4m3fn,   y: [16, 20, -16, 448, -448]}
      nibble_ties:      {v: 21, from: u4,       x: [9, 11, 13, 15, 7],           t: f8e5m2,     y: [8, 12, 12, 16, 7]}
      float8_to_i32:    {v: 21, from: f8e5m2,   x: [57344, -7, -0.0],            t: i32,        y: [57344, -7, 0]}
      fewer_digits:     {v: 21, from: f8e4m3fn, x: [1.125, 1.375, 448, -0.0],    t: f8e5m2,     y: [1, 1.5, 448, -0.0]}
      less_range:       {v: 21, from: f8e5m2,   x: [512, -57344, 0.0009765625],  t: f8e4m3fn,   y: [448, -448, 0]}
      no_negative_zero: {v: 21, from: f8e4m3fn, x: [-0.0, .nan, 256, 1],         t: f8e4m3fnuz, y: [0, .nan, 240, 1]}
      power_to_f16:     {v: 24, from: f8e8m0,   x: [32768, 65536, 0.25, .nan],   t: f16,        y: [32768, .inf, 0.25, .nan]}
      bf16_to_float4:   {v: 23, from: bf16,     x: [2.5, 2.515625, -0.25],       t: f4e2m1,     y: [2, 3, -0.0]}
    inputs: &from {x: {dtype: $from, data: $x}}
    expect: &to {outputs: {y: {dtype: $t, data: $y}}}

  - name: float_to_packed
    doc: A fraction is cut off, and what is then out of range gives 0.
    tags: [house-rule]
    each:
      i4: {v: 21, from: f32, x: [2.7, -2.7, 7.9, 8, -9, .inf, .nan],  t: i4, y: [2, -2, 7, 0, 0, 0, 0]}
      u2: {v: 25, from: f32, x: [1.5, 3.9, -0.9, 5, -1, -.inf, .nan], t: u2, y: [1, 3, 0, 0, 0, 0, 0]}
    inputs: *from
    expect: *to

  - name: like
    each:
      f8e4m3fn:   {t: f8e4m3fn,   v: 21, x: [1.0625, -1.1875, 1000], y: [1, -1.25, 448]}
      f8e4m3fnuz: {t: f8e4m3fnuz, v: 21, x: [1.0625, -1.1875, 1000], y: [1, -1.25, 240]}
      f8e5m2:     {t: f8e5m2,     v: 21, x: [1.125, -1.375, 70000],  y: [1, -1.5, 57344]}
      f8e5m2fnuz: {t: f8e5m2fnuz, v: 21, x: [1.125, -1.375, 70000],  y: [1, -1.5, 57344]}
      f8e8m0:     {t: f8e8m0,     v: 24, x: [1.25, 0.25, 1000],      y: [2, 0.25, 1024]}
      f4e2m1:     {t: f4e2m1,     v: 23, x: [2.5, -3.5, 0.75],       y: [2, -4, 1]}
      i4:         {t: i4,         v: 21, x: [-8, 7, -1],             y: [-8, 7, -1]}
      u4:         {t: u4,         v: 21, x: [15, 8, 1],              y: [15, 8, 1]}
      i2:         {t: i2,         v: 25, x: [-2, 1, -1],             y: [-2, 1, -1]}
      u2:         {t: u2,         v: 25, x: [3, 2, 1],               y: [3, 2, 1]}
    inputs: {x: {dtype: f32, data: $x}, w: {dtype: $t, data: $y}}
    graph: [{op: CastLike, in: [x, w], out: y}, {op: CastLike, in: [w, x], out: back}]
    expect: {outputs: {y: {dtype: $t, data: $y}, back: {dtype: f32, data: $y}}}

  - name: like_with_attributes
    each:
      unsaturated: {t: f8e5m2, v: 21, attrs: {saturate: 0},      y: [1.25, .inf]}
      down:        {t: f8e8m0, v: 24, attrs: {round_mode: down}, y: [1, 65536]}
    inputs: {x: {dtype: f32, data: [1.25, 70000]}, w: {dtype: $t, data: 1}}
    graph: [{op: CastLike, in: [x, w], out: y, attrs: $attrs}]
    expect: *to
