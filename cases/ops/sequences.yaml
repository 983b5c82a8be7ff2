# Each row holds values that a detour through another type would change.
x-dtypes: &dtypes
  bool:   {t: bool, a: true, b: false, c: true}
  i8:     {t: i8, a: -128, b: 127, c: -1}
  i16:    {t: i16, a: -32768, b: 32767, c: 2049}
  i32:    {t: i32, a: -2147483648, b: 2147483647, c: 16777217}
  i64:    {t: i64, a: -9223372036854775808, b: 9223372036854775807, c: 9007199254740993}
  u8:     {t: u8, a: 255, b: 128, c: 1}
  u16:    {t: u16, a: 65535, b: 32768, c: 2049}
  u32:    {t: u32, a: 4294967295, b: 2147483648, c: 16777217}
  u64:    {t: u64, a: 18446744073709551615, b: 9223372036854775809, c: 9007199254740993}
  f16:    {t: f16, a: 65504, b: -0.0, c: .nan}
  f32:    {t: f32, a: -.inf, b: -0.0, c: 1.0000001}
  f64:    {t: f64, a: 1.0e+300, b: -0.0, c: 1.0000000000000002}
  string: {t: string, a: " a ", b: "", c: é日本🙂}
x-three: &three {dtype: seq(f32), data: [[1, 2], [3], [4, 5, 6]]}
defaults:
  tolerance: bits
