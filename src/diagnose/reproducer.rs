//! A finding as an ordinary case, as small as still shows the fault.

use std::path::{Path, PathBuf};

use super::Verdict;
use super::examiner::{Examiner, Piece, Values};
use super::pieces::Wiring;
use crate::backend::Streams;
use crate::error::Result;
use crate::form::with_symbols;
use crate::ir::edit::{self, FedGraph};
use crate::tools::new_case::{case_text, write_file};
use crate::tools::yaml_text::{entry, scalar, section};

pub(crate) struct Reproducer {
    pub(crate) fed: FedGraph,
    /// Empty if the reference cannot run the graph. A run then takes them from its own reference.
    expected: Streams,
    /// Whether the backend failed on it alone; `None` if that was not tried.
    pub(crate) fails: Option<bool>,
}

impl Reproducer {
    /// Of the whole model, if no smaller graph could be cut from it.
    pub(super) fn new(examiner: &Examiner, fed: Option<FedGraph>) -> Self {
        let fed =
            fed.unwrap_or_else(|| edit::pruned(&examiner.model.graph, &examiner.model.inputs));
        let scales = examiner.scales(&fed, false).unwrap_or_default();
        let expected = scales.into_iter().map(|(name, scale)| (name, scale.centre)).collect();
        Self { fed, expected, fails: None }
    }

    /// A fault may need symbolic extents, or a graph of some size. So more and more of the model's
    /// other nodes are put beside the piece until it fails. Only the piece's outputs are expected.
    pub(super) fn confirmed(
        self,
        examiner: &Examiner,
        wiring: &Wiring,
        piece: &Piece,
        seen: &Values,
    ) -> Self {
        let fails = |candidate: &FedGraph| match examiner.on_backend(candidate) {
            Ok(got) => {
                let got = |value| got.get(&candidate.graph.names[value]).cloned();
                examiner.judge(&self.fed, false, got).0.is_wrong()
            }
            Err(error) => Verdict::of_error(&error).is_wrong(),
        };
        let own = edit::leaves(&self.fed.graph, &self.fed.inputs);
        let value_of = |value| {
            own.iter().find(|(it, _)| *it == value).map(|(_, it)| it).or(seen.get(value)).cloned()
        };
        let split = wiring.varying.partition_point(|it| Some(it) <= piece.nodes.last());
        let mut others = [&wiring.varying[split..], &wiring.varying[..split]].concat();
        // The piece's operands stay fed. Made anew, they would bring noise that hides the fault.
        let is_operand = |value| own.iter().any(|(it, _)| *it == value);
        others.retain(|&at| !examiner.model.graph.body.nodes[at].results().any(is_operand));
        let sizes = std::iter::successors(Some(0), |&size| {
            (size < others.len()).then(|| (2 * size + 2).min(others.len()))
        });
        let has_symbols = examiner.model.graph.input_types.iter().any(|ty| ty.fixed().is_none());
        for size in sizes {
            let mut nodes = [&piece.nodes, &others[..size]].concat();
            nodes.sort();
            nodes.dedup();
            // A result that was hidden when the fault showed stays hidden.
            let mut grown = wiring.piece(nodes);
            grown.outputs.retain(|it| !self.fed.graph.body.defined().any(|own| own == *it));
            grown.outputs.extend(&piece.outputs);
            let Some(fixed) = examiner.cut(&grown, value_of) else { continue };
            let symbolic = has_symbols.then(|| FedGraph {
                graph: with_symbols(&fixed.graph, |_, _| true),
                inputs: fixed.inputs.clone(),
            });
            if let Some(fed) = [fixed].into_iter().chain(symbolic).find(fails) {
                return Self { fed, fails: Some(true), ..self };
            }
        }
        Self { fails: Some(false), ..self }
    }

    pub(crate) fn write(&self, title: &str, doc: &str, directory: &Path) -> Result<PathBuf> {
        let FedGraph { graph, inputs } = &self.fed;
        let keys = [format!("doc: {}", scalar(doc)), "tolerance: derived".to_owned()];
        write_file(directory, title, &graph.names, |writer| {
            let expected: Vec<_> = match self.expected.is_empty() {
                true => graph.output_names().map(|name| entry(name, "reference")).collect(),
                false => {
                    self.expected.iter().map(|(name, it)| entry(name, &writer.tensor(it))).collect()
                }
            };
            vec![case_text(writer, "found", &keys, graph, inputs, &section("outputs", &expected))]
        })
    }
}
