//! Reads what is expected of the compiled program, and the options that it is compiled with.

use super::fields::Fields;
use super::read::{self, Read, mistake};
use super::scope::Scope;
use super::{keys, mistakes, op_names};
use crate::case::data::{CountRange, ExpectedInPlace, GraphSource, Located, Property};
use crate::compile::{CompileOptions, Pass};
use crate::plan::DeviceSpec;
use crate::tensor::Region;
use crate::yaml::{Entry, Node};

pub(super) fn options(case: Fields, scope: &Scope) -> Read<CompileOptions> {
    let device = case.optional("device", device)?.unwrap_or_default();
    let mut options = CompileOptions::default().device(device);
    if let Some(node) = case.get("compile") {
        options.passes = read::list_of(Fields::of(node, &keys::COMPILE)?.need("passes")?, pass)?;
    }
    for entry in read::named(case.get("mapping"))? {
        scope.check_anywhere(&entry.key, entry.place)?;
        let node = Fields::of(&entry.value, &keys::PLACEMENT)?.need("tile")?;
        options = options.map_to_tile(&entry.key, tile(node, device)?);
    }
    Ok(options)
}

fn pass(node: &Node) -> Read<Pass> {
    let pass = Pass::from_name(read::text(node)?);
    pass.map_or_else(|| read::unknown(node, "pass", &Pass::ALL.map(Pass::name)), Ok)
}

fn device(node: &Node) -> Read<DeviceSpec> {
    if let Some(name) = node.as_str() {
        let preset = DeviceSpec::preset(name);
        return preset.map_or_else(|| read::unknown(node, "device", &DeviceSpec::PRESETS), Ok);
    }
    let (fields, default) = (Fields::of(node, &keys::DEVICE)?, DeviceSpec::default());
    let tiles = fields.optional("tiles", |node| read::integer(node, "'tiles'"))?;
    let memory = fields.optional("tile_memory", read::bytes)?.unwrap_or(default.tile_memory());
    read::at(node.place, DeviceSpec::new(tiles.unwrap_or(default.tiles()), memory))
}

fn tile(node: &Node, device: DeviceSpec) -> Read<usize> {
    let (tile, last) = (read::integer(node, "a tile")?, device.tiles() - 1);
    if tile > last {
        mistake!(node.place, "the device has no tile {tile}; its tiles are 0 to {last}");
    }
    Ok(tile)
}

pub(super) fn properties(
    expect: Fields,
    graph: &GraphSource,
    scope: &Scope,
    device: DeviceSpec,
) -> Read<Vec<Located<Property>>> {
    let of_key = |Entry { key, value: node, .. }: &Entry| {
        let each = |read_property: &dyn Fn(&Entry) -> Read<Property>| {
            let entries = read::named(Some(node))?.iter();
            mistakes::all(entries.map(|entry| Ok(Located::new(entry.place, read_property(entry)?))))
        };
        match &**key {
            "inplace" => each(&|entry| in_place(entry, scope)),
            "tiles" => each(&|entry| tiles(entry, scope, device)),
            "ops" => {
                let written = graph.ops();
                each(&|entry| op_count(entry, &written))
            }
            "memory" => {
                Fields::of(node, &keys::MEMORY)?.without_nulls()?;
                each(&memory)
            }
            "regions" => {
                let check = |item: &Node| Ok(Located::new(item.place, region_map(item, scope)?));
                mistakes::all(read::list(node)?.iter().map(check))
            }
            _ => Ok(Vec::new()),
        }
    };
    Ok(mistakes::all(expect.present().map(of_key))?.into_iter().flatten().collect())
}

fn in_place(Entry { key, place, value: node }: &Entry, scope: &Scope) -> Read<Property> {
    scope.check_anywhere(key, *place)?;
    if !scope.is_result(key) {
        mistake!(*place, "'{key}' is not the result of a node, so 'inplace' says nothing of it");
    }
    let expect = match (node.as_str(), node.to_bool()) {
        (Some("lhs"), _) => ExpectedInPlace::Lhs,
        (Some("rhs"), _) => ExpectedInPlace::Rhs,
        (_, Ok(true)) => ExpectedInPlace::Shared,
        (_, Ok(false)) => ExpectedInPlace::Own,
        (text, _) => {
            let hint = read::suggestion(text.unwrap_or_default(), ["lhs", "rhs", "true", "false"]);
            mistake!(
                node.place,
                "expected lhs, rhs, true or false, found {}{hint}",
                node.describe()
            )
        }
    };
    Ok(Property::InPlace { value: key.to_string(), expect })
}

