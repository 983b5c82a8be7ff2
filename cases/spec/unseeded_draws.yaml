# Without a seed, "we will auto generate one", so two draws are not one draw. The mean squared
# difference of independent draws is twice their variance, and that of one draw with itself is 0.
# Each tolerance is more than five standard errors of 4,096 draws, so any generator passes.
# The text does not say that two generated seeds differ, so that is a house rule.
defaults:
  tags: [random, house-rule]
  inputs: {x: {dtype: f32, shape: [4096], fill: 0.5}}
  constants:
    ratio: {dtype: f32, data: 0.5}
    training: {dtype: bool, data: true}
    two: {dtype: i64, data: 2}
    rows: {dtype: f32, data: [0, 0]}
cases:
  - name: two_nodes
    each: &draws
      normal:       {op: RandomNormal, in: [], attrs: {shape: [4096]}, want: 2, atol: 0.3}
      normal_like:  {op: RandomNormalLike, in: x, attrs: {}, want: 2, atol: 0.3}
      uniform:      {op: RandomUniform, in: [], attrs: {shape: [4096]}, want: 0.1667, atol: 0.02}
      uniform_like: {op: RandomUniformLike, in: x, attrs: {}, want: 0.1667, atol: 0.02}
      bernoulli:    {op: Bernoulli, in: x, attrs: {}, want: 0.5, atol: 0.05}
      dropout:      {op: Dropout, in: [x, ratio, training], attrs: {}, want: 0.5, atol: 0.05}
    graph:
      - {op: $op, in: $in, out: a, attrs: $attrs}
      - {op: $op, in: $in, out: b, attrs: $attrs}
      - &difference {op: Sub, in: [a, b], out: d}
      - &square {op: Mul, in: [d, d], out: dd}
      - &mean {op: ReduceMean, in: dd, out: y, attrs: {keepdims: 0}}
    expect: &apart {outputs: {y: {dtype: f32, data: $want, tolerance: {atol: $atol}}}}

  - name: two_trips
    doc: Each trip takes what is carried from its own draw, which leaves the second less the first.
    each: *draws
    graph:
      - {op: Sub, in: [x, x], out: zeros}
      - op: Loop
        in: [two, "", zeros]
        out: d
        attrs:
          body: &subtracts
            params: [trip, going, carried]
            graph:
              - {op: $op, in: $in, out: drawn, attrs: $attrs}
              - {op: Sub, in: [drawn, carried], out: next}
            outputs: [going, next]
      - *square
      - *mean
    expect: *apart

  - name: two_trips_of_an_outer_loop
    each: *draws
    graph:
      - {op: Sub, in: [x, x], out: zeros}
      - op: Loop
        in: [two, "", zeros]
        out: d
        attrs:
          body:
            params: [outer_trip, outer_going, outer]
            constants: {one: {dtype: i64, data: 1}}
            graph: [{op: Loop, in: [one, "", outer], out: inner, attrs: {body: *subtracts}}]
            outputs: [outer_going, inner]
      - *square
      - *mean
    expect: *apart

  - name: two_steps_of_a_scan
    each: *draws
    graph:
      - op: Scan
        in: rows
        out: both
        attrs:
          num_scan_inputs: 1
          body:
            params: [row]
            graph: [{op: $op, in: $in, out: drawn, attrs: $attrs}]
            outputs: [drawn]
      - {op: Split, in: both, out: [a, b], attrs: {num_outputs: 2}}
      - *difference
      - *square
      - *mean
    expect: *apart
