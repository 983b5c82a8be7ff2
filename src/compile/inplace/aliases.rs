//! Which values share which storage, and the rules for adding one more.
//!
//! The invariant: when a writer destroys an element of a value, every reader of that element is
//! ordered before the writer, and the value lists the writer in `writers`.

use std::cell::OnceCell;
use std::ops::Range;

use super::intervals::Intervals;
use super::sites::{Conflict, MANY_READERS, Site, Sites};
use crate::compile::strided::{self, Footprint};
use crate::compile::{CompileOptions, Unit};
use crate::ir::{Node, NodeId, Table, ValueId};
use crate::ops::Access;
use crate::tensor::Layout;
use crate::tensor::shape::near_equal_run;

/// Named by the value that first occupied it.
struct Storage {
    len: usize,
    /// What that value is, if nothing may be written here.
    protected: Option<&'static str>,
    /// The values here that a further writer could still harm.
    members: Intervals<ValueId>,
}

struct Alias {
    storage: ValueId,
    layout: Layout,
    /// `None` for an empty value, which overlaps nothing.
    footprint: Option<Footprint>,
    /// Each node that writes over some of it, with that node's result.
    writers: Intervals<(Site, ValueId)>,
    /// If they are many, its readers by what they read of the storage.
    readers: OnceCell<Intervals<Site>>,
}

impl Alias {
    fn new(storage: ValueId, layout: Layout) -> Self {
        let (writers, readers) = Default::default();
        Self { storage, footprint: Footprint::of(&layout), layout, writers, readers }
    }

    fn span(&self) -> Range<usize> {
        self.footprint.as_ref().map_or(0..0, Footprint::span)
    }

    fn overlaps(&self, other: &Self) -> bool {
        let both = self.footprint.as_ref().zip(other.footprint.as_ref());
        self.storage == other.storage && both.is_some_and(|(a, b)| a.overlaps(b))
    }
}

/// Why a variant is not legal.
pub(super) struct Refusal {
    pub(super) why: String,
    /// The node whose own variant stands in the way, if one does.
    pub(super) rival: Option<NodeId>,
}

impl From<String> for Refusal {
    fn from(why: String) -> Self {
        Self { why, rival: None }
    }
}

pub(super) struct Aliases<'a> {
    pub(super) sites: Sites<'a>,
    unit: &'a Unit,
    options: &'a CompileOptions,
    storages: Table<ValueId, Storage>,
    values: Table<ValueId, Alias>,
    /// Nodes that have become views, and so read nothing.
    views: Table<NodeId, ()>,
}

impl<'a> Aliases<'a> {
    pub(super) fn new(unit: &'a Unit, options: &'a CompileOptions) -> Self {
        let sites = Sites::of(&unit.block, &unit.facts);
        let blocks: Vec<_> = sites.blocks().collect();
        let (storages, values, views) = Default::default();
        let mut aliases = Self { sites, unit, options, storages, values, views };
        for block in blocks {
            block
                .params
                .iter()
                .for_each(|&value| aliases.own_storage(value, unit.protected.get(&value).copied()));
            block
                .constants
                .iter()
                .for_each(|&(value, _)| aliases.own_storage(value, Some("a constant")));
        }
        aliases
    }

    pub(super) fn own_storage(&mut self, value: ValueId, protected: Option<&'static str>) {
        let ty = &self.unit.facts.types[value];
        let members = Intervals::default();
        self.storages.insert(value, Storage { len: ty.len(), protected, members });
        self.join(value, Alias::new(value, Layout::row_major(&ty.shape)));
    }

    /// Makes the result of a movement op a view of its operand, or says why not.
    pub(super) fn view(&mut self, site: Site) -> Result<(), Refusal> {
        let (node, operand, result) = self.parts(site, 0);
        let Some(Access::Move(parts)) = self.unit.facts.access(node.id) else {
            unreachable!("a movement op")
        };
        let source = &self.values[operand];
        let layout = strided::through(&parts[0], &source.layout).ok_or_else(|| {
            format!(
                "the elements of '{}' lie so that no strides can give the new shape",
                self.name(operand)
            )
        })?;
        let mut alias = Alias::new(source.storage, layout);
        self.check_mapping(result, &alias)?;
        let mut constraints = Vec::new();
        for (writer, written) in source.writers.meeting(&alias.span()) {
            if self.values[written].overlaps(&alias) {
                let span = self.values[written].span();
                constraints.extend(self.readers_before(result, &alias, writer, &span));
                alias.writers.add(span, (writer, written));
            }
        }
        self.order(constraints)?;
        self.views.insert(node.id, ());
        self.join(result, alias);
        Ok(())
    }

