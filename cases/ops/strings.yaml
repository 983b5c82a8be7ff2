# Ops that read the text of a string. string_movement.yaml has those that only move it.
x-ml: &ml {ai.onnx: 21, ai.onnx.ml: 5}
defaults:
  tolerance: exact
cases:
  - name: concat
    each:
      pairs:     {a: [ab, "", "", 日], b: [c, é, "", 🙂], y: [abc, é, "", 日🙂]}
      broadcast: {a: [[a], [b]], b: [x, " "], y: [[ax, "a "], [bx, "b "]]}
      scalars:   {a: "1", b: "2", y: "12"}
      nothing:   {a: [], b: [x], y: []}
    inputs: {a: {dtype: string, data: $a}, b: {dtype: string, data: $b}}
    graph: [{op: StringConcat, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: string, data: $y}}}

  - name: concat_misaligned
    inputs: {a: {dtype: string, data: [a, b]}, b: {dtype: string, data: [a, b, c]}}
    graph: [{op: StringConcat, in: [a, b], out: y}]
    control: {inputs: {b: {dtype: string, data: [a, b]}}}
    expect: {error: {stage: compile, contains: not aligned}}

  - name: equal
    doc: Letter case, a trailing space, the spelling of a number and that of an accent all count.
    inputs:
      a: {dtype: string, data: [ab, "", NaN, a, a, "1", "\u00e9"]}
      b: {dtype: string, data: [ab, "", NaN, A, "a ", "1.0", "e\u0301"]}
    graph: [{op: Equal, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: bool, data: [1, 1, 1, 0, 0, 0, 0]}}}

  - name: a_made_string_equals_a_fed_one
    inputs: {a: {dtype: string, data: [a, b]}, whole: {dtype: string, data: aa}}
    graph: [{op: StringConcat, in: [a, a], out: twice}, {op: Equal, in: [twice, whole], out: y}]
    expect: {outputs: {y: {dtype: bool, data: [true, false]}}}

  - name: split
    each:
      padded:          {attrs: {delimiter: ","}, x: ["a,b,c", d], y: [[a, b, c], [d, "", ""]], count: [3, 1]}
      empty_parts:     {attrs: {delimiter: ","}, x: [",a,,"], y: [["", a, "", ""]], count: [4]}
      long_delimiter:  {attrs: {delimiter: aa}, x: [xaaay], y: [[x, ay]], count: [2]}
      wide_delimiter:  {attrs: {delimiter: é}, x: [日éèé🙂], y: [[日, è, 🙂]], count: [3]}
      no_pattern:      {attrs: {delimiter: .}, x: [a.b], y: [[a, b]], count: [2]}
      one_space:       {attrs: {delimiter: " "}, x: [" a  b"], y: [["", a, "", b]], count: [4]}
      runs_of_spaces:  {attrs: null, x: ["  a   b ", "  ", ""], y: [[a, b], ["", ""], ["", ""]], count: [2, 0, 0]}
      empty_delimiter: {attrs: {delimiter: ""}, x: [" ab  c"], y: [[ab, c]], count: [2]}
      tabs_and_lines:  {attrs: null, x: ["a\tb\n c"], y: [[a, b, c]], count: [3]}
      only_spaces:     {attrs: null, x: [" "], y: [[]], count: [0]}
      maxsplit:        {attrs: {delimiter: ",", maxsplit: 1}, x: ["a,b,c", d], y: [[a, "b,c"], [d, ""]], count: [2, 1]}
      maxsplit_0:      {attrs: {delimiter: ",", maxsplit: 0}, x: ["a,b"], y: [["a,b"]], count: [1]}
      maxsplit_spare:  {attrs: {delimiter: ",", maxsplit: 9}, x: ["a,b"], y: [[a, b]], count: [2]}
      maxsplit_spaces: {attrs: {maxsplit: 1}, x: ["  a  b  c"], y: [[a, "b  c"]], count: [2]}
      matrix:          {attrs: null, x: [[a b], [c]], y: [[[a, b]], [[c, ""]]], count: [[2], [1]]}
      scalar:          {attrs: null, x: a b, y: [a, b], count: 2}
    inputs: &text {x: {dtype: string, data: $x}}
    graph: &split [{op: StringSplit, in: x, out: [y, count], attrs: $attrs}]
    expect: &parts {outputs: {y: {dtype: string, data: $y}, count: {dtype: i64, data: $count}}}

  - name: split_by_house_rule
    tags: [house-rule, shape-rule]
    each:
      empty_string:      {attrs: {delimiter: ","}, x: [""], y: [[""]], count: [1]}
      negative_maxsplit: {attrs: {maxsplit: -1}, x: [a b c], y: [[a, b, c]], count: [3]}
      rest_is_trimmed:   {attrs: {maxsplit: 1}, x: ["a b c  "], y: [[a, b c]], count: [2]}
      unicode_spaces:    {attrs: null, x: ["a\u00a0b\u3000c"], y: [[a, b, c]], count: [3]}
    inputs: *text
    graph: *split
    expect: *parts

  - name: split_width_follows_the_run
    inputs: {x: {dtype: string, shape: [1]}}
    graph: [{op: StringSplit, in: x, out: [y, count]}]
    runs:
      - {inputs: {x: {dtype: string, data: [a b c]}}, expect: {outputs: {y: {dtype: string, data: [[a, b, c]]}}}}
      - {inputs: {x: {dtype: string, data: [abc]}}, expect: {outputs: {y: {dtype: string, data: [[abc]]}}}}

  - name: numbers_are_refused
    each:
      split:     {op: StringSplit, out: [y, count], attrs: null}
      normalise: {op: StringNormalizer, out: y, attrs: null}
      match:     {op: RegexFullMatch, out: y, attrs: {pattern: a}}
    inputs: {x: {dtype: u8, data: [97]}}
    graph: [{op: $op, in: x, out: $out, attrs: $attrs}]
    control: {inputs: {x: {dtype: string, data: [a]}}}
    expect: {error: {stage: compile, contains: u8}}

  - name: normalise
    each:
      unchanged:       {attrs: null, x: [Ab, " c", Ab], y: [Ab, " c", Ab]}
      lower:           {attrs: {case_change_action: LOWER}, x: [Ab1, ÉЖ日], y: [ab1, éж日]}
      upper:           {attrs: {case_change_action: UPPER}, x: [[Ab1, éж日]], y: [[AB1, ÉЖ日]]}
      any_case:        {attrs: {stopwords: [The, é]}, x: [the, Cat, THE, É], y: [Cat]}
      exact_case:      {attrs: {stopwords: [the], is_case_sensitive: 1}, x: [the, The], y: [The]}
      whole_strings:   {attrs: {stopwords: [the]}, x: [then, the cat, the], y: [then, the cat]}
      dropped_first:   {attrs: {stopwords: [a], is_case_sensitive: 1, case_change_action: LOWER}, x: [A, a, B], y: [a, b]}
      empty_is_kept:   {attrs: {stopwords: [a]}, x: ["", a, b], y: ["", b]}
      all_dropped:     {attrs: {stopwords: [a]}, x: [a, a], y: [""]}
      row_all_dropped: {attrs: {stopwords: [a]}, x: [[a, a]], y: [[""]]}
    inputs: *text
    graph: &normalise [{op: StringNormalizer, in: x, out: y, attrs: $attrs}]
    expect: &words {outputs: {y: {dtype: string, data: $y}}}

  - name: normalise_by_house_rule
    tags: house-rule
    each:
      longer_in_upper: {attrs: {case_change_action: UPPER}, x: [straße], y: [STRASSE]}
      final_sigma:     {attrs: {case_change_action: LOWER}, x: [ΣΟΦΟΣ], y: [σοφος]}
    inputs: *text
    graph: *normalise
    expect: *words

  - name: normalise_refused
    each:
      two_rows:       {x: [[a], [b]], attrs: null, why: "[1, C]"}
      unknown_action: {x: [[a]], attrs: {case_change_action: TITLE}, why: TITLE}
    inputs: *text
    graph: *normalise
    control: {inputs: {x: {dtype: string, data: [[a]]}}, graph: [{op: StringNormalizer, in: x, out: y}]}
    expect: {error: {stage: compile, contains: $why}}

  - name: full_match
    each:
      whole_string: {pattern: 'b+', x: [bb, abb, bba, "bb\n", ""], y: [1, 0, 0, 0, 0]}
      alternatives: {pattern: 'a|ab', x: [[a, ab], [ax, xab]], y: [[1, 1], [0, 0]]}
      lazy:         {pattern: 'a*?', x: [aaa, ""], y: [1, 1]}
      empty:        {pattern: '', x: ["", a], y: [1, 0]}
      dot:          {pattern: '.', x: [é, 🙂, ab, "\n"], y: [1, 1, 0, 0]}
      flags:        {pattern: '(?is)a.', x: ["A\n", b.], y: [1, 0]}
      ascii_digits: {pattern: '\d+', x: ["42", "٤٢"], y: [1, 0]}
      ascii_words:  {pattern: '[\w.]+\s\W', x: ["a_1. é", "é é", "a\u00a0é"], y: [1, 0, 0]}
      boundary:     {pattern: 'a\b.', x: [aé, ab], y: [1, 0]}
      no_boundary:  {pattern: 'a\B.', x: [aé, ab], y: [0, 1]}
      script:       {pattern: '\p{Greek}+', x: [αβ, ab], y: [1, 0]}
      backslash:    {pattern: '\\d', x: ['\d', "1"], y: [1, 0]}
      quoted:       {pattern: '\Qa.\d\E+', x: ['a.\dd', 'ab\d'], y: [1, 0]}
      plain_class:  {pattern: '[a&&b[]', x: [a, "&", "[", c], y: [1, 1, 1, 0]}
      plain_braces: {pattern: '{a}', x: ["{a}", a], y: [1, 0]}
      plain_angles: {pattern: '\<a\>', x: [<a>, a], y: [1, 0]}
      octal:        {pattern: '\101', x: [A, "101"], y: [1, 0]}
      nothing:      {pattern: a, x: [], y: []}
    inputs: *text
    graph: &match [{op: RegexFullMatch, in: x, out: y, attrs: {pattern: $pattern}}]
    expect: {outputs: {y: {dtype: bool, data: $y}}}

  - name: pattern_refused
    doc: RE2 has no back-references and does not look ahead.
    each: {open: {pattern: '(a'}, crossed: {pattern: 'a)(b'}, back_reference: {pattern: '(a)\1'}, look_ahead: {pattern: '(?=a)a'}}
    inputs: {x: {dtype: string, data: [a]}}
    graph: *match
    control: {graph: [{op: RegexFullMatch, in: x, out: y, attrs: {pattern: (a)}}]}
    expect: {error: {stage: compile, contains: no regular expression}}

  - name: cast_from
    each:
      floats:     {t: f32, x: ["3.14", "1000", "1e-5", "-1E8"], y: [3.14, 1000, 1.0e-5, -1.0e+8]}
      reserved:   {t: f32, x: ["INF", "+inf", "-Inf", "NaN", "nAn"], y: [.inf, .inf, -.inf, .nan, .nan]}
      all_digits: {t: f64, x: ["1.0000000000000002"], y: [1.0000000000000002]}
      i64:        {t: i64, x: ["-9223372036854775808", "9007199254740993"], y: [-9223372036854775808, 9007199254740993]}
      u64:        {t: u64, x: ["18446744073709551615"], y: [18446744073709551615]}
    inputs: *text
    graph: [{op: Cast, in: x, out: y, attrs: {to: $t}}]
    expect: {outputs: {y: {dtype: $t, data: $y}}}

  - name: cast_to
    each:
      i8:     {t: i8, x: [-128, 0, 65], y: ["-128", "0", "65"]}
      u64:    {t: u64, x: [18446744073709551615], y: ["18446744073709551615"]}
      string: {t: string, x: ["1.50", é], y: ["1.50", é]}
    inputs: &numbers {x: {dtype: $t, data: $x}}
    graph: &spell [{op: Cast, in: x, out: y, attrs: {to: string}}]
    expect: *words

  - name: cast_to_by_house_rule
    tags: house-rule
    each:
      f32:  {t: f32, x: [0.1, 2, 1.0e+10, -0.0, .inf, -.inf, .nan], y: ["0.1", "2", "10000000000", "-0", "INF", "-INF", "NaN"]}
      f64:  {t: f64, x: [1.0000000000000002, 1.0e-7], y: ["1.0000000000000002", "0.0000001"]}
      bool: {t: bool, x: [true, false], y: ["1", "0"]}
    inputs: *numbers
    graph: *spell
    expect: *words

  - name: cast_of_no_number
    tags: house-rule
    each: {word: {x: [one]}, empty: {x: [""]}}
    inputs: *text
    graph: [{op: Cast, in: x, out: y, attrs: {to: f32}}]
    control: {inputs: {x: {dtype: string, data: ["1"]}}}
    expect: {error: {stage: run, contains: is no number}}

  - name: cast_like
    inputs: {text: {dtype: string, data: ["-7", "12"]}, number: {dtype: i32, data: [305]}}
    graph: [{op: CastLike, in: [text, number], out: read}, {op: CastLike, in: [number, text], out: spelt}]
    expect: {outputs: {read: {dtype: i32, data: [-7, 12]}, spelt: {dtype: string, data: ["305"]}}}

  - name: tf_idf
    doc: The pool has the words é and b, and the pair of them. "B" is another word.
    inputs: {x: {dtype: string, data: [é, b, B, é, "", b, b]}}
    graph:
      - op: TfIdfVectorizer
        in: x
        out: y
        attrs:
          {mode: TF, min_gram_length: 1, max_gram_length: 2, max_skip_count: 0,
           pool_strings: [é, b, é, b], ngram_counts: [0, 2], ngram_indexes: [0, 1, 2]}
    expect: {outputs: {y: {dtype: f32, data: [2, 3, 1]}}}

  - name: labels
    doc: The two keys map to each other. The third value is near a key but is none, so it gets the default.
    each:
      i16:    {t: i16, a: -32768, b: 32767, c: 32766}
      i32:    {t: i32, a: -2147483648, b: 16777217, c: 16777216}
      i64:    {t: i64, a: -4294967297, b: 9007199254740993, c: 9007199254740992}
      f32:    {t: f32, a: .inf, b: 1.0000001, c: 1}
      f64:    {t: f64, a: 1.0e+300, b: 1.0000000000000002, c: 1}
      string: {t: string, a: "", b: é, c: É}
    opset: *ml
    inputs: {x: {dtype: $t, data: [[$a, $b], [$c, $a]]}}
    graph:
      - op: ai.onnx.ml.LabelEncoder
        in: x
        out: y
        attrs:
          keys_tensor: {dtype: $t, data: [$a, $b]}
          values_tensor: {dtype: $t, data: [$b, $a]}
          default_tensor: {dtype: $t, data: [$c]}
    expect: {outputs: {y: {dtype: $t, data: [[$b, $a], [$c, $b]]}}}

  - name: labels_from_lists
    each:
      default_int:    {t: string, x: [b, c], attrs: {keys_strings: [a, b], values_int64s: [5, 6]}, to: i64, y: [6, -1]}
      default_string: {t: i64, x: [2, 3], attrs: {keys_int64s: [1, 2], values_strings: [a, b]}, to: string, y: [b, _Unused]}
      default_float:  {t: i64, x: [1, 3], attrs: {keys_int64s: [1], values_floats: [0.5]}, to: f32, y: [0.5, -0.0]}
      own_default:    {t: f32, x: [0.5, 3], attrs: {keys_floats: [0.5], values_strings: [a], default_string: ""}, to: string, y: [a, ""]}
      nan_is_a_key:   {t: f32, x: [.nan, 1], attrs: {keys_floats: [.nan], values_int64s: [7]}, to: i64, y: [7, -1]}
      last_key_wins:  {t: string, x: [a], attrs: {keys_strings: [a, a], values_int64s: [1, 2]}, to: i64, y: [2]}
    opset: *ml
    tolerance: bits
    inputs: *numbers
    graph: &encode [{op: ai.onnx.ml.LabelEncoder, in: x, out: y, attrs: $attrs}]
    expect: {outputs: {y: {dtype: $to, data: $y}}}

  - name: labels_refused
    each:
      uneven:        {attrs: {keys_strings: [a, b], values_int64s: [1]}, why: 2 keys for 1}
      other_keys:    {attrs: {keys_int64s: [1], values_int64s: [1]}, why: the keys are i64}
      two_lists:     {attrs: {keys_strings: [a], values_int64s: [1], values_floats: [1]}, why: exactly one}
      other_default: {attrs: {keys_strings: [a], values_int64s: [1], default_tensor: {dtype: f32, data: [0]}}, why: the default must}
    opset: *ml
    inputs: {x: {dtype: string, data: [a]}}
    graph: *encode
    control: {graph: [{op: ai.onnx.ml.LabelEncoder, in: x, out: y, attrs: {keys_strings: [a], values_int64s: [1]}}]}
    expect: {error: {stage: compile, contains: $why}}
