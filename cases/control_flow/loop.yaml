x-doubling: &doubling
  params: [i, cond, acc]
  graph:
    - {op: Identity, in: cond, out: again}
    - {op: Add, in: [acc, acc], out: next}
  outputs: [again, next]
defaults:
  tolerance: exact
cases:
  - name: every_dtype
    matrix: {t: [i8, i16, i32, i64, u8, u16, u32, u64, f16, bf16, f32, f64]}
    inputs: {x: {dtype: $t, data: [1, 3]}}
    constants: {trips: {dtype: i64, data: 3}, go: {dtype: bool, data: true}}
    graph: [{op: Loop, in: [trips, go, x], out: y, attrs: {body: *doubling}}]
    expect: {outputs: {y: {dtype: $t, data: [8, 24]}}}

  - name: fed_trip_count
    inputs: {trips: {dtype: i64, shape: []}, go: {dtype: bool, data: true}, x: {dtype: f32, data: [1, 3]}}
    graph: [{op: Loop, in: [trips, go, x], out: y, attrs: {body: *doubling}}]
    runs:
      - {inputs: {trips: {dtype: i64, data: 2}}, expect: {outputs: {y: {dtype: f32, data: [4, 12]}}}}
      - {inputs: {trips: {dtype: i64, data: 0}}, expect: {outputs: {y: {dtype: f32, data: [1, 3]}}}}
      - {inputs: {trips: {dtype: i64, data: -1}}, expect: {outputs: {y: {dtype: f32, data: [1, 3]}}}}
      - {inputs: {trips: {dtype: i64, data: 5}}, expect: {outputs: {y: {dtype: f32, data: [32, 96]}}}}
      - inputs: {trips: {dtype: i64, data: 5}, go: {dtype: bool, data: false}}
        expect: {outputs: {y: {dtype: f32, data: [1, 3]}}}

  - name: until_the_body_says_stop
    doc: The scan output has a row for each trip that ran.
    each:
      no_trip_count:   {in: ["", go, x], last: 24, seen: [3, 6, 12]}
      condition_first: {in: [many, go, x], last: 24, seen: [3, 6, 12]}
      count_first:     {in: [few, go, x], last: 12, seen: [3, 6]}
    inputs: {x: {dtype: i32, data: 3}}
    constants:
      go: {dtype: bool, data: true}
      few: {dtype: i64, data: 2}
      many: {dtype: i64, data: 9223372036854775807}
      limit: {dtype: i32, data: 20}
    graph:
      - op: Loop
        in: $in
        out: [last, seen]
        attrs:
          body:
            params: [i, cond, acc]
            graph:
              - {op: Add, in: [acc, acc], out: next}
              - {op: Less, in: [next, limit], out: again}
              - {op: Identity, in: acc, out: row}
            outputs: [again, next, row]
    expect: {outputs: {last: {dtype: i32, data: $last}, seen: {dtype: i32, data: $seen}}}

  - &scan_of_the_trip_number
    name: scan_of_the_trip_number
    each:
      three: {trips: 3, shape: [3, 2], want: [10, 20, 11, 21, 12, 22]}
    inputs: {x: {dtype: i64, data: [10, 20]}}
    constants: {trips: {dtype: i64, data: $trips}, go: {dtype: bool, data: true}}
    graph:
      - op: Loop
        in: [trips, go]
        out: y
        attrs:
          body:
            params: [i, cond]
            graph: [{op: Identity, in: cond, out: again}, {op: Add, in: [x, i], out: row}]
            outputs: [again, row]
    expect: {outputs: {y: {dtype: i64, shape: $shape, data: $want}}}

  - <<: *scan_of_the_trip_number
    tags: [house-rule, shape-rule]
    each:
      none: {trips: 0, shape: [0, 2], want: []}

  - name: carried_value_grows
    inputs: {x: {dtype: f32, data: [1, 2]}}
    constants: {trips: {dtype: i64, data: 2}, go: {dtype: bool, data: true}}
    graph:
      - op: Loop
        in: [trips, go, x]
        out: y
        attrs:
          body:
            params: [i, cond, acc]
            graph:
              - {op: Identity, in: cond, out: again}
              - {op: Concat, in: [acc, x], out: next, attrs: {axis: 0}}
            outputs: [again, next]
    expect: {outputs: {y: {dtype: f32, data: [1, 2, 1, 2, 1, 2]}}}

  - name: nested
    doc: Outer trip i doubles i times, so four trips double 0 + 1 + 2 + 3 times.
    inputs: {x: {dtype: f32, data: [1, 3]}}
    constants: {trips: {dtype: i64, data: 4}, go: {dtype: bool, data: true}}
    graph:
      - op: Loop
        in: [trips, go, x]
        out: y
        attrs:
          body:
            params: [trip, going, value]
            graph:
              - {op: Identity, in: going, out: still_going}
              - {op: Loop, in: [trip, go, value], out: doubled, attrs: {body: *doubling}}
            outputs: [still_going, doubled]
    expect: {outputs: {y: {dtype: f32, data: [64, 192]}}}

  - name: carried_dtype_changes
    inputs: {x: {dtype: f32, shape: [2]}}
    constants: {trips: {dtype: i64, data: 2}, go: {dtype: bool, data: true}}
    graph:
      - op: Loop
        in: [trips, go, x]
        out: y
        attrs:
          body:
            params: [i, cond, acc]
            graph: [{op: Identity, in: cond, out: again}, {op: Cast, in: acc, out: next, attrs: {to: i32}}]
            outputs: [again, next]
    control:
      graph:
        - op: Loop
          in: [trips, go, x]
          out: y
          attrs:
            body:
              params: [i, cond, acc]
              graph: [{op: Identity, in: cond, out: again}, {op: Cast, in: acc, out: next, attrs: {to: f32}}]
              outputs: [again, next]
    expect: {error: {stage: compile}}

  - name: dead_node_in_the_body_reads_a_dead_value
    doc: Dropping what feeds no output must not leave the body reading a value that is gone.
    inputs: {x: {dtype: i32, data: [1, 0, 3]}}
    constants: {trips: {dtype: i64, data: 2}}
    graph:
      - {op: NonZero, in: x, out: unused}
      - op: Loop
        in: [trips, ""]
        out: y
        attrs:
          body:
            params: [i, going]
            graph: [{op: Neg, in: unused, out: also_unused}]
            outputs: [going, x]
    expect: {outputs: {y: {dtype: i32, data: [[1, 0, 3], [1, 0, 3]]}}}

  - name: carried_values_change_together
    doc: Each trip reads only the last trip's values, so (a, b) becomes (b, a + b).
    each: {one: {trips: 1, a: 1, b: 2}, two: {trips: 2, a: 2, b: 3}, many: {trips: 33, a: 5702887, b: 9227465}}
    matrix: {t: [i32, f32]}
    inputs: {one: {dtype: $t, data: 1}, trips: {dtype: i64, data: $trips}, go: {dtype: bool, data: true}}
    graph:
      - op: Loop
        in: [trips, go, one, one]
        out: [last_a, last_b]
        attrs:
          body:
            params: [i, cond, a, b]
            graph:
              - {op: Identity, in: cond, out: again}
              - {op: Add, in: [a, b], out: next_b}
              - {op: Identity, in: b, out: next_a}
            outputs: [again, next_a, next_b]
    expect: {outputs: {last_a: {dtype: $t, data: $a}, last_b: {dtype: $t, data: $b}}}

  - name: several_scan_outputs
    doc: Each row keeps its own trip's value, and the capture is the same on every trip.
    inputs: {x: {dtype: f32, data: [[1], [2]]}}
    constants: {trips: {dtype: i64, data: 3}, go: {dtype: bool, data: true}}
    graph:
      - op: Loop
        in: [trips, go, x]
        out: [last, numbers, sums]
        attrs:
          body:
            params: [i, cond, acc]
            graph:
              - {op: Identity, in: cond, out: again}
              - {op: Add, in: [x, acc], out: next}
              - {op: Identity, in: i, out: number}
              - {op: Identity, in: next, out: sum}
            outputs: [again, next, number, sum]
    expect:
      outputs:
        last: {dtype: f32, data: [[4], [8]]}
        numbers: {dtype: i64, data: [0, 1, 2]}
        sums: {dtype: f32, data: [[[2], [4]], [[3], [6]], [[4], [8]]]}

  - name: trip_count_past_32_bits
    inputs: {trips: {dtype: i64, data: 4294967297}, go: {dtype: bool, data: true}, x: {dtype: i64, data: 0}}
    constants: {stop: {dtype: i64, data: 300}}
    graph:
      - op: Loop
        in: [trips, go, x]
        out: y
        attrs:
          body:
            params: [i, cond, acc]
            graph: [{op: Less, in: [i, stop], out: again}, {op: Add, in: [acc, i], out: next}]
            outputs: [again, next]
    expect: {outputs: {y: {dtype: i64, data: 45150}}}