    /// Writes the result of an elementwise op or a scatter over one of its operands, or says why not.
    pub(super) fn write_over(&mut self, site: Site, slot: usize) -> Result<(), Refusal> {
        let (node, operand, result) = self.parts(site, slot);
        let (given, made) = (&self.unit.facts.types[operand], &self.unit.facts.types[result]);
        if given.dtype != made.dtype || given.len() != made.len() {
            return Err(
                format!("'{}' is {given}, but the result is {made}", self.name(operand)).into()
            );
        }
        self.check_writable(operand, site)?;
        let target = &self.values[operand];
        let alias = Alias::new(target.storage, target.layout.broadcast(&made.shape));
        self.check_mapping(result, &alias)?;
        let is_elementwise = self.unit.facts.access(node.id) == Some(&Access::Elementwise);
        let others = (0..node.inputs.len()).filter(|&other| other != slot);
        for other in others.filter_map(|other| node.input(other)) {
            let reading = &self.values[other];
            let in_step =
                || strided::same_order(&reading.layout.broadcast(&made.shape), &alias.layout);
            if reading.overlaps(&alias) && !(is_elementwise && in_step()) {
                let (other, operand) = (self.name(other), self.name(operand));
                return Err(
                    format!("'{other}' reads the storage of '{operand}' in another order").into()
                );
            }
        }

        if let Some((reader, conflict)) = self.sites.blocking_reader(operand, site)
            && self.sites.node(reader).is_none_or(|node| !self.views.contains(node.id))
            && alias.footprint.is_some()
        {
            return Err(self.explain(operand, reader, site, conflict));
        }
        let span = alias.span();
        let mut harmed = self.storages[alias.storage].members.meeting(&span);
        harmed.retain(|&value| self.values[value].overlaps(&alias));
        // Many may ask to write over an output, so they are refused before any reader is listed.
        let output = |&value: &ValueId| Some((value, self.sites.output_that_blocks(value, site)?));
        if let Some((value, reader)) = harmed.iter().find_map(output) {
            return Err(self.explain(value, reader, site, Conflict::Output));
        }
        let readers =
            |&value: &ValueId| self.readers_before(value, &self.values[value], site, &span);
        self.order(harmed.iter().flat_map(readers).collect())?;
        for &value in &harmed {
            self.values.get_mut(value).expect("a member").writers.add(span.clone(), (site, result));
        }
        // A value that is now wholly gone constrains no later writer, which keeps long chains linear.
        // One from an enclosing block is not gone for the other branch.
        let storage = self.storages.get_mut(alias.storage).expect("a storage");
        let fills_storage = alias.footprint.as_ref().is_some_and(|set| set.len() == storage.len);
        storage.members.retain_within(&span, |value| {
            self.sites.block_of(value) != site.block
                || !(fills_storage || self.values[value].footprint == alias.footprint)
        });
        self.join(result, alias);
        Ok(())
    }

    fn check_writable(&self, operand: ValueId, site: Site) -> Result<(), Refusal> {
        let target = &self.values[operand];
        let captured =
            self.sites.loop_captures(target.storage, site).then_some("captured by a loop");
        if let Some(what) = self.storages[target.storage].protected.or(captured) {
            let (name, root) = (self.name(operand), self.name(target.storage));
            return Err(Refusal::from(match operand == target.storage {
                true => format!("'{name}' is {what}"),
                false => format!("'{name}' shares the storage of '{root}', which is {what}"),
            }));
        } else if strided::repeats(&target.layout) {
            return Err(
                format!("'{}' is a view that repeats an element", self.name(operand)).into()
            );
        }
        let mut writers = target.writers.meeting(&target.span()).into_iter();
        match writers.find(|(writer, _)| !self.sites.exclusive(*writer, site)) {
            Some((writer, written)) => {
                let (written, operand) = (self.name(written), self.name(operand));
                let why = format!("'{written}' is already written over '{operand}'");
                Err(Refusal { why, rival: self.sites.node(writer).map(|node| node.id) })
            }
            None => Ok(()),
        }
    }

