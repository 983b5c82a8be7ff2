# Convolutions in a row or side by side, which optimisers merge, and those that become products.
# Terms are a few units and sums are short, so the tolerance allows any order of summing, constants
# folded into weights, and f16 kept in f32 between ops.
defaults:
  tags: [pattern]
  opset: 17
  tolerance: {rtol: 2e-5, atol: 5e-5, f16: {rtol: 0.01, atol: 0.04}, f64: {rtol: 1e-9, atol: 1e-9}}
  expect: {every_output: {npz: patterns/conv_chains.npz, key: $case}}
cases:
  - name: in_a_row
    inputs: &image {x: {dtype: f32, shape: [1, 2, 3, 3], random: {seed: 1, low: -2, high: 2}}}
    constants: &weights
      w: {dtype: f32, shape: [2, 2, 1, 1], random: {seed: 2, low: -1, high: 1}}
      b: {dtype: f32, data: [0.75, -1.5]}
      v: {dtype: f32, shape: [2, 2, 2, 2], random: {seed: 3, low: -1, high: 1}}
      a: {dtype: f32, data: [-0.5, 1.25]}
    graph:
      - {op: Conv, in: [x, w, b], out: c}
      - {op: Conv, in: [c, v, a], out: y}
    variants:
      second_padded:   {nodes: {y: {attrs: {pads: [1, 1, 0, 0]}}}}
      first_padded:    {nodes: {c: {attrs: {pads: [1, 1, 0, 0]}}}}
      first_strided:   {nodes: {c: {attrs: {strides: [2, 1]}}}}
      pointwise_last:  {constants: {w: {shape: [2, 2, 2, 2]}, v: {shape: [2, 2, 1, 1]}}}
      depthwise_first: {constants: {w: {shape: [2, 1, 2, 2]}, v: {shape: [2, 2, 1, 1]}}, nodes: {c: {attrs: {group: 2}}}}
      pointwise_last_padded:  {constants: {w: {shape: [2, 2, 2, 2]}, v: {shape: [2, 2, 1, 1]}}, nodes: {y: {attrs: {pads: [1, 1, 0, 0]}}}}
      pointwise_last_strided: {constants: {w: {shape: [2, 2, 2, 2]}, v: {shape: [2, 2, 1, 1]}}, nodes: {y: {attrs: {strides: [2, 1]}}}}
      pointwise_last_grouped: {constants: {w: {shape: [2, 2, 2, 2]}, v: {shape: [2, 1, 1, 1]}}, nodes: {y: {attrs: {group: 2}}}}
      same_weights:    {nodes: {y: {in: [c, w, b]}}}
      relu_between:    {nodes: {r: {op: Relu, in: c}, y: {in: [r, v, a]}}}
      first_is_output: {outputs: [y, c]}

  - name: side_by_side
    inputs: *image
    constants:
      w: {dtype: f32, shape: [2, 2, 2, 2], random: {seed: 2, low: -1, high: 1}}
      b: {dtype: f32, data: [0.75, -1.5]}
      v: {dtype: f32, shape: [2, 2, 2, 2], random: {seed: 3, low: -1, high: 1}}
      a: {dtype: f32, data: [-0.5, 1.25]}
    graph:
      - {op: Conv, in: [x, w, b], out: c}
      - {op: Conv, in: [x, v, a], out: d}
      - {op: Concat, in: [d, c], out: y, attrs: {axis: 1}}
    variants:
      along_height:  {nodes: {y: {attrs: {axis: 2}}}}
      added:         {nodes: {y: {op: Add}}}
      subtracted:    {nodes: {y: {op: Sub}}}
      one_bias:      {nodes: {d: {in: [x, v]}}}
      only_bias_differs: {nodes: {d: {in: [x, w, a]}}}
      only_pads_differ: {nodes: {c: {attrs: {pads: [1, 0, 0, 1]}}, d: {in: [x, w, b], attrs: {pads: [0, 1, 1, 0]}}}}
      one_dilated:   {nodes: {d: {attrs: {dilations: [2, 2], pads: [1, 1, 0, 0]}}}}
      one_strided:   {nodes: {d: {attrs: {strides: [2, 2], pads: [1, 1, 0, 0]}}}}
      both_grouped:  {constants: {w: {shape: [2, 1, 2, 2]}, v: {shape: [2, 1, 2, 2]}}, nodes: {c: {attrs: {group: 2}}, d: {attrs: {group: 2}}}}
      one_transposed: {nodes: {d: {op: ConvTranspose, in: [x, w, b], attrs: {pads: [1, 1, 1, 1]}}}}

  - name: pointwise
    doc: A kernel of one element is a matrix product, unless it strides, pads or has groups.
    inputs: *image
    constants: *weights
    graph: [{op: Conv, in: [x, w, b], out: y}]
    variants:
      strided:       {nodes: {y: {attrs: {strides: [2, 1]}}}}
      padded:        {nodes: {y: {attrs: {pads: [1, 0, 0, 1]}}}}
      same_extent:   {nodes: {y: {attrs: {pads: [1, 1, 1, 1], strides: [2, 2]}}}}
      grouped:       {constants: {w: {shape: [2, 1, 1, 1]}}, nodes: {y: {attrs: {group: 2}}}}
      whole_image:   {constants: {w: {shape: [2, 2, 3, 3]}}}
      unit_matrix:   {constants: {w: {shape: [2, 2, 1, 1], data: [1, 0, 0, 1]}}}
      zero_weights:  {constants: {w: {shape: [2, 2, 1, 1], fill: 0}}}
      tiny_bias:     {constants: {b: {data: [0, 0.001]}}}
      channels_last: {inputs: {x: {shape: [1, 2, 2, 2]}}, nodes: {t: {op: Transpose, in: x, attrs: {perm: [0, 3, 1, 2]}}, y: {in: [t, w, b]}, z: {op: Transpose, in: y, attrs: {perm: [0, 2, 3, 1]}}}}
