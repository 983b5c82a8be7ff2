//! Reads what is fed to a graph in each run, and what must come of it.

use foldhash::HashSet;

use super::fields::Fields;
use super::read::{self, Read, mistake};
use super::scope::Scope;
use super::tensors::TensorReader;
use super::{answers, keys, mistakes};
use crate::case::SEPARATOR;
use crate::case::data::{ExpectedValue, Run, RunAnswer, TensorSource, Tolerances};
use crate::yaml::{Entry, Node};

pub(super) struct RunReader<'a> {
    pub(super) tensors: &'a TensorReader,
    pub(super) scope: &'a Scope<'a>,
    /// Every input stream, with its values if the case has them.
    pub(super) inputs: &'a [(String, Option<TensorSource>)],
    pub(super) tolerance: Tolerances,
    /// The outputs that the graph has whatever is expected of it.
    pub(super) outputs: &'a [String],
}

impl RunReader<'_> {
    /// The case's own inputs that have values.
    pub(super) fn own_inputs(&self) -> Vec<(String, TensorSource)> {
        let fed = self.inputs.iter().cloned();
        fed.filter_map(|(name, source)| Some((name, source?))).collect()
    }

    /// The runs that are `listed` under `runs`, or else the one that the case's `expect` implies.
    pub(super) fn all(&self, listed: Option<&Node>, expect: Option<Fields>) -> Read<Vec<Run>> {
        match (listed, expect) {
            (Some(node), _) if read::list(node)?.is_empty() => {
                mistake!(node.place, "'runs' is empty, so nothing would be run")
            }
            (Some(node), _) => mistakes::all(read::list(node)?.iter().map(|run| self.listed(run))),
            (None, Some(expect)) => Ok(self.single(expect)?.into_iter().collect()),
            (None, None) => Ok(Vec::new()),
        }
    }

    /// The one run of a case without `runs`, if it expects outputs or an error.
    fn single(&self, expect: Fields) -> Read<Option<Run>> {
        let declared = self.inputs.iter().find(|(_, source)| source.is_none());
        let never_run = declared
            .map(|(name, _)| format!("the input '{name}' has no values, so the case is never run"));
        let answer = self.answer(expect, never_run.as_deref())?;
        Ok(answer.map(|expect| Run { inputs: self.own_inputs(), expect }))
    }

    /// One entry of `runs`.
    fn listed(&self, node: &Node) -> Read<Run> {
        let fields = Fields::of(node, &keys::RUN)?;
        let expect = Fields::of(fields.need("expect")?, &keys::RUN_EXPECT)?;
        answers::check_expect(expect)?;
        let Some(expect) = self.answer(expect, None)? else {
            mistake!(expect.place, "the graph's outputs are not known, so nothing would be checked")
        };
        // An unexpected input is a way to test a refusal, but also an easy slip. It counts as meant
        // only if the expected error names it.
        let is_meant = |name: &str| match &expect {
            RunAnswer::Outputs(_) | RunAnswer::Unjudged => false,
            RunAnswer::Error(error) => {
                let error = &error.value;
                let pattern = error.matches.as_ref().map(|regex| regex.as_str());
                let texts = [error.equals.as_deref(), error.contains.as_deref(), pattern];
                texts.into_iter().flatten().any(|text| text.contains(name))
            }
        };

        let mut inputs = Vec::new();
        let own = read::named(fields.get("inputs"))?;
        let mut declared: HashSet<_> = self.inputs.iter().map(|(name, _)| &**name).collect();
        for Entry { key, place, value } in own {
            if !declared.remove(&**key) && !is_meant(key) {
                let hint = read::suggestion(key, self.inputs.iter().map(|(name, _)| name));
                mistake!(*place, "the case has no input named '{key}'{hint}");
            }
            inputs.push((key.to_string(), self.tensors.with_values(value, "a run's input")?));
        }
        for (key, source) in self.inputs {
            match (declared.contains(&**key), source.clone(), &expect) {
                (true, Some(source), _) => inputs.push((key.clone(), source)),
                (true, None, RunAnswer::Outputs(_)) => {
                    mistake!(node.place, "neither this run nor the case gives values for '{key}'")
                }
                _ => {}
            }
        }
        Ok(Run { inputs, expect })
    }

    /// What `outputs` would hold in place of this `every_output`.
    fn each_output_in(&self, archive: &Node) -> Read<Vec<Entry>> {
        let fields = Fields::of(archive, &keys::TENSOR)?;
        fields.need("safetensors").or_else(|_| fields.need("npz"))?;
        let prefix = read::text(fields.need("key")?)?;
        let place = archive.place;
        let output = |name: &String| {
            let own_key = |entry: &Entry| match &*entry.key {
                "key" => {
                    let value = Node::scalar(place, format!("{prefix}{SEPARATOR}{name}"), false);
                    Entry { value, ..entry.clone() }
                }
                _ => entry.clone(),
            };
            let value = Node::mapping(place, Vec::from_iter(fields.present().map(own_key)));
            Entry { key: name.as_str().into(), place, value }
        };
        Ok(self.outputs.iter().map(output).collect())
    }

    fn answer(&self, expect: Fields, never_run: Option<&str>) -> Read<Option<RunAnswer>> {
        if let Some(entry) = expect.entry("error") {
            return Ok(Some(RunAnswer::Error(answers::error(entry, never_run)?)));
        }
        let archived = expect.optional("every_output", |archive| self.each_output_in(archive))?;
        let all_alike = expect.get("outputs").filter(|node| node.as_str().is_some()).map(|word| {
            let output = |name: &String| Entry {
                key: name.as_str().into(),
                place: word.place,
                value: word.clone(),
            };
            Vec::from_iter(self.outputs.iter().map(output))
        });
        let spelt_out = archived.or(all_alike);
        let listed = spelt_out.as_deref().map_or_else(|| read::named(expect.get("outputs")), Ok)?;
        let outputs = mistakes::all(listed.iter().map(|entry| {
            let ((), output) = mistakes::both(
                self.scope.check_top_level(&entry.key, entry.place),
                answers::output(entry, &self.tolerance, self.tensors),
            )?;
            let type_only = matches!(output.value.value, ExpectedValue::Type(_));
            if let Some(why) = never_run.filter(|_| !type_only) {
                mistake!(entry.place, "values cannot be expected of '{}': {why}", entry.key);
            }
            Ok(output)
        }))?;
        Ok((!outputs.is_empty()).then_some(RunAnswer::Outputs(outputs)))
    }
}
