# MatMul and Gemm on weights of 4 bits or float8, which engines fuse into one kernel. Inputs and
# weights are at most about 1, so the magnitudes of 64 products add up to less than 20, and any order
# of f32 arithmetic stays within the tolerance. Nothing in these graphs quantises the input.
x-inputs: &inputs {x: {dtype: f32, shape: [2, 64], random: {seed: 1, low: -1, high: 1}}}
x-signed: &signed {seed: 2, low: -8, high: 8}
x-scales: &scales {seed: 3, low: 0.01, high: 0.07}
x-signed-zeros: &signed_zeros {seed: 4, low: -8, high: 8}
x-nibbles: &nibbles
  w:  {dtype: i4, shape: [64, 3], random: *signed}
  ws: {dtype: f32, shape: [2, 3], random: *scales}
x-unsigned: &unsigned {dtype: u4, random: {seed: 2, high: 16}}
x-with-zero: &with_zero {wf: {in: [w, ws, wz]}}
x-per-column: &per_column {wf: {attrs: {axis: 1, block_size: null}}}
x-blocked: &blocked {op: DequantizeLinear, in: [w, ws], out: wf, attrs: {axis: 0, block_size: 32}}
defaults:
  tags: [pattern]
  opset: 21
  tolerance: {rtol: 1e-5, atol: 4e-5}
  inputs: *inputs
  expect: {every_output: {npz: patterns/small_weights.npz, key: $case}}
