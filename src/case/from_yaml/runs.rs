//! Reads what is fed to a graph in each run, and what must come of it.

use foldhash::HashSet;

use super::fields::Fields;
use super::gradients::{GradientReader, Leaf};
use super::read::{self, Read, mistake};
use super::scope::Scope;
use super::tensors::TensorReader;
use super::{answers, keys, mistakes};
use crate::case::SEPARATOR;
use crate::case::data::{
    Carried, ExpectedValue, Located, Run, RunAnswer, TensorSource, Tolerances,
};
use crate::yaml::{Entry, Node};

const NO_GRADIENTS: &str = "'backward' goes with expected 'gradients', and there are none";

pub(super) struct RunReader<'a> {
    pub(super) tensors: &'a TensorReader,
    pub(super) scope: &'a Scope<'a>,
    /// Every input stream, with its values if the case has them.
    pub(super) inputs: &'a [(String, Option<TensorSource>)],
    pub(super) tolerance: Tolerances,
    /// The outputs that the graph has whatever is expected of it.
    pub(super) outputs: &'a [String],
    pub(super) leaves: &'a [Leaf],
    /// The case's own `backward`.
    pub(super) backward: Option<&'a Node>,
}

impl RunReader<'_> {
    fn of_gradients(&self) -> GradientReader<'_> {
        let Self { tensors, scope, leaves, ref tolerance, .. } = *self;
        GradientReader { tensors, scope, tolerance, leaves, inputs: self.inputs.len() }
    }

    /// The case's own inputs that have values.
    pub(super) fn own_inputs(&self) -> Vec<(String, TensorSource)> {
        let fed = self.inputs.iter().cloned();
        fed.filter_map(|(name, source)| Some((name, source?))).collect()
    }

    /// The runs that are `listed` under `runs`, or else the one that the case's `expect` implies.
    pub(super) fn all(&self, listed: Option<&Node>, expect: Option<Fields>) -> Read<Vec<Run>> {
        let backward = self.of_gradients().backward(self.backward)?;
        let mut runs = match (listed, expect) {
            (Some(node), _) if read::list(node)?.is_empty() => {
                mistake!(node.place, "'runs' is empty, so nothing would be run")
            }
            (Some(node), _) => self.listed(read::list(node)?)?,
            (None, Some(expect)) => self.single(expect)?.into_iter().collect(),
            (None, None) => Vec::new(),
        };
        if let Some(node) = self.backward.filter(|_| !runs.iter().any(Run::expects_gradients)) {
            mistake!(node.place, "{NO_GRADIENTS}");
        }
        for run in runs.iter_mut().filter(|run| run.expects_gradients()) {
            let shared = backward.iter().filter(|it| run.arriving_at(&it.value.output).is_none());
            run.backward.extend(Vec::from_iter(shared.cloned()));
        }
        Ok(runs)
    }

    /// The one run of a case without `runs`, if it expects outputs, gradients or an error.
    fn single(&self, expect: Fields) -> Read<Option<Run>> {
        let declared = self.inputs.iter().find(|(_, source)| source.is_none());
        let never_run = declared
            .map(|(name, _)| format!("the input '{name}' has no values, so the case is never run"));
        let run = self.expecting(expect, never_run.as_deref())?;
        Ok(run.map(|run| Run { inputs: self.own_inputs(), ..run }))
    }

    fn listed(&self, nodes: &[Node]) -> Read<Vec<Run>> {
        let carries = |node: &Node| {
            let inputs = node.get("inputs").and_then(Node::as_mapping).unwrap_or_default();
            inputs.iter().any(|input| input.value.get("from").is_some())
        };
        let one = |(i, node)| self.one_of_several(node, nodes.get(i + 1).is_some_and(carries));
        let runs = mistakes::all(nodes.iter().enumerate().map(one))?;
        for (i, run) in runs.iter().enumerate() {
            match (run.carried.first(), i.checked_sub(1)) {
                (Some(first), None) => mistake!(
                    first.at.into(),
                    "the first run has no run before it to take '{}' from",
                    first.value.output
                ),
                (Some(first), Some(before)) if runs[before].expects_error() => {
                    mistake!(
                        first.at.into(),
                        "the run before expects an error, so it gives no '{}'",
                        first.value.output
                    )
                }
                _ => {}
            }
        }
        Ok(runs)
    }

    /// `None` for a tensor that is given in any other way.
    fn carried(&self, Entry { key, place, value }: &Entry) -> Read<Option<Located<Carried>>> {
        let fields = Fields::of(value, &keys::TENSOR)?;
        let Some(from) = fields.get("from") else { return Ok(None) };
        if let Some(other) = fields.present().find(|it| &*it.key != "from") {
            mistake!(
                other.place,
                "'from' brings the dtype, the shape and the values, so '{}' cannot stand beside it",
                other.key
            );
        }
        let output = read::text(from)?;
        self.scope.check_top_level(output, from.place)?;
        Ok(Some(Located::new(
            *place,
            Carried { input: key.to_string(), output: output.to_owned() },
        )))
    }

    /// One entry of `runs`. If it feeds the next, it need expect no more than to succeed.
    fn one_of_several(&self, node: &Node, feeds_the_next: bool) -> Read<Run> {
        let fields = Fields::of(node, &keys::RUN)?;
        let mut run = Run::new(Vec::new(), RunAnswer::Outputs(Vec::new()));
        if !feeds_the_next || fields.get("expect").is_some() {
            let expect = Fields::of(fields.need("expect")?, &keys::RUN_EXPECT)?;
            answers::check_expect(expect)?;
            let Some(expecting) = self.expecting(expect, None)? else {
                mistake!(
                    expect.place,
                    "the graph's outputs are not known, so nothing would be checked"
                )
            };
            run = expecting;
        }
        if let Some(entry) = fields.entry("backward").filter(|_| !run.expects_gradients()) {
            mistake!(entry.place, "{NO_GRADIENTS}");
        }
        run.backward = self.of_gradients().backward(fields.get("backward"))?;
        let Run { inputs, carried, expect, .. } = &mut run;
        // An unexpected input is a way to test a refusal, but also an easy slip. It counts as meant
        // only if the expected error names it.
        let is_meant = |name: &str| match &*expect {
            RunAnswer::Outputs(_) | RunAnswer::Unjudged => false,
            RunAnswer::Error(error) => {
                let error = &error.value;
                let pattern = error.matches.as_ref().map(|regex| regex.as_str());
                let texts = [error.equals.as_deref(), error.contains.as_deref(), pattern];
                texts.into_iter().flatten().any(|text| text.contains(name))
            }
        };

        let own = read::named(fields.get("inputs"))?;
        let mut declared: HashSet<_> = self.inputs.iter().map(|(name, _)| &**name).collect();
        for entry @ Entry { key, place, value } in own {
            if !declared.remove(&**key) && !is_meant(key) {
                let hint = read::suggestion(key, self.inputs.iter().map(|(name, _)| name));
                mistake!(*place, "the case has no input named '{key}'{hint}");
            }
            match self.carried(entry)? {
                Some(it) => carried.push(it),
                None => inputs
                    .push((key.to_string(), self.tensors.with_values(value, "a run's input")?)),
            }
        }
        for (key, source) in self.inputs {
            match (declared.contains(&**key), source.clone(), &*expect) {
                (true, Some(source), _) => inputs.push((key.clone(), source)),
                (true, None, RunAnswer::Outputs(_)) => {
                    mistake!(node.place, "neither this run nor the case gives values for '{key}'")
                }
                _ => {}
            }
        }
        Ok(run)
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

    /// A run that is yet to be fed.
    fn expecting(&self, expect: Fields, never_run: Option<&str>) -> Read<Option<Run>> {
        let gradients = expect.optional("gradients", |node| match never_run {
            Some(why) => mistake!(node.place, "gradients cannot be expected: {why}"),
            None => self.of_gradients().gradients(node),
        });
        let (answer, gradients) = mistakes::both(self.answer(expect, never_run), gradients)?;
        let answer = answer.or(gradients.as_ref().map(|_| RunAnswer::Outputs(Vec::new())));
        Ok(answer
            .map(|it| Run { gradients: gradients.unwrap_or_default(), ..Run::new(Vec::new(), it) }))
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