    fn check_mapping(&self, result: ValueId, alias: &Alias) -> Result<(), Refusal> {
        let Some(tile) = self.options.tile_of(self.name(result)) else { return Ok(()) };
        let on_tile = match self.options.tile_of(self.name(alias.storage)) {
            Some(holder) => holder == tile,
            None => {
                let run = near_equal_run(
                    self.storages[alias.storage].len,
                    self.options.device.tiles(),
                    tile,
                );
                strided::count_within(&alias.layout, &run) == alias.layout.len()
            }
        };
        if on_tile || alias.footprint.is_none() {
            return Ok(());
        }
        let (result, root) = (self.name(result), self.name(alias.storage));
        Err(format!(
            "'{result}' is mapped to tile {tile}, but the storage of '{root}' lies on others"
        )
        .into())
    }

    /// The constraints that let `writer` destroy what a value has within a `span` of its storage.
    fn readers_before(
        &self,
        value: ValueId,
        alias: &Alias,
        writer: Site,
        span: &Range<usize>,
    ) -> Vec<(ValueId, (Site, Site))> {
        let all = self.sites.readers(value);
        let by_span = || {
            let mut readers = Intervals::default();
            all.iter().for_each(|&reader| readers.add(self.span_read(alias, reader), reader));
            readers
        };
        let readers = match all.len() > MANY_READERS {
            true => &alias.readers.get_or_init(by_span).meeting(span),
            false => all,
        };
        let is_view =
            |reader: Site| self.sites.node(reader).is_some_and(|node| self.views.contains(node.id));
        readers
            .iter()
            .filter(|&&it| !is_view(it))
            .map(|&reader| (value, (reader, writer)))
            .collect()
    }

    /// A Slice reads only its own part.
    fn span_read(&self, alias: &Alias, reader: Site) -> Range<usize> {
        let node = self.sites.node(reader).filter(|node| node.op == "Slice");
        let part = match node.and_then(|node| self.unit.facts.access(node.id)) {
            Some(Access::Move(parts)) => strided::through(&parts[0], &alias.layout),
            _ => None,
        };
        part.as_ref().and_then(Footprint::of).map_or(alias.span(), |part| part.span())
    }

    fn order(&mut self, constraints: Vec<(ValueId, (Site, Site))>) -> Result<(), Refusal> {
        let pairs: Vec<_> = constraints.iter().map(|(_, pair)| *pair).collect();
        self.sites.order_all(&pairs).map_err(|(index, conflict)| {
            let (value, (reader, writer)) = constraints[index];
            self.explain(value, reader, writer, conflict)
        })
    }

    fn explain(&self, value: ValueId, reader: Site, writer: Site, conflict: Conflict) -> Refusal {
        let label = |site| match self.sites.node(site) {
            Some(node) => node.label(&self.unit.names),
            None => "an output".to_owned(),
        };
        let (value, reader, writer) = (self.name(value), label(reader), label(writer));
        let why = match conflict {
            Conflict::Output => format!("'{value}' is an output, and {writer} would write over it"),
            Conflict::AfterTheBranch => format!("'{value}' is read after the branch, by {reader}"),
            Conflict::NeedsTheWriter { .. } => format!(
                "{reader} reads '{value}', and no order runs it before {writer} writes there"
            ),
        };
        let rival = if let Conflict::NeedsTheWriter { rival } = conflict { rival } else { None };
        Refusal { why, rival }
    }

    fn join(&mut self, value: ValueId, alias: Alias) {
        if alias.footprint.is_some() {
            self.storages
                .get_mut(alias.storage)
                .expect("a storage")
                .members
                .add(alias.span(), value);
        }
        self.values.insert(value, alias);
    }

    fn parts(&self, site: Site, slot: usize) -> (&'a Node, ValueId, ValueId) {
        let node = self.sites.node(site).expect("a node");
        (node, node.input(slot).expect("an operand"), node.output(0).expect("a result"))
    }

    fn name(&self, value: ValueId) -> &'a str {
        &self.unit.names[value]
    }
}
