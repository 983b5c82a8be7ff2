use super::*;

fn tree(text: &str) -> Node {
    parse(text, DEFAULT_MAX_FILE_BYTES).unwrap_or_else(|error| panic!("{error} in {text:?}"))
}

/// The tree on one line, with `@line:column` after everything if `places`.
fn show(node: &Node, places: bool) -> String {
    let at = |p: Place| if places { format!("@{}:{}", p.line, p.column) } else { String::new() };
    let entry = |e: &Entry| format!("{}{}: {}", e.key, at(e.place), show(&e.value, places));
    let text = match &node.value {
        Value::Null => "~".into(),
        Value::Scalar { text, plain: true } => text.to_string(),
        Value::Scalar { text, .. } => format!("{text:?}"),
        Value::Sequence(items) => {
            format!("[{}]", items.iter().map(|n| show(n, places)).collect::<Vec<_>>().join(", "))
        }
        Value::Mapping(entries) => {
            format!("{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
    };
    text + &at(node.place)
}

#[track_caller]
fn assert_refused(text: impl AsRef<str>, line: u32, word: &str) {
    let error =
        parse(text.as_ref(), DEFAULT_MAX_FILE_BYTES).expect_err("the file should be refused");
    assert!(error.place.line == line && error.message.contains(word), "{error}");
}

#[test]
fn everything_has_its_place() {
    for (text, want) in [
        ("a: {}\n# ]\nb:\n\n  []\nc:\n", "{a@1:1: {}@1:4, b@3:1: []@5:3, c@6:1: ~@6:3}@1:1"),
        ("-\n- null\n- - é\n  - [é, 1]", "[~@1:2, ~@2:3, [é@3:5, [é@4:6, 1@4:9]@4:5]@3:3]@1:1"),
        ("a: &x\n- 1\nb: *x", "{a@1:1: [1@2:3]@2:1, b@3:1: [1@2:3]@2:1}@1:1"),
        (
            "a: |\n  #x\nb: 'i\n  j'\nc: 2",
            r##"{a@1:1: "#x\n"@1:4, b@3:1: "i j"@3:4, c@5:1: 2@5:4}@1:1"##,
        ),
    ] {
        assert_eq!(show(&tree(text), true), want);
    }
}

#[test]
fn reads_what_was_written() {
    for (text, want) in [
        (
            "[-0, 1.10, 18446744073709551615, no, 0x1F]",
            "[-0, 1.10, 18446744073709551615, no, 0x1F]",
        ),
        (
            "{0: '1', null: \"null\", True: ~, b, c: }",
            r#"{0: "1", null: "null", True: ~, b: ~, c: ~}"#,
        ),
        ("- &k a#b: 1\n- &v c # d: e\n- [*k, *v]", "[{a#b: 1}, c, [a#b, c]]"),
        ("a:\nnull: 1", "{a: ~, null: 1}"),
        ("- !!str 5\n- !!float 1.5", r#"["5", 1.5]"#),
        ("%YAML 1.2\n---\na: 1\n...\n---\n# nothing\n", "{a: 1}"),
        ("---\n---\na: 1\n---", "{a: 1}"),
        ("- &k a: 1\n- *k : 2\n- [*k : 3, *k]", "[{a: 1}, {a: 2}, [{a: 3}, a]]"),
        // serde_yaml alone reads this `*a` as 3.
        ("[&a 1, &a 2, &b 3, *a]", "[1, 2, 3, 2]"),
        (
            "- &a {x: 1, y: 1}\n- &b {<<: *a, y: 2}\n- {z: 3, <<: [*b, {y: 4, z: 4, w: 4}], '<<': 5}",
            "[{x: 1, y: 1}, {x: 1, y: 2}, {z: 3, x: 1, y: 2, w: 4, <<: 5}]",
        ),
    ] {
        assert_eq!(show(&tree(text), false), want);
    }
}

#[test]
fn core_tags_mean_what_the_plain_spelling_does() {
    let canonical = r#"---
!!map {
  ? !!str "a"
  : &id001 !!seq [
    !!float "1.0e-07",
    !!null "null",
    !!map {},
  ],
  ? !!int "2"
  : *id001,
}"#;
    for (text, want) in [
        (canonical, "{a: [1.0e-07, ~, {}], 2: [1.0e-07, ~, {}]}"),
        ("\"a\":\n- !!int \"-3\"\n- !!bool \"true\"\n- \"1\"", r#"{a: [-3, true, "1"]}"#),
        ("[!!float 1, !!float -0, !!float '-.inf', !!int 0x1E]", "[1.0, -0.0, -.inf, 0x1E]"),
        (
            "- !!null\n- !!null ''\n- !!str\n- !!str null\n- !!bool No",
            r#"[~, ~, "", "null", false]"#,
        ),
        ("a: !!float |-\n  1.5\nb: ! \"2\"\nc: ! \"null\"", "{a: 1.5, b: 2, c: ~}"),
        ("!<tag:yaml.org,2002:seq> [!<tag:yaml.org,2002:int> \"2\", 3]", "[2, 3]"),
    ] {
        assert_eq!(show(&tree(text), false), want);
    }
}

#[test]
fn a_surrogate_pair_is_one_character_and_moves_no_place() {
    let json = r#"{"\ud83d\ude00":"a\uD83D\uDE00\n\ufffd", "b": 1}"#;
    assert_eq!(show(&tree(json), true), "{😀@1:2: \"a😀\\n\u{fffd}\"@1:17, b@1:42: 1@1:47}@1:1");
    // None of these is an escape.
    let prose = "- '\\ud83d'\n- \"\\\\ud83d\"\n- a \"\\ud83d\"\n- |\n  \"\\ud83d\" # \"\\ud83d\"";
    let root = tree(prose);
    assert!(root.as_sequence().unwrap().iter().all(|it| it.as_str().unwrap().contains(r"\ud83d")));
    for (text, column, word) in [
        (r#"["\ud83d\ude00\ud83d"]"#, 15, "half of a surrogate pair"),
        (r#"["\ude00\ud83d"]"#, 3, "half of a surrogate pair"),
        (r#"["\ud83d\u0041"]"#, 3, "half of a surrogate pair"),
        (r#"["\ud83d\ude00\q"]"#, 15, "backslash"),
        (r#"["\ud83d\ude00", @]"#, 18, "needs quotes"),
    ] {
        let error = parse(text, DEFAULT_MAX_FILE_BYTES).unwrap_err();
        assert!(
            error.place == Place { line: 1, column } && error.message.contains(word),
            "{error}"
        );
    }
}

#[test]
fn a_repeated_key_spoils_only_its_own_mapping() {
    let many: String = (0..40).map(|i| format!("k{i}: 0, ")).collect();
    let root = tree(&format!(
        "- {{a: 1}}\n- &r\n  a: 1\n  'a': 2\n- [{{<<: *r}}]\n- {{<<: {{}}, <<: {{}}}}\n- {{{many}\n  k7: 0}}"
    ));
    let items = root.as_sequence().unwrap();
    let mappings = items.iter().map(|item| item.as_sequence().map_or(item, |inner| &inner[0]));
    let lines: Vec<_> = mappings.map(|n| n.check_own_keys().err().map(|e| e.place.line)).collect();
    assert_eq!(lines, [None, Some(4), Some(4), Some(6), Some(8)]);
}

#[test]
fn mistakes_name_their_cause() {
    for (text, line, word) in [
        ("# only\n---\n", 1, "empty"),
        ("a: 1\nb: \x1b", 2, "U+001B"),
        ("a: 1 # \u{2028}b: 2", 1, "U+2028"),
        ("a:\n\tb: 1", 2, "tab"),
        ("a:\n  b: 1\n\tc: 2", 3, "tab"),
        ("a: 1\n---\nb: 2", 3, "second YAML document"),
        ("a: 1\nb: !include x", 2, "!include"),
        ("a: !!binary AAAA", 1, "!!binary"),
        ("a: 1\nb: !!float 'a'", 2, "expected a number"),
        ("a: !!int 1.5", 1, "promises an integer"),
        ("a: !!bool 2", 1, "promises a bool"),
        ("a: !!null 0", 1, "promises null"),
        ("a: !!seq {}", 1, "promises a list"),
        ("a: !!map 1", 1, "promises a mapping"),
        ("a: !!int [1]", 1, "its tag"),
        ("a: 1\nb: !!python/tuple [1]", 2, "safe_dump"),
        ("a: !<tag:yaml.org,2002:python/tuple> [1]", 1, "safe_dump"),
        ("a: 1\nb: *x", 2, "after its anchor"),
        ("a: &x 1\nb: &x [*x]", 2, "its own anchor"),
        ("a:\n  <<: 1", 2, "merges a mapping"),
        ("a: 1\n[b]: 2", 2, "key"),
        ("a: 1\nb: {npy: x/${t}.npy}", 2, "needs quotes"),
        ("a: \"dir\\x.npy\"", 1, "backslash"),
        ("a: [1, 2\nb: 3", 2, "line 1 column 4"),
    ] {
        assert_refused(text, line, word);
    }
}

#[test]
fn nesting_is_limited() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    tree(&nested(MAX_DEPTH));
    assert_refused(nested(MAX_DEPTH + 1), 1, "limit");
    assert_refused("- ".repeat(100_000), 1, "limit");
    assert_refused(format!("- &a {}\n- [*a]", nested(MAX_DEPTH - 1)), 2, "limit");
    for start in ["", "a: it's\nb: ", "a: x\n  'y\nb: ", "a: |\n  \"\nb: ", "x\n--- "] {
        for level in ["{a: ", "{'}': 1, a: ", "{a: 1, # }\n b: "] {
            assert!(
                guard::check(&format!("{start}{}", level.repeat(500)), usize::MAX).is_err(),
                "{start}{level}"
            );
        }
    }
}

#[test]
fn brackets_in_prose_are_not_nesting() {
    tree(&"- a: in [0, 1) # [\n  b: '['\n  c: >\n    [\n  d: x\n    [y\n".repeat(2 * MAX_DEPTH));
}

#[test]
fn sizes_are_limited() {
    let levels = (1..10).map(|i| format!("- &a{i} [{}]\n", format!("*a{},", i - 1).repeat(9)));
    assert_refused(format!("- &a0 x\n{}", levels.collect::<String>()), 9, "aliases expand");
    let wide = format!("- &a [{}]\n- [{}]", "0,".repeat(20_000), "*a,".repeat(20_000));
    assert_refused(wide, 2, "aliases expand");
    let long = format!("- &a {}\n- [{}]", "x".repeat(100_000), "*a,".repeat(20_000));
    assert_refused(long, 2, "aliases expand");
    assert_refused(format!("[{}]", "0,".repeat(MAX_WRITTEN_VALUES)), 1, "limit");
}

#[test]
fn numbers_are_read_in_any_usual_spelling() {
    let scalar = |text: &str| Node::scalar(Place::START, text, true);
    for (text, want) in [
        ("+2", 2),
        ("1_000", 1000),
        ("0x1F", 31),
        ("-0xff_ff", -65535),
        ("0b101", 5),
        ("0o17", 15),
        ("\u{2212}3", -3),
        ("-2.", -2),
        ("1e3", 1000),
        ("1200E-2", 12),
        ("0e99999999999", 0),
        ("18446744073709551615", u64::MAX.into()),
        ("9007199254740993.0", (1 << 53) + 1),
    ] {
        assert_eq!(scalar(text).to_i128(), Ok(want), "{text}");
        assert_eq!(scalar(text).to_f64(), Ok(want as f64), "{text}");
    }
    let inf = f64::INFINITY;
    for (text, want) in
        [(".5", 0.5), ("-0", -0.0), ("1e\u{2212}3", 1e-3), ("-.Inf", -inf), ("inf", inf)]
    {
        assert_eq!(scalar(text).to_f64().map(f64::to_bits), Ok(want.to_bits()), "{text}");
    }
    assert!([".nan", "nan", "NaN"].iter().all(|text| scalar(text).to_f64().unwrap().is_nan()));

    for (text, word) in
        [("007", "octal"), ("1,5", "decimal comma"), ("1 2", "commas"), ("1e999", "large")]
    {
        assert!(scalar(text).to_f64().unwrap_err().message.contains(word), "{text}");
        assert!(scalar(text).to_i128().unwrap_err().message.contains(word), "{text}");
    }
    for text in
        ["", ".", "-", "--1", "1e", "1_", "_1", "1_.0", "0x", "0x+1", "1:30", "1.2.3", "true"]
    {
        assert!(scalar(text).to_f64().is_err() && scalar(text).to_i128().is_err(), "{text}");
    }
    for text in ["2.5", "1.0000000000000000001", "1e-99999999999", "nan", "inf"] {
        assert!(scalar(text).to_i128().is_err(), "{text}");
    }
    assert_eq!((scalar("True").to_bool(), scalar("no").to_bool().ok()), (Ok(true), None));
}

/// Our tree in serde_yaml's terms, or `None` where it has a key that serde_yaml would convert.
fn as_value(node: &Node) -> Option<serde_yaml::Value> {
    Some(match &node.value {
        Value::Null => serde_yaml::Value::Null,
        Value::Scalar { text, plain } => match serde_yaml::from_str(text) {
            Ok(value @ (serde_yaml::Value::Number(_) | serde_yaml::Value::Bool(_))) if *plain => {
                value
            }
            _ => text.to_string().into(),
        },
        Value::Sequence(items) => items.iter().map(as_value).collect::<Option<Vec<_>>>()?.into(),
        Value::Mapping(entries) => {
            let entry = |e: &Entry| {
                let key = e.key.starts_with('k').then(|| e.key.to_string().into())?;
                Some((key, as_value(&e.value)?))
            };
            entries.iter().map(entry).collect::<Option<serde_yaml::Mapping>>()?.into()
        }
    })
}

#[test]
fn agrees_with_serde_yaml_on_random_text() {
    const PIECES: [&str; 32] = [
        "ka: ",
        "kb: ",
        "kc:",
        "kd",
        "\n",
        "\n",
        "\n  ",
        "\n  ",
        "\n    ",
        " ",
        "- ",
        "- ",
        "? ",
        ": ",
        "[",
        "]",
        "{",
        "}",
        ", ",
        "1",
        "-2.5",
        "null",
        "&a ",
        "*a",
        " # [\n",
        "'k''['",
        "\"k\\\"\"",
        "|\n   ",
        ">-\n ",
        "é",
        "true",
        "[3, {ke: 4}]",
    ];
    let mut state = 1u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    let mut compared = 0;
    for _ in 0..30_000 {
        let text: String = (0..2 + below(12)).map(|_| PIECES[below(PIECES.len())]).collect();
        let ours = parse(&text, DEFAULT_MAX_FILE_BYTES);
        match (ours, serde_yaml::from_str::<serde_yaml::Value>(&text)) {
            (Ok(node), Ok(want)) => {
                if let Some(got) = as_value(&node) {
                    assert_eq!(got, want, "{text:?}");
                    compared += 1;
                }
            }
            (Err(error), Ok(want)) => {
                assert!(want.is_null() || error.message.contains("key"), "{error} in {text:?}");
            }
            (Ok(_), Err(error)) => assert!(error.to_string().contains("duplicate"), "{text:?}"),
            (Err(_), Err(_)) => {}
        }
    }
    assert!(compared > 1000, "{compared}");
}
