//! Turns a graph whose types are all known into a plan: rewriting passes, then inplacing and
//! scheduling, then lowering to tiles, then memory planning.

mod allocate;
mod full_tile;
mod inplace;
mod lower;
mod options;
mod passes;
mod strided;
mod verify;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::error::Result;
use crate::infer::{Facts, Given};
use crate::ir::{Block, Names, NodeId, Table, ValueId};
use crate::plan::{Decision, Plan};
use crate::tensor::Claim;
use lower::Thrift;

pub use options::{CompileOptions, Pass};
pub(crate) use passes::{inline_decided_branches, remove_dead, settle_faults};
pub(crate) use strided::tiles_of;

/// A block that captures nothing and whose every node is resolved.
pub(crate) struct Unit {
    pub(crate) names: Names,
    pub(crate) block: Block,
    /// What `facts` were inferred from.
    pub(crate) given: Vec<(ValueId, Given)>,
    pub(crate) facts: Arc<Facts>,
    /// Params that must not be written over, each with what it is to the graph as a whole.
    pub(crate) protected: BTreeMap<ValueId, &'static str>,
}

pub(crate) struct Compiled {
    pub(crate) plan: Plan,
    /// Empty without the `inplace` pass.
    pub(crate) decisions: Table<NodeId, Decision>,
    /// The most tensor bytes live at once, over all tiles.
    pub(crate) peak_bytes: usize,
    /// The graph as given and after each pass, if the options ask for that.
    pub(crate) history: Vec<(Option<Pass>, String)>,
    _claim: Claim,
}

pub(crate) fn compile(mut unit: Unit, options: &CompileOptions) -> Result<Compiled> {
    let mut history = Vec::new();
    let mut record = |pass, unit: &Unit| {
        if options.keep_history {
            let describe = |value| unit.facts.types.get(value).map(ToString::to_string);
            history.push((pass, unit.block.print(&unit.names, &describe)));
        }
    };
    record(None, &unit);
    for &pass in options.passes.iter().filter(|&&pass| pass != Pass::Inplace) {
        let outputs = unit.block.outputs.clone();
        if passes::run(pass, &mut unit, options) {
            unit.facts = Arc::new(verify::after_pass(pass, &unit, &outputs)?);
        }
        record(Some(pass), &unit);
    }
    let mut decisions = Table::default();
    if options.passes.contains(&Pass::Inplace) {
        decisions = inplace::run(&mut unit, options)?;
        verify::order(Pass::Inplace, &unit)?;
        record(Some(Pass::Inplace), &unit);
    }
    let (plan, peak_bytes) = plan(unit, &decisions, options)?;
    let bytes = plan.buffers.iter().map(|buffer| lower::bytes_for_buffer(buffer.pieces.len()));
    let _claim = Claim::of::<u8>(bytes.sum());
    Ok(Compiled { plan, decisions, peak_bytes, history, _claim })
}

/// Carries out inplacing decisions, legal or not, on a block in its scheduled order.
pub(crate) fn plan(
    unit: Unit,
    decisions: &Table<NodeId, Decision>,
    options: &CompileOptions,
) -> Result<(Plan, usize)> {
    let planned = |unit, thrift| -> Result<_> {
        let (mut plan, could_be_thriftier) = lower::lower(unit, decisions, options, thrift)?;
        let peak_bytes = allocate::allocate(&mut plan, options);
        Ok((
            full_tile::first_full_tile(&plan, &options.device),
            plan,
            peak_bytes,
            could_be_thriftier,
        ))
    };
    let (full, plan, peak_bytes, _) = match planned(unit, Thrift::Quick)? {
        (Some(_), Plan { names, graph: block, facts, .. }, _, true) => {
            let (given, protected) = Default::default();
            planned(Unit { names, block, given, facts, protected }, Thrift::Frugal)?
        }
        quick => quick,
    };
    match full.filter(|_| !options.unlimited_memory) {
        Some(tile) => Err(full_tile::explained(&plan, tile, &options.device)),
        None => Ok((plan, peak_bytes)),
    }
}