cases:
  - name: matmul
    constants: *nibbles
    graph: [*blocked, {op: MatMul, in: [x, wf], out: y}]
    variants:
      zero_points:       {constants: {wz: &wz {dtype: i4, shape: [2, 3], random: *signed_zeros}}, nodes: *with_zero}
      unsigned:          {doc: "An absent zero point is 0, not 8.", constants: {w: *unsigned}}
      unsigned_zeros:    {constants: {w: *unsigned, wz: {dtype: u4, shape: [2, 3], random: {seed: 4, high: 16}}}, nodes: *with_zero}
      two_bits:          {doc: Rows of three start inside a byte., opset: 25, constants: {w: {dtype: i2, random: {seed: 2, low: -2, high: 2}}}}
      one_block:         {constants: {ws: {shape: [1, 3]}}, nodes: {wf: {attrs: {block_size: 64}}}}
      odd_depth:         {inputs: {x: {shape: [2, 37]}}, constants: {w: {shape: [37, 3]}, wz: *wz}, nodes: *with_zero}
      odd_block_count:
        inputs: {x: {shape: [2, 48]}}
        constants: {w: {shape: [48, 3]}, ws: {shape: [3, 3]}, wz: {dtype: i4, shape: [3, 3], random: *signed_zeros}}
        nodes: {wf: {in: [w, ws, wz], attrs: {block_size: 16}}}
      small_blocks:      {constants: {ws: {shape: [8, 3]}}, nodes: {wf: {attrs: {block_size: 8}}}}
      uneven_blocks:     {constants: {ws: {shape: [3, 3]}}, nodes: {wf: {attrs: {block_size: 24}}}}
      blocks_along_rows: {constants: {ws: {shape: [64, 1]}}, nodes: {wf: {attrs: {axis: 1}}}}
      axis_from_end:     {nodes: {wf: {attrs: {axis: -2}}}}
      per_column:        {constants: {ws: {shape: [3]}}, nodes: *per_column}
      per_column_zeros:
        constants: {ws: {shape: [3]}, wz: {dtype: i4, shape: [3], random: *signed_zeros}}
        nodes: {wf: {in: [w, ws, wz], attrs: {axis: 1, block_size: null}}}
      per_row:           {constants: {ws: {shape: [64]}}, nodes: {wf: {attrs: {block_size: null}}}}
      per_tensor:        {constants: {ws: {data: 0.05}, wz: {dtype: i4, data: -3}}, nodes: {wf: {in: [w, ws, wz], attrs: {block_size: null}}}}
      negative_scales:   {constants: {ws: {random: {seed: 3, low: -0.07, high: 0.07}}}}
      half_scales:       {opset: 23, constants: {ws: {dtype: f16}}, nodes: {wf: {attrs: {output_dtype: f32}}}}
      fed_scales:        {inputs: {ws: {}}}
      vector_input:      {inputs: {x: {shape: [64]}}}
      batched_input:     {inputs: {x: {shape: [2, 1, 64]}}}
      batched_weights:   {constants: {w: {shape: [2, 64, 3]}, ws: {shape: [2, 2, 3]}}, nodes: {wf: {attrs: {axis: 1}}}}
      weights_first:     {inputs: {x: {shape: [3, 2]}}, nodes: {y: {in: [wf, x]}}}
      weights_returned:  {outputs: [y, wf]}
      weights_shared:
        constants: {other_scales: {dtype: f32, shape: [2, 3], random: {seed: 5, low: 0.01, high: 0.07}}}
        nodes:
          other: {op: DequantizeLinear, in: [w, other_scales], attrs: {axis: 0, block_size: 32}}
          z: {op: MatMul, in: [x, other]}
      transposed:
        constants: {w: {shape: [3, 64]}, ws: {shape: [3, 2]}}
        nodes: {wf: {attrs: {axis: 1}}, turned: {op: Transpose, in: wf}, y: {in: [x, turned]}}

  - name: gemm
    constants: {<<: *nibbles, bias: {dtype: f32, data: [1, -2, 3]}}
    graph: [*blocked, {op: Gemm, in: [x, wf, bias], out: y}]
    variants:
      alpha:       {nodes: {y: {attrs: {alpha: 0.5}}}}
      beta:        {nodes: {y: {attrs: {beta: -2}}}}
      trans_a:     {inputs: {x: {shape: [64, 2]}}, nodes: {y: {attrs: {transA: 1}}}}
      trans_b:     {constants: {w: {shape: [3, 64]}, ws: {shape: [3, 2]}}, nodes: {wf: {attrs: {axis: 1}}, y: {attrs: {transB: 1}}}}
      column_bias: {constants: {bias: {data: [[1], [-2]]}}}
      scalar_bias: {constants: {bias: {data: 2}}}

  - name: float_weights
    constants:
      w:  {dtype: f8e4m3fn, shape: [64, 3], random: {seed: 2, low: -16, high: 16}}
      ws: {dtype: f32, shape: [2, 3], random: *scales}
    graph: [*blocked, {op: MatMul, in: [x, wf], out: y}]
    variants:
      per_column:   {constants: {ws: {shape: [3]}}, nodes: *per_column}
      per_tensor:   {constants: {ws: {data: 0.05}, wz: {dtype: f8e4m3fn, data: 0}}, nodes: {wf: {in: [w, ws, wz], attrs: {block_size: null}}}}
      f8e4m3fnuz:   {constants: {w: {dtype: f8e4m3fnuz}, ws: {shape: [3]}}, nodes: *per_column}
      f8e5m2:       {constants: {w: {dtype: f8e5m2}, ws: {shape: [3]}}, nodes: *per_column}
      odd_depth:    {inputs: {x: {shape: [2, 37]}}, constants: {w: {shape: [37, 3]}}}
      gemm:         {constants: {w: {shape: [3, 64]}, ws: {data: 0.05}}, nodes: {wf: {attrs: {block_size: null}}, y: {op: Gemm, attrs: {transB: 1}}}}
      f4e2m1:       {opset: 23, constants: {w: &float4 {dtype: f4e2m1, random: {seed: 2, low: -6, high: 6}}}}
      microscaling:
        opset: 24
        constants: {w: *float4, ws: {dtype: f8e8m0, data: [[0.125, 0.0625, 0.03125], [0.015625, 0.125, 0.0625]]}}
        nodes: {wf: {attrs: {output_dtype: f32}}}
