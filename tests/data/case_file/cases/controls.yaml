# Every key of a control. Later releases must give these cases the same ids and verdicts. Never edit
# this file; add another beside it.
format: 1
defaults:
  inputs: {a: {dtype: f32, data: [1, 2, 3]}, b: {dtype: f32, data: [1, 2]}}
  graph: [{op: Add, in: [a, b], out: y}]
  expect: {error: {contains: not aligned}}
cases:
  - {name: input, control: {inputs: {b: {dtype: f32, data: [1, 2, 3]}}}}
  - {name: constant, control: {inputs: {b: null}, constants: {b: {dtype: f32, data: [1]}}}}
  - {name: graph, control: {graph: [{op: Add, in: [a, a], out: z}], opset: 14, outputs: [z]}}
