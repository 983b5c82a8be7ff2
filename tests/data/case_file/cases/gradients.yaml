format: 1
cases:
  - name: arriving
    inputs: {a: {dtype: f32, data: [1, 2]}}
    constants: {b: {dtype: f32, data: 3}}
    graph: [{op: Mul, in: [a, b], out: y}, {op: Neg, in: a, out: z}]
    backward: {y: {dtype: f32, data: [1, -2]}, z: none}
    expect:
      gradients: {a: numeric, b: {dtype: f32, data: -3}}
    variants:
      ones: {backward: {z: none}, expect: {gradients: {a: {dtype: f32, data: [3, 3]}, b: reference}}}

  - name: chained
    inputs: {x: {dtype: f64, data: 2}}
    graph: [{op: Mul, in: [x, x], out: y}]
    runs:
      - {}
      - inputs: {x: {from: y}}
        backward: {y: {dtype: f64, data: 0.5}}
        expect: {outputs: {y: {dtype: f64, data: 16}}, gradients: {x: {dtype: f64, data: 4}}}
      - inputs: {x: {from: y}}
        expect: {gradients: numeric}

  - name: priority
    inputs: {a: {dtype: i32, data: [1]}, b: {dtype: i32, data: [2]}}
    graph:
      - {op: Add, in: [a, b], out: s, priority: {lhs: 1, rhs: 2}}
      - {op: Neg, in: s, out: y, priority: 0}
    expect: {inplace: {s: rhs, y: false}}