cases:
  - name: built_up
    each: *dtypes
    inputs: {p: {dtype: $t, data: [$a, $b]}, q: {dtype: $t, data: [$c]}}
    graph: [{op: SequenceConstruct, in: [p, q], out: two}, {op: SequenceInsert, in: [two, p], out: three}]
    expect:
      outputs:
        two: {dtype: "seq(${t})", data: [[$a, $b], [$c]]}
        three: {dtype: "seq(${t})", data: [[$a, $b], [$c], [$a, $b]]}

  - name: read
    each: *dtypes
    inputs: {s: {dtype: "seq(${t})", data: [[$c], [$a, $b]]}, at: {dtype: i64, data: 1}}
    graph: [{op: SequenceAt, in: [s, at], out: item}, {op: ConcatFromSequence, in: s, out: whole, attrs: {axis: 0}}]
    expect: {outputs: {item: {dtype: $t, data: [$a, $b]}, whole: {dtype: $t, data: [$c, $a, $b]}}}

  - name: cut
    each: *dtypes
    inputs: &line {x: {dtype: $t, data: [$a, $b, $c]}}
    constants: &pairs {size: {dtype: i64, data: 2}}
    graph: &cut [{op: SplitToSequence, in: [x, size], out: y}]
    expect: &pair_and_rest {outputs: {y: {dtype: "seq(${t})", data: [[$a, $b], [$c]]}}}

  - name: cut_from_opset_24
    each: {bf16: {t: bf16, a: 3.38e+38, b: -0.0, c: -1.008}}
    opset: 24
    inputs: *line
    constants: *pairs
    graph: *cut
    expect: *pair_and_rest

  - name: mapped
    doc: A tensor goes whole to every step.
    each: *dtypes
    inputs: {s: {dtype: "seq(${t})", data: [[$a, $b], [$b]]}, tail: {dtype: $t, data: [$c]}}
    graph:
      - op: SequenceMap
        in: [s, tail]
        out: y
        attrs: {body: {params: [item, end], graph: [{op: Concat, in: [item, end], out: r, attrs: {axis: 0}}], outputs: [r]}}
    expect: {outputs: {y: {dtype: "seq(${t})", data: [[$a, $b, $c], [$b, $c]]}}}

  - name: passed_through
    each:
      ragged:      {data: [[1, 2], [3]], count: 2}
      no_items:    {data: [], count: 0}
      empty_items: {data: [{dtype: f32, shape: [0, 2], data: []}, [[], []]], count: 2}
      scalars:     {data: [1, 2, 3], count: 3}
      mixed_ranks: {data: [1, [2], [[3, 4]]], count: 3}
    inputs: {s: &given {dtype: seq(f32), data: $data}}
    graph: [{op: Identity, in: s, out: y}, {op: SequenceLength, in: s, out: count}]
    expect: {outputs: {y: *given, count: {dtype: i64, data: $count}}}

  - name: each_run_has_its_own_length
    inputs: {s: {dtype: seq(f32)}, x: {dtype: f32, data: [9]}}
    graph: [{op: SequenceInsert, in: [s, x], out: longer}, {op: ConcatFromSequence, in: longer, out: y, attrs: {axis: 0}}]
    runs:
      - {inputs: {s: *three}, expect: {outputs: {y: {dtype: f32, data: [1, 2, 3, 4, 5, 6, 9]}}}}
      - {inputs: {s: {dtype: seq(f32), data: []}}, expect: {outputs: {y: {dtype: f32, data: [9]}}}}
      - {inputs: {s: {dtype: seq(f32), data: [[7]]}}, expect: {outputs: {y: {dtype: f32, data: [7, 9]}}}}

  - name: empty
    each: {f32_by_default: {attrs: null, t: f32}, i64: {attrs: {dtype: i64}, t: i64}, string: {attrs: {dtype: string}, t: string}}
    graph: [{op: SequenceEmpty, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: "seq(${t})", data: []}}}

  - name: insert
    each:
      front:          {t: i64, at: 0, y: [[9], [1, 2], [3], [4, 5, 6]]}
      end:            {t: i32, at: 3, y: [[1, 2], [3], [4, 5, 6], [9]]}
      before_last:    {t: i32, at: -1, y: [[1, 2], [3], [9], [4, 5, 6]]}
      negative_front: {t: i64, at: -3, y: [[9], [1, 2], [3], [4, 5, 6]]}
    inputs: {s: *three, x: {dtype: f32, data: [9]}, at: {dtype: $t, data: $at}}
    graph: [{op: SequenceInsert, in: [s, x, at], out: y}]
    expect: {outputs: {y: {dtype: seq(f32), data: $y}}}

  - name: at_and_erase
    doc: The item is read after the erasure, which must leave its operand alone.
    each:
      first:          {t: i64, at: 0, item: [1, 2], rest: [[3], [4, 5, 6]]}
      middle:         {t: i32, at: 1, item: [3], rest: [[1, 2], [4, 5, 6]]}
      last:           {t: i32, at: -1, item: [4, 5, 6], rest: [[1, 2], [3]]}
      negative_first: {t: i64, at: -3, item: [1, 2], rest: [[3], [4, 5, 6]]}
    inputs: {s: *three, at: {dtype: $t, data: $at}}
    graph: [{op: SequenceErase, in: [s, at], out: rest}, {op: SequenceAt, in: [s, at], out: item}]
    expect: {outputs: {item: {dtype: f32, data: $item}, rest: {dtype: seq(f32), data: $rest}}}

  - name: erase_takes_the_last
    each: {of_two: {data: [[1], [2]], y: [[1]]}, of_one: {data: [[1]], y: []}}
    inputs: {s: *given}
    graph: [{op: SequenceErase, in: s, out: y}]
    expect: {outputs: {y: {dtype: seq(f32), data: $y}}}

  - name: an_item_is_a_copy
    doc: An op that writes over an item, or over what it was made from, must not reach the sequence.
    inputs: {x: {dtype: f32, data: [1, 2]}}
    constants: {first: {dtype: i64, data: 0}}
    graph:
      - {op: Neg, in: x, out: made}
      - {op: SequenceConstruct, in: [made, made], out: s}
      - {op: Abs, in: made, out: later}
      - {op: SequenceAt, in: [s, first], out: item}
      - {op: Mul, in: [item, later], out: y}
    expect: {outputs: {s: {dtype: seq(f32), data: [[-1, -2], [-1, -2]]}, y: {dtype: f32, data: [-1, -4]}}}

  - name: position_out_of_range
    each:
      at_the_end:    {op: SequenceAt, in: [s, at], at: 3}
      at_before:     {op: SequenceAt, in: [s, at], at: -4}
      at_past_i32:   {op: SequenceAt, in: [s, at], at: 4294967296}
      erase_the_end: {op: SequenceErase, in: [s, at], at: 3}
      erase_before:  {op: SequenceErase, in: [s, at], at: -4}
      insert_after:  {op: SequenceInsert, in: [s, x, at], at: 4}
      insert_before: {op: SequenceInsert, in: [s, x, at], at: -4}
    inputs: {s: *three, at: {dtype: i64, data: $at}}
    constants: {x: {dtype: f32, data: [9]}}
    graph: [{op: $op, in: $in, out: y}]
    control: {inputs: {at: {dtype: i64, data: 0}}}
    expect: {error: {stage: run, contains: out of range}}

  - name: needs_an_item
    tags: house-rule
    each:
      erase:  {op: SequenceErase, attrs: null, why: out of range}
      concat: {op: ConcatFromSequence, attrs: {axis: 0}, why: is empty}
    inputs: {s: {dtype: seq(f32), data: []}}
    graph: [{op: $op, in: s, out: y, attrs: $attrs}]
    control: {inputs: {s: *three}}
    expect: {error: {stage: run, contains: $why}}

  - name: wrong_operands
    each:
      mixed_items:      {op: SequenceConstruct, in: [x, i], valid: [x, x], why: i32}
      nested:           {op: SequenceConstruct, in: [s], valid: [x], why: seq(f32)}
      length_of_tensor: {op: SequenceLength, in: [x], valid: [s], why: f32}
      empty_of_tensor:  {op: SequenceEmpty, in: [x], valid: [], why: input}
      sum_of_sequences: {op: Add, in: [s, s], valid: [x, x], why: seq(f32)}
    inputs: {s: *three, x: {dtype: f32, data: [9]}, i: {dtype: i32, data: [9]}}
    graph: [{op: $op, in: $in, out: y}]
    control: {graph: [{op: $op, in: $valid, out: y}]}
    expect: {error: {stage: compile, contains: $why}}

  - name: insert_of_another_dtype
    inputs: {x: {dtype: f32, data: [1]}, item: {dtype: i32, data: [9]}}
    graph: [{op: SequenceConstruct, in: x, out: s}, {op: SequenceInsert, in: [s, item], out: y}]
    control: {inputs: {item: {dtype: f32, data: [9]}}}
    expect: {error: {stage: compile, contains: cannot hold}}

  - name: split_into_ones
    each:
      rows:         {attrs: null, y: [[[1, 2, 3]], [[4, 5, 6]]]}
      columns:      {attrs: {axis: -1}, y: [[[1], [4]], [[2], [5]], [[3], [6]]]}
      axis_dropped: {attrs: {axis: 1, keepdims: 0}, y: [[1, 4], [2, 5], [3, 6]]}
    inputs: {x: &grid {dtype: f32, data: [[1, 2, 3], [4, 5, 6]]}}
    graph: [{op: SplitToSequence, in: x, out: y, attrs: $attrs}]
    expect: &items {outputs: {y: {dtype: seq(f32), data: $y}}}

  - name: split_of_a_vector
    each: {scalars: {x: [1, 2], y: [1, 2]}, nothing: {x: [], y: []}}
    inputs: {x: {dtype: f32, data: $x}}
    graph: [{op: SplitToSequence, in: x, out: y, attrs: {keepdims: 0}}]
    expect: *items

  - name: split_by
    doc: Beside `split`, keepdims is ignored.
    each:
      uneven:           {t: i32, split: 2, keep: 1, y: [[[1, 2], [4, 5]], [[3], [6]]]}
      too_large:        {t: i64, split: 5, keep: 1, y: [[[1, 2, 3], [4, 5, 6]]]}
      lengths:          {t: i32, split: [1, 2], keep: 1, y: [[[1], [4]], [[2, 3], [5, 6]]]}
      ones_keep_axis:   {t: i64, split: 1, keep: 0, y: [[[1], [4]], [[2], [5]], [[3], [6]]]}
      listed_keep_axis: {t: i64, split: [1, 1, 1], keep: 0, y: [[[1], [4]], [[2], [5]], [[3], [6]]]}
    inputs: {x: *grid, split: {dtype: $t, data: $split}}
    graph: [{op: SplitToSequence, in: [x, split], out: y, attrs: {axis: 1, keepdims: $keep}}]
    expect: *items

  - name: split_with_an_empty_part
    doc: The text asks for positive lengths in one place, and allows 0 in another.
    tags: house-rule
    inputs: {x: {dtype: f32, data: [1, 2]}, split: {dtype: i64, data: [0, 2, 0]}}
    graph: &split [{op: SplitToSequence, in: [x, split], out: y}]
    expect: {outputs: {y: {dtype: seq(f32), data: [[], [1, 2], []]}}}

  - name: split_refused
    each:
      short:    {split: [2], valid: [3], why: adds up to 2}
      negative: {split: [4, -1], valid: [2, 1], why: "-1"}
      zero:     {split: 0, valid: 1, why: positive}
      matrix:   {split: [[3]], valid: [3], why: rank 0 or 1}
    inputs: {x: {dtype: f32, data: [1, 2, 3]}}
    constants: {split: {dtype: i64, data: $split}}
    graph: *split
    control: {constants: {split: {dtype: i64, data: $valid}}}
    expect: {error: {stage: compile, contains: $why}}

  - name: concat
    each:
      ragged:     {data: [[[1], [2]], [[3, 4], [5, 6]]], attrs: {axis: -1}, y: [[1, 3, 4], [2, 5, 6]]}
      empty_item: {data: [[], [1], []], attrs: {axis: 0}, y: [1]}
      stacked:    {data: [[1, 2], [3, 4]], attrs: {axis: 0, new_axis: 1}, y: [[1, 2], [3, 4]]}
      woven:      {data: [[1, 2], [3, 4]], attrs: {axis: -1, new_axis: 1}, y: [[1, 3], [2, 4]]}
      scalars:    {data: [1, 2], attrs: {axis: 0, new_axis: 1}, y: [1, 2]}
    inputs: {s: *given}
    graph: &join [{op: ConcatFromSequence, in: s, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: f32, data: $y}}}

  - name: concat_refused
    each:
      other_extent: {data: [[[1]], [[2, 3]]], attrs: {axis: 0}, why: cannot be joined}
      ragged_stack: {data: [[[1]], [[2], [3]]], attrs: {axis: 0, new_axis: 1}, why: cannot be joined}
      no_such_axis: {data: [[1], [2]], attrs: {axis: 1}, why: axis}
    inputs: {s: *given}
    graph: *join
    control: {inputs: {s: {dtype: seq(f32), data: [[[1]], [[2]]]}}}
    expect: {error: {stage: run, contains: $why}}

  - name: map_in_step
    doc: The body reads an outer value too, and gives two results of different dtypes.
    each:
      ragged:   {data: [[1, 2], [3]], other: [[10, 20], [30]], sums: [[111, 122], [133]], shapes: [[2], [1]]}
      no_items: {data: [], other: [], sums: [], shapes: []}
    inputs: {s: *given, other: {dtype: seq(f32), data: $other}, outer: &hundred {dtype: f32, data: 100}}
    graph: &in_step
      - op: SequenceMap
        in: [s, other]
        out: [sums, shapes]
        attrs:
          body:
            params: [p, q]
            graph: [{op: Sum, in: [p, q, outer], out: sum}, {op: Shape, in: p, out: shape}]
            outputs: [sum, shape]
    expect: {outputs: {sums: {dtype: seq(f32), data: $sums}, shapes: {dtype: seq(i64), data: $shapes}}}

  - name: map_out_of_step
    inputs: {s: *three, other: {dtype: seq(f32), data: [[1], [2]]}, outer: *hundred}
    graph: *in_step
    control: {inputs: {other: *three}}
    expect: {error: {stage: run}}
