# A graph with many shapes that depend on values is compiled a few nodes at a time.
cases:
  - name: a_decided_if_among_many_uniques
    doc: The If is replaced by its branch while the nodes after it are still out of sight.
    inputs: {x: {dtype: i64, data: [3, 1, 3]}}
    constants: {taken: {dtype: bool, data: true}, once: {dtype: i64, data: 1}}
    graph:
      - op: Loop
        in: [once, taken, x]
        out: u0
        attrs:
          body:
            params: [trip, going, carried]
            graph: [{op: Concat, in: [carried, x], out: longer, attrs: {axis: 0}}]
            outputs: [going, longer]
      - {op: Unique, in: u0, out: u1}
      - {op: Unique, in: u1, out: u2}
      - {op: Unique, in: u2, out: u3}
      - {op: Unique, in: u3, out: u4}
      - {op: Unique, in: u4, out: u5}
      - {op: Unique, in: u5, out: u6}
      - {op: Unique, in: u6, out: u7}
      - {op: Unique, in: u7, out: u8}
      - {op: Unique, in: u8, out: u9}
      - {op: Unique, in: u9, out: u10}
      - {op: Unique, in: u10, out: u11}
      - {op: Unique, in: u11, out: u12}
      - {op: Unique, in: u12, out: u13}
      - {op: Unique, in: u13, out: u14}
      - op: If
        in: taken
        out: chosen
        attrs:
          then_branch: {graph: [{op: Neg, in: u14, out: negated}], outputs: [negated]}
          else_branch: {graph: [{op: Abs, in: x, out: magnitudes}], outputs: [magnitudes]}
      - {op: Neg, in: chosen, out: p}
      - {op: Neg, in: p, out: q}
      - {op: Neg, in: q, out: y}
    expect: {outputs: {y: {dtype: i64, data: [1, 3]}}}
