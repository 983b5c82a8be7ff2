//! Case files that earlier releases read, which every later one must read alike.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::project::Project;

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/case_file/cases");

#[test]
fn a_stored_file_keeps_its_ids_and_verdicts() {
    Project::new().run(&[&format!("{STORED}/format_1.yaml")]).is(
        0,
        &[
            "format_1::2_with_3_on_sum passed",
            "format_1::2x1_with_3 passed",
            "format_1::3x1_to_2x3x5 passed",
            "format_1::known xfailed",
            "format_1::later skipped",
            "format_1::many::abs::i8 passed",
            "format_1::many::abs::uint8 passed",
            "format_1::many::neg::i8 passed",
            "format_1::model passed",
            "format_1::program passed",
            "format_1::subgraph passed",
            "format_1::tensors passed",
            "format_1::tolerances::bf16 passed",
            "format_1::tolerances::f16 passed",
            "format_1::tolerances::f32 passed",
            "format_1::tolerances::f64 passed",
        ],
    );
}

#[test]
fn so_does_one_with_controls() {
    let ids = ["controls::constant passed", "controls::graph passed", "controls::input passed"];
    Project::new().run(&[&format!("{STORED}/controls.yaml")]).is(0, &ids);
}

#[test]
fn and_one_with_variants() {
    let names = "archived symbolic symbolic@nested varied::fed::i8 varied::i16 varied::i8 \
        varied::made::i8 varied::other_data::i16 varied::other_data::i8 varied::removed::i8 \
        varied::reordered::i8";
    let ids: Vec<_> = names.split(' ').map(|name| format!("variants::{name} passed")).collect();
    let ran = Project::new().run(&[&format!("{STORED}/variants.yaml")]);
    ran.is(0, &Vec::from_iter(ids.iter().map(String::as_str)));
}

#[test]
fn and_one_with_each_kind_of_type() {
    let names = "containers small::float4 small::float8 small::packed strings";
    let ids: Vec<_> = names.split(' ').map(|name| format!("types::{name} passed")).collect();
    let ran = Project::new().run(&[&format!("{STORED}/types.yaml")]);
    ran.is(0, &Vec::from_iter(ids.iter().map(String::as_str)));
}

#[test]
fn and_one_with_gradients_chained_runs_and_priorities() {
    let names = "arriving arriving::ones chained priority";
    let ids: Vec<_> = names.split(' ').map(|name| format!("gradients::{name} passed")).collect();
    let ran = Project::new().run(&[&format!("{STORED}/gradients.yaml")]);
    ran.is(0, &Vec::from_iter(ids.iter().map(String::as_str)));
}

#[test]
fn every_key_of_the_format_is_in_a_stored_file() {
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    let stored: String =
        fs::read_dir(STORED).unwrap().map(|it| read(&it.unwrap().path())).collect();
    let written: Vec<_> =
        stored.split([' ', '\n', '{']).filter_map(|it| it.strip_suffix(':')).collect();

    let schema: Value = serde_json::from_str(&Project::new().prints(&["schema"]).1).unwrap();
    let tables = schema["definitions"].as_object().unwrap().values().chain([&schema]);
    let keys: Vec<_> =
        tables.filter_map(|it| it["properties"].as_object()).flat_map(|it| it.keys()).collect();
    assert!(keys.len() > 50, "the schema's keys were not found");
    let missing: Vec<_> = keys.iter().filter(|key| !written.contains(&key.as_str())).collect();
    assert!(missing.is_empty(), "add a file to {STORED} that uses {missing:?}");
}
