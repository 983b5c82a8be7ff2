# Sequences and optionals that pass through If and Loop.
x-true: &go {dtype: bool, data: true}
defaults:
  tolerance: exact
cases:
  - name: if_chooses
    each:
      sequence:          {t: seq(f32), a: [[1, 2], [3]], b: []}
      optional:          {t: optional(f32), a: [[1, 2]], b: []}
      optional_sequence: {t: optional(seq(i32)), a: [], b: [[[1], [2, 3]]]}
    inputs: {cond: {dtype: bool, shape: []}, a: &a {dtype: $t, data: $a}, b: &b {dtype: $t, data: $b}}
    graph:
      - op: If
        in: cond
        out: y
        attrs:
          then_branch: {graph: [{op: Identity, in: a, out: p}], outputs: [p]}
          else_branch: {graph: [{op: Identity, in: b, out: q}], outputs: [q]}
    runs:
      - {inputs: {cond: *go}, expect: {outputs: {y: *a}}}
      - {inputs: {cond: {dtype: bool, data: false}}, expect: {outputs: {y: *b}}}

  - name: if_guards_an_optional
    doc: The branch that would open an empty optional is not taken.
    each: {full: {x: [[1, 2]], y: [1, 2]}, empty: {x: [], y: [7, 8]}}
    inputs: {x: {dtype: optional(f32), data: $x}, fallback: {dtype: f32, data: [7, 8]}}
    graph:
      - {op: OptionalHasElement, in: x, out: has}
      - op: If
        in: has
        out: y
        attrs:
          then_branch: {graph: [{op: OptionalGetElement, in: x, out: p}], outputs: [p]}
          else_branch: {graph: [{op: Identity, in: fallback, out: q}], outputs: [q]}
    expect: {outputs: {y: {dtype: f32, data: $y}}}

  - name: if_guards_a_sequence
    doc: The branch that would read past the end is not taken.
    each: {full: {s: [[1, 2], [3]], y: [1, 2]}, empty: {s: [], y: [7, 8]}}
    inputs: {s: {dtype: seq(f32), data: $s}, fallback: {dtype: f32, data: [7, 8]}}
    constants: {zero: {dtype: i64, data: 0}}
    graph:
      - {op: SequenceLength, in: s, out: count}
      - {op: Greater, in: [count, zero], out: any}
      - op: If
        in: any
        out: y
        attrs:
          then_branch: {graph: [{op: SequenceAt, in: [s, zero], out: p}], outputs: [p]}
          else_branch: {graph: [{op: Identity, in: fallback, out: q}], outputs: [q]}
    expect: {outputs: {y: {dtype: f32, data: $y}}}

  - name: if_of_two_kinds
    inputs: {cond: *go, a: &one {dtype: seq(f32), data: [[1]]}, b: {dtype: f32, data: [1]}}
    graph:
      - op: If
        in: cond
        out: y
        attrs:
          then_branch: {graph: [{op: Identity, in: a, out: p}], outputs: [p]}
          else_branch: {graph: [{op: Identity, in: b, out: q}], outputs: [q]}
    control: {inputs: {b: *one}}
    expect: {error: {stage: compile, contains: seq(f32)}}

  - name: loop_swaps
    each:
      sequence:          {t: seq(string), a: [[a, ""], [é]], b: []}
      optional:          {t: optional(f32), a: [[1, 2]], b: []}
      optional_sequence: {t: optional(seq(i32)), a: [], b: [[[1], [2, 3]]]}
    inputs: {trips: {dtype: i64, shape: []}, a: *a, b: *b}
    constants: {go: *go}
    graph:
      - op: Loop
        in: [trips, go, a, b]
        out: [y, z]
        attrs:
          body:
            params: [i, cond, p, q]
            graph: [{op: Identity, in: cond, out: again}, {op: Identity, in: q, out: next_p}, {op: Identity, in: p, out: next_q}]
            outputs: [again, next_p, next_q]
    runs:
      - {inputs: {trips: {dtype: i64, data: 3}}, expect: {outputs: {y: *b, z: *a}}}
      - {inputs: {trips: {dtype: i64, data: 0}}, expect: {outputs: {y: *a, z: *b}}}

  - name: loop_collects
    doc: Each trip adds a longer item, which a scan output could not hold.
    each: {three: {trips: 3, y: [[], [0], [0, 1]]}, none: {trips: 0, y: []}}
    inputs: {trips: {dtype: i64, data: $trips}}
    constants: {go: *go, zero: {dtype: i64, data: 0}, one: {dtype: i64, data: 1}}
    graph:
      - {op: SequenceEmpty, out: start, attrs: {dtype: i64}}
      - op: Loop
        in: [trips, go, start]
        out: y
        attrs:
          body:
            params: [i, cond, s]
            graph:
              - {op: Identity, in: cond, out: again}
              - {op: Range, in: [zero, i, one], out: item}
              - {op: SequenceInsert, in: [s, item], out: longer}
            outputs: [again, longer]
    expect: {outputs: {y: {dtype: seq(i64), data: $y}}}

  - name: loop_drains
    doc: The loop takes items from the back until none is left.
    inputs: {s: {dtype: seq(f32), data: [[1, 2], [3], [4, 5, 6]]}}
    constants: {go: *go, zero: {dtype: i64, data: 0}, last: {dtype: i64, data: -1}}
    graph:
      - op: Loop
        in: ["", go, s]
        out: [left, sums]
        attrs:
          body:
            params: [i, cond, items]
            graph:
              - {op: SequenceAt, in: [items, last], out: item}
              - {op: ReduceSum, in: item, out: sum, attrs: {keepdims: 0}}
              - {op: SequenceErase, in: items, out: rest}
              - {op: SequenceLength, in: rest, out: count}
              - {op: Greater, in: [count, zero], out: again}
            outputs: [again, rest, sum]
    expect: {outputs: {left: {dtype: seq(f32), data: []}, sums: {dtype: f32, data: [15, 3, 3]}}}

  - name: loop_fills_an_optional
    doc: The first trip finds it empty and stores x, and each later one doubles what it holds.
    inputs: {x: {dtype: f32, data: [1, 3]}, start: {dtype: optional(f32), data: []}}
    constants: {trips: {dtype: i64, data: 3}, go: *go}
    graph:
      - op: Loop
        in: [trips, go, start]
        out: y
        attrs:
          body:
            params: [i, cond, held]
            graph:
              - {op: Identity, in: cond, out: again}
              - {op: OptionalHasElement, in: held, out: has}
              - op: If
                in: has
                out: value
                attrs:
                  then_branch: {graph: [{op: OptionalGetElement, in: held, out: old}, {op: Add, in: [old, old], out: p}], outputs: [p]}
                  else_branch: {graph: [{op: Identity, in: x, out: q}], outputs: [q]}
              - {op: Optional, in: value, out: next}
            outputs: [again, next]
    expect: {outputs: {y: {dtype: optional(f32), data: [[4, 12]]}}}
