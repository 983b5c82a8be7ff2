# Operands that are optionals. optional.yaml gives the same ops plain tensors.
defaults:
  tolerance: bits
cases:
  - name: wrapped
    doc: The two ops that open an optional also take a bare tensor.
    each:
      bool:       {t: bool, opset: 21, x: [true, false]}
      i8:         {t: i8, opset: 21, x: [-128, 127]}
      i16:        {t: i16, opset: 21, x: [-32768, 2049]}
      i32:        {t: i32, opset: 21, x: [-2147483648, 16777217]}
      i64:        {t: i64, opset: 21, x: [-4294967297, 9007199254740993]}
      u8:         {t: u8, opset: 21, x: [255, 1]}
      u16:        {t: u16, opset: 21, x: [65535, 2049]}
      u32:        {t: u32, opset: 21, x: [4294967295, 16777217]}
      u64:        {t: u64, opset: 21, x: [18446744073709551615, 9007199254740993]}
      f16:        {t: f16, opset: 21, x: [65504, -0.0]}
      f32:        {t: f32, opset: 21, x: [.nan, 1.0000001]}
      f64:        {t: f64, opset: 21, x: [1.0e+300, 1.0000000000000002]}
      string:     {t: string, opset: 21, x: ["", é日本🙂]}
      sequence:   {t: seq(f32), opset: 21, x: [[1, 2], [3]]}
      no_items:   {t: seq(f32), opset: 21, x: []}
      no_values:  {t: f32, opset: 21, x: []}
      bf16:       {t: bf16, opset: 28, x: [3.38e+38, -0.0]}
      f8e4m3fn:   {t: f8e4m3fn, opset: 28, x: [448, -0.0, .nan]}
      f8e4m3fnuz: {t: f8e4m3fnuz, opset: 28, x: [240, -1.125, .nan]}
      f8e5m2:     {t: f8e5m2, opset: 28, x: [57344, -0.0, -.inf]}
      f8e5m2fnuz: {t: f8e5m2fnuz, opset: 28, x: [57344, -1.25, .nan]}
      f8e8m0:     {t: f8e8m0, opset: 28, x: [1048576, 0.5, .nan]}
      f6e2m3:     {t: f6e2m3, opset: 28, x: [7.5, -0.0, -1.125]}
      f6e3m2:     {t: f6e3m2, opset: 28, x: [28, -0.0, -1.25]}
      f4e2m1:     {t: f4e2m1, opset: 28, x: [6, -0.0, -1.5]}
      i4:         {t: i4, opset: 28, x: [-8, 7, -1]}
      u4:         {t: u4, opset: 28, x: [15, 8, 1]}
      i2:         {t: i2, opset: 28, x: [-2, 1, -1]}
      u2:         {t: u2, opset: 28, x: [3, 2, 1]}
    opset: $opset
    inputs: {x: &element {dtype: $t, data: $x}}
    graph:
      - {op: Optional, in: x, out: wrapped}
      - {op: OptionalHasElement, in: wrapped, out: has}
      - {op: OptionalGetElement, in: wrapped, out: opened}
      - {op: OptionalHasElement, in: x, out: bare_has}
      - {op: OptionalGetElement, in: x, out: bare}
    expect:
      outputs:
        wrapped: {dtype: "optional(${t})", data: [$x]}
        has: &present {dtype: bool, data: true}
        opened: *element
        bare_has: *present
        bare: *element

  - name: made_empty
    each: {tensor: {t: f32}, string: {t: string}, sequence: {t: seq(i64)}}
    graph: [{op: Optional, out: y, attrs: {type: $t}}, {op: OptionalHasElement, in: y, out: has}]
    expect: {outputs: {y: {dtype: "optional(${t})", data: []}, has: &absent {dtype: bool, data: false}}}

  - name: fed
    doc: One compiled graph is given a full optional, an empty one, and one whose element is empty.
    each: {tensor: {t: f32, x: [1, 2]}, sequence: {t: seq(f32), x: [[1, 2], [3]]}}
    inputs: {x: {dtype: "optional(${t})"}}
    graph: [{op: Identity, in: x, out: y}, {op: OptionalHasElement, in: x, out: has}]
    runs:
      - {inputs: {x: &full {dtype: "optional(${t})", data: [$x]}}, expect: {outputs: {y: *full, has: *present}}}
      - {inputs: {x: &empty {dtype: "optional(${t})", data: []}}, expect: {outputs: {y: *empty, has: *absent}}}
      - {inputs: {x: &hollow {dtype: "optional(${t})", data: [[]]}}, expect: {outputs: {y: *hollow, has: *present}}}

  - name: opened
    each: &kinds {tensor: {t: i32, x: 7}, sequence: {t: seq(string), x: [[a, ""], [é]]}}
    opset: 15
    inputs: {x: *full}
    graph: &open [{op: OptionalGetElement, in: x, out: y}]
    expect: {outputs: {y: *element}}

  - name: an_empty_one_cannot_be_opened
    doc: ONNX calls this an error, but also leaves the behaviour undefined.
    tags: house-rule
    each: *kinds
    inputs: {x: *empty}
    graph: *open
    control: {inputs: {x: *full}}
    expect: {error: {stage: run, contains: is empty}}

  - name: refused
    each:
      no_input_or_type: {in: [], why: an input or a type}
      nested:           {in: [wrapped], why: optional(f32)}
    inputs: {x: {dtype: f32, data: [1]}, wrapped: {dtype: optional(f32), data: [[1]]}}
    graph: [{op: Optional, in: $in, out: y}]
    control: {graph: [{op: Optional, in: x, out: y}]}
    expect: {error: {stage: compile, contains: $why}}