fn tiles(entry: &Entry, scope: &Scope, device: DeviceSpec) -> Read<Property> {
    scope.check_anywhere(&entry.key, entry.place)?;
    let mut tiles = read::list_of(&entry.value, |node| tile(node, device))?;
    tiles.sort_unstable();
    if let Some(pair) = tiles.windows(2).find(|pair| pair[0] == pair[1]) {
        mistake!(entry.value.place, "tile {} is listed twice", pair[0]);
    }
    Ok(Property::Tiles { value: entry.key.to_string(), tiles })
}

fn op_count(entry: &Entry, written: &[String]) -> Read<Property> {
    op_names::check_countable(&entry.key, entry.place, written)?;
    let count = bounds(&entry.value, |node| read::integer(node, "a count"))?;
    Ok(Property::OpCount { op: entry.key.to_string(), count })
}

fn memory(entry: &Entry) -> Read<Property> {
    let check =
        if &*entry.key == "peak_bytes" { Property::PeakBytes } else { Property::ExchangedBytes };
    bounds(&entry.value, read::bytes).map(check)
}

/// One exact number, or `{min, max}`.
fn bounds(node: &Node, number: fn(&Node) -> Read<usize>) -> Read<CountRange> {
    if node.as_mapping().is_none() {
        return number(node).map(|exact| CountRange { min: exact, max: Some(exact) });
    }
    let fields = Fields::of(node, &keys::BOUNDS)?.without_nulls()?;
    let min = fields.optional("min", number)?.unwrap_or(0);
    match fields.optional("max", number)? {
        Some(max) if max < min => mistake!(node.place, "min {min} is above max {max}"),
        // Nothing that can be counted or addressed is larger than this.
        max if min == 0 && max.is_none_or(|max| max >= isize::MAX as usize) => {
            mistake!(node.place, "nothing could break these bounds; give a min above 0, or a max")
        }
        max => Ok(CountRange { min, max }),
    }
}

fn region_map(node: &Node, scope: &Scope) -> Read<Property> {
    let fields = Fields::of(node, &keys::REGION_MAP)?;
    let value = |key| {
        let node = fields.need(key)?;
        let name = read::text(node)?;
        scope.check_anywhere(name, node.place).map(|()| name.to_owned())
    };
    let (from, to) = (value("from")?, value("to")?);
    let forward = scope.feeds(&from, &to);
    if !forward && !scope.feeds(&to, &from) {
        mistake!(node.place, "'{from}' and '{to}' are not an operand and a result of one node");
    }
    let query = fields.need("region")?;
    let region = one_box(query)?;
    if region.is_empty() {
        mistake!(query.place, "the region is empty, so it maps to nothing through any op");
    }
    let answer = fields.need("gives")?;
    let gives = read::list_of(answer, one_box)?;
    if gives.iter().any(|other| other.rank() != gives[0].rank()) {
        mistake!(answer.place, "the boxes of 'gives' differ in rank");
    }
    Ok(Property::Region { from, to, forward, region, gives })
}

fn one_box(node: &Node) -> Read<Region> {
    let fields = Fields::of(node, &keys::BOX)?;
    let corner = |key| read::list_of(fields.need(key)?, |node| read::integer(node, "an index"));
    let (lower, upper): (Vec<usize>, _) = (corner("lower")?, corner("upper")?);
    if lower.len() != upper.len() {
        mistake!(node.place, "lower {lower:?} and upper {upper:?} differ in rank");
    } else if lower.iter().zip(&upper).any(|(lower, upper)| lower > upper) {
        mistake!(node.place, "lower {lower:?} is above upper {upper:?}");
    }
    Ok(Region::new(&lower, &upper))
}
