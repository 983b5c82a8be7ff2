x-y: &y {dtype: $t, npz: ops/signal.npz, key: $case}
x-numbers: &numbers [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]
defaults:
  # A transform spreads its roundoff over all bins: some 30 roundoffs of the largest, which is near 4.
  tolerance: {atol: 8.0e-6, f64: {atol: 2.0e-14}, f16: {atol: 8.0e-3}, bf16: {atol: 6.0e-2}}
cases:
  - &dft
    name: dft
    matrix: {t: [f32]}
    each:
      real:            {x: [2, 8, 1], in: [x], n: 0, axis: 0, attrs: {}}
      complex:         {x: [2, 8, 2], in: [x], n: 0, axis: 0, attrs: {}}
      composite:       {x: [1, 12, 2], in: [x], n: 0, axis: 0, attrs: {}}
      one_sample:      {x: [2, 1, 2], in: [x], n: 0, axis: 0, attrs: {}}
      inverse:         {x: [2, 6, 2], in: [x], n: 0, axis: 0, attrs: {inverse: 1}}
      inverse_of_real: {x: [2, 4, 1], in: [x], n: 0, axis: 0, attrs: {inverse: 1}}
      inverse_padded:  {x: [2, 5, 2], in: [x, n], n: 8, axis: 0, attrs: {inverse: 1}}
      onesided_even:   {x: [2, 8, 1], in: [x], n: 0, axis: 0, attrs: {onesided: 1}}
      onesided_odd:    {x: [2, 7, 1], in: [x], n: 0, axis: 0, attrs: {onesided: 1}}
      onesided_padded: {x: [2, 5, 1], in: [x, n], n: 8, axis: 0, attrs: {onesided: 1}}
      padded:          {x: [2, 5, 2], in: [x, n], n: 7, axis: 0, attrs: {}}
      cut:             {x: [2, 7, 2], in: [x, n], n: 4, axis: 0, attrs: {}}
      to_real:         {x: [2, 5, 2], in: [x], n: 0, axis: 0, attrs: {inverse: 1, onesided: 1}}
      to_real_odd:     {x: [2, 4, 2], in: [x, n], n: 7, axis: 0, attrs: {inverse: 1, onesided: 1}}
      default_axis:    {x: [2, 3, 4, 2], in: [x], n: 0, axis: 0, attrs: {}}
      first_axis:      {x: [3, 2, 4, 2], in: [x, "", axis], n: 0, axis: 0, attrs: {}}
      negative_axis:   {x: [2, 3, 4, 1], in: [x, "", axis], n: 0, axis: -3, attrs: {}}
    inputs: {x: {dtype: $t, shape: $x, random: {seed: 1, low: -1, high: 1}}}
    constants: {n: {dtype: i64, data: $n}, axis: {dtype: i64, data: $axis}}
    graph: [{op: DFT, in: $in, out: y, attrs: $attrs}]
    expect: {outputs: {y: *y}}

  - <<: *dft
    doc: >-
      A prime length is often summed term by term, with angles of up to 95 that are rounded to f32.
      TOSA allows a sum of 34 products at least 68 roundoffs of their magnitudes, which add up to 11.
    each: {prime: {x: [1, 17, 2], in: [x], n: 0, axis: 0, attrs: {}}}
    tolerance: {atol: 4.4e-5}

  - name: long_inverse_dft
    doc: >-
      A plain sum in f32 is within 1e-7, if j * k is reduced modulo the length before it becomes an
      angle. If not, the angle's roundoff grows with the length, and the sum is off by 1e-5. TOSA's
      bound for a dot product allows that, but it is over one part in 10,000 of the largest bin.
    matrix: {t: [f32]}
    inputs: {x: {dtype: $t, shape: [1, 1031, 2], random: {seed: 1, low: -1, high: 1}}}
    graph: [{op: DFT, in: x, out: y, attrs: {inverse: 1}}]
    expect: {outputs: {y: *y}}
    # The largest bin is only 0.07, so the file's bound would let one part in 10,000 pass.
    tolerance: {atol: 5.0e-7}

  - name: dft_in_opset_17
    doc: The axis is an attribute, and defaults to 1.
    opset: 17
    matrix: {t: [f16, bf16, f32, f64], axis: [null, 2]}
    inputs: {x: {dtype: $t, shape: [2, 3, 4, 2], random: {seed: 1, low: -1, high: 1}}, n: {dtype: i32, data: 5}}
    graph: [{op: DFT, in: [x, n], out: y, attrs: {axis: $axis}}]
    expect: {outputs: {y: *y}}

  - name: stft
    each:
      f16:         {t: f16, i: i64, parts: 1, step: 3, n: 8, in: [x, step, window], onesided: null}
      bf16:        {t: bf16, i: i64, parts: 1, step: 3, n: 8, in: [x, step, window], onesided: null}
      f32:         {t: f32, i: i64, parts: 1, step: 3, n: 8, in: [x, step, window], onesided: null}
      f64:         {t: f64, i: i64, parts: 1, step: 3, n: 8, in: [x, step, window], onesided: null}
      no_window:   {t: f32, i: i32, parts: 1, step: 4, n: 5, in: [x, step, "", n], onesided: null}
      gaps:        {t: f32, i: i64, parts: 1, step: 7, n: 4, in: [x, step, window, n], onesided: 0}
      complex:     {t: f32, i: i64, parts: 2, step: 5, n: 6, in: [x, step, window], onesided: 0}
      one_frame:   {t: f32, i: i64, parts: 1, step: 1, n: 17, in: [x, step, window], onesided: 1}
    inputs: {x: {dtype: $t, shape: [2, 17, $parts], random: {seed: 1, low: -1, high: 1}}}
    constants:
      step: {dtype: $i, data: $step}
      n: {dtype: $i, data: $n}
      window: {dtype: $t, shape: [$n], random: {seed: 2}}
    graph: [{op: STFT, in: $in, out: y, attrs: {onesided: $onesided}}]
    expect: {outputs: {y: *y}}

  - name: stft_of_rank_2
    doc: >-
      ONNX asks for a last axis of parts, but PyTorch exports a real signal without one. The two bins
      of a frame of two are its sum and its difference. Two samples are not the parts of one number.
    tags: [house-rule]
    each:
      two_samples:   {x: [[1, 2], [5, 3]], y: [[[[3, 0], [-1, 0]]], [[[8, 0], [2, 0]]]]}
      three_samples: {x: [[1, 2, 4]], y: [[[[3, 0], [-1, 0]], [[6, 0], [-2, 0]]]]}
    inputs: {x: {dtype: f32, data: $x}}
    constants: {step: {dtype: i64, data: 1}, n: {dtype: i64, data: 2}}
    graph: [{op: STFT, in: [x, step, "", n], out: y}]
    expect: {outputs: {y: {dtype: f32, data: $y}}}

  - name: window
    doc: At sixths of a turn the cosines are 1, 1/2, -1/2 and -1. Hamming's are 25/46 and 21/46 until opset 29.
    matrix: {t: [f16, bf16, f32, f64]}
    each: &windows
      hann:               {op: HannWindow, i: i32, n: 6, periodic: null, y: [0, 0.25, 0.75, 1, 0.75, 0.25]}
      hann_symmetric:     {op: HannWindow, i: i64, n: 7, periodic: 0, y: [0, 0.25, 0.75, 1, 0.75, 0.25, 0]}
      blackman:           {op: BlackmanWindow, i: i32, n: 6, periodic: null, y: [0, 0.13, 0.63, 1, 0.63, 0.13]}
      blackman_symmetric: {op: BlackmanWindow, i: i64, n: 4, periodic: 0, y: [0, 0.63, 0.63, 0]}
      hamming:            {op: HammingWindow, i: i32, n: 3, periodic: null, y: [0.0869565217, 0.7717391304, 0.7717391304]}
      hamming_symmetric:  {op: HammingWindow, i: i64, n: 5, periodic: 0, y: [0.0869565217, 0.5434782609, 1, 0.5434782609, 0.0869565217]}
    inputs: {n: {dtype: $i, data: $n}}
    graph: [{op: $op, in: n, out: y, attrs: {periodic: $periodic, output_datatype: $t}}]
    expect: {outputs: {y: {dtype: $t, data: $y}}}
    # ONNX defines the windows by f32 arithmetic, with constants of six digits, whatever the result's dtype.
    tolerance: &f32_arithmetic {atol: 1.0e-6, f16: {atol: 5.0e-4}, bf16: {atol: 4.0e-3}}

  - name: window_of_a_constant_size
    matrix: {t: [f16, bf16, f32, f64]}
    each: *windows
    constants: {n: {dtype: $i, data: $n}}
    graph: [{op: $op, in: n, out: y, attrs: {periodic: $periodic, output_datatype: $t}}]
    expect: {outputs: {y: {dtype: $t, data: $y}}}
    tolerance: *f32_arithmetic

  - name: hamming_coefficients
    opset: 29
    each:
      default: {attrs: {}, y: [0.08, 0.54, 1, 0.54]}
      given:   {attrs: {alpha: 3, beta: 2}, y: [1, 3, 5, 3]}
    constants: {n: {dtype: i64, data: 4}}
    graph: [{op: HammingWindow, in: n, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, data: $y}}}
    tolerance: *f32_arithmetic

  - name: integer_window_truncates
    doc: The two middle values lie between 0.6 and 0.8.
    tags: [house-rule]
    matrix: {op: [HannWindow, HammingWindow, BlackmanWindow], t: [i8, i16, i32, i64, u8, u16, u32, u64]}
    constants: {n: {dtype: i64, data: 3}}
    graph: [{op: $op, in: n, out: y, attrs: {output_datatype: $t}}]
    expect: {outputs: {y: {dtype: $t, data: [0, 0, 0]}}}

  - name: mel_weights
    doc: The labels name the dtype of the two edges.
    tags: [house-rule]
    each:
      f32:   {t: f32, i: i64, f: f32, bins: 5, n: 64, low: 0, high: 4000}
      band:  {t: f32, i: i32, f: f32, bins: 3, n: 33, low: 300, high: 3400}
      f16:   {t: f32, i: i64, f: f16, bins: 3, n: 32, low: 256, high: 3584}
      bf16:  {t: f32, i: i64, f: bf16, bins: 3, n: 32, low: 256, high: 3584}
      f64:   {t: f64, i: i64, f: f64, bins: 3, n: 32, low: 256, high: 3584}
    inputs:
      bins: {dtype: $i, data: $bins}
      n: {dtype: $i, data: $n}
      rate: {dtype: $i, data: 8000}
      low: {dtype: $f, data: $low}
      high: {dtype: $f, data: $high}
    graph: [{op: MelWeightMatrix, in: [bins, n, rate, low, high], out: y, attrs: {output_datatype: $t}}]
    expect: {outputs: {y: *y}}
    tolerance: *f32_arithmetic

  - name: mel_weights_every_dtype
    doc: The triangle's corners are near 0, 620 and 1790 Hz, so in bins 0, 1 and 2.
    tags: [house-rule]
    matrix: {t: *numbers}
    constants:
      bins: {dtype: i64, data: 1}
      n: {dtype: i64, data: 12}
      rate: {dtype: i64, data: 8000}
      low: {dtype: f32, data: 0}
      high: {dtype: f32, data: 4000}
    graph: [{op: MelWeightMatrix, in: [bins, n, rate, low, high], out: y, attrs: {output_datatype: $t}}]
    expect: {outputs: {y: {dtype: $t, data: [[0], [1], [0], [0], [0], [0], [0]]}}}
    tolerance: exact

  - &refused
    name: refused
    each:
      dft_three_parts:      {op: DFT, x: [1, 4, 3], in: [x], n: 0, attrs: {}, valid_x: [1, 4, 2], valid_n: 0, why: 1 or 2}
      dft_last_axis:        {op: DFT, x: [1, 4, 2], in: [x, "", n], n: -1, attrs: {}, valid_x: [1, 4, 2], valid_n: 1, why: axis -1}
      dft_onesided_complex: {op: DFT, x: [1, 4, 2], in: [x], n: 0, attrs: {onesided: 1}, valid_x: [1, 4, 1], valid_n: 0, why: one-sided}
      dft_negative_length:  {op: DFT, x: [1, 4, 1], in: [x, n], n: -2, attrs: {}, valid_x: [1, 4, 1], valid_n: 4, why: dft_length}
      stft_zero_step:       {op: STFT, x: [1, 4, 1], in: [x, n, "", four], n: 0, attrs: {}, valid_x: [1, 4, 1], valid_n: 1, why: frame_step}
      hann_size:            {op: HannWindow, x: [], in: [n], n: -1, attrs: {}, valid_x: [], valid_n: 4, why: size must}
      hamming_size:         {op: HammingWindow, x: [], in: [n], n: -1, attrs: {}, valid_x: [], valid_n: 4, why: size must}
      blackman_size:        {op: BlackmanWindow, x: [], in: [n], n: -1, attrs: {}, valid_x: [], valid_n: 4, why: size must}
      mel_bins:             {op: MelWeightMatrix, x: [], in: [n, four, four, x, one], n: -1, attrs: {}, valid_x: [], valid_n: 1, why: num_mel_bins}
    constants:
      x: {dtype: f32, shape: $x, fill: 0}
      n: {dtype: i64, data: $n}
      four: {dtype: i64, data: 4}
      one: {dtype: f32, data: 1}
    graph: [{op: $op, in: $in, out: y, attrs: $attrs}]
    control: {constants: {x: {dtype: f32, shape: $valid_x, fill: 0}, n: {dtype: i64, data: $valid_n}}}
    expect: {error: {contains: $why}}

  - <<: *refused
    tags: [house-rule]
    each:
      stft_long_frame: {op: STFT, x: [1, 4, 1], in: [x, four, "", n], n: 9, attrs: {}, valid_x: [1, 4, 1], valid_n: 4, why: frame}
