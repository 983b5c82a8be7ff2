//! Reads one case file so that no case's mistake hides another case.

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;

use super::fields::Fields;
use super::read::{self, Read, mistake};
use super::template::{Template, check_id_part};
use super::tensors::TensorReader;
use super::variables::{Budget, Variables};
use super::{keys, subject};
use crate::case::data::{Case, CaseFile, Diagnostic, Form, LoadedCase};
use crate::case::{LoadOptions, SEPARATOR, file_id};
use crate::file::{check_format, read_text};
use crate::limits::MAX_EXPANDED_VALUES;
use crate::yaml::{self, Node, Place};

/// The newest version of the format.
const FORMAT: u32 = 1;

/// What a case costs the budget beyond its values, for its id and its bookkeeping.
const VALUES_PER_CASE: usize = 32;

/// The cases of a file in the order written. `root` is as for [`file_id`].
///
/// A case whose id is not `wanted`, nor that of any form if it asks for some, is neither validated nor
/// returned. A mistake that spoils the
/// whole file is always returned, as one invalid case with the file's id.
pub(crate) fn load_file(
    path: &Path,
    root: Option<&Path>,
    options: &LoadOptions,
    wanted: &dyn Fn(&str) -> bool,
) -> Vec<LoadedCase> {
    let budget = Budget(Cell::new(MAX_EXPANDED_VALUES));
    let mut loader = Loader {
        file_id: file_id(path, root),
        tensors: TensorReader::new(path, options),
        budget: &budget,
        wanted,
        drafts: Vec::new(),
        positions: HashMap::default(),
        repeats: HashMap::default(),
    };
    let max_bytes = options.limits.max_file_bytes;
    let (file, document) = match read_text(path, max_bytes) {
        Ok(text) => {
            let file = CaseFile::new(path, text);
            let document = yaml::parse(file.text(), max_bytes);
            (file, document)
        }
        Err(mut error) => {
            (CaseFile::new(path, std::mem::take(&mut error.shown)), Err(error.into()))
        }
    };
    if let Err(error) = document.and_then(|document| loader.document(&document)) {
        loader.spoil(error);
    }
    loader.drafts.into_iter().filter_map(|draft| draft.finish(&file)).collect()
}

/// A case whose mistake has no source line yet.
struct Draft {
    id: String,
    place: Place,
    tags: Vec<String>,
    /// `None` if the case is not wanted.
    case: Option<Read<Case>>,
}

struct Loader<'a> {
    file_id: String,
    tensors: TensorReader,
    budget: &'a Budget,
    wanted: &'a dyn Fn(&str) -> bool,
    drafts: Vec<Draft>,
    /// The draft that holds each id.
    positions: HashMap<String, usize>,
    /// How often each made-up id has been asked for.
    repeats: HashMap<String, usize>,
}

impl Loader<'_> {
    fn document(&mut self, document: &Node) -> Read<()> {
        // A newer format may have keys that this one lacks, so its number is read first.
        if let Some(node) = document.get("format") {
            let format: u64 = read::integer(node, "'format'")?;
            check_format(format.into(), FORMAT).map_err(|why| yaml::Error::new(node.place, why))?;
        }
        let Some(entries) = document.as_mapping() else {
            mistake!(
                document.place,
                "expected a mapping with 'cases', found {}",
                document.describe()
            )
        };
        let entries = entries.iter().filter(|entry| !entry.key.starts_with("x-")).cloned();
        let document = Node::mapping(document.place, entries.collect::<Vec<_>>());
        let fields = Fields::of(&document, &keys::FILE)?;
        let list = fields.need("cases")?;
        let cases = read::list(list)?;
        if cases.is_empty() {
            mistake!(list.place, "'cases' is empty, so nothing would be checked");
        }
        for (index, node) in cases.iter().enumerate() {
            self.written_case(node, index + 1, fields.get("defaults"));
        }
        Ok(())
    }

    fn spoil(&mut self, error: yaml::Error) {
        let (id, place) = (self.file_id.clone(), error.place);
        self.drafts.push(Draft { id, place, tags: Vec::new(), case: Some(Err(error)) });
    }

    /// Adds every case that the `number`th item of `cases` makes.
    fn written_case(&mut self, node: &Node, number: usize, defaults: Option<&Node>) {
        // Serves a case whose own name cannot be worked out.
        let name = node.get("name").and_then(|name| checked_name(name).ok());
        let fallback = name.map_or_else(|| format!("case_{number}"), str::to_owned);
        let (budget, first) = (self.budget, self.drafts.len());
        let before = budget.0.get();
        let expanded = Template::new(node, defaults, budget).and_then(|template| {
            template.indices().try_for_each(|index| self.expansion(&template, index, &fallback))
        });
        if let Err(error) = expanded {
            for draft in self.drafts.drain(first..) {
                self.positions.remove(&draft.id);
            }
            // A case that used up the file's budget gets half of it back, so that the next cases can
            // still be read. Giving all of it back would leave the work unbounded.
            if budget.is_spent() {
                budget.0.set(before / 2);
            }
            let id = format!("{}{SEPARATOR}{fallback}", self.file_id);
            let tags = defaults.into_iter().chain([node]).map(|node| node.get("tags"));
            let tags = tags.flat_map(read::one_or_many).filter_map(Node::as_str);
            let tags = tags.map(str::to_owned).collect();
            let case = (self.wanted)(&id).then_some(Err(error));
            self.add(Draft { id, place: node.place, tags, case });
        }
    }

    /// Fails only when the budget is spent; any other mistake belongs to this one case.
    fn expansion(&mut self, template: &Template, index: usize, fallback: &str) -> Read<()> {
        let (suffix, place) = (template.suffix(index), template.place);
        let variables = template.variables(index, self.budget);
        let variables = variables.as_ref().map_err(Clone::clone);
        let name = variables.clone().and_then(|variables| self.name(template, variables, &suffix));
        let id = self.id(name.as_deref().unwrap_or(fallback), &suffix);
        self.budget.spend_text(&id, place)?;
        let mut draft = Draft { id, place, tags: Vec::new(), case: None };
        let wants_form = |form: &Form| (self.wanted)(&form.id(&draft.id));
        if (self.wanted)(&draft.id)
            || template.get("forms").is_some() && Form::ALL.iter().any(wants_form)
        {
            draft.case = Some(variables.and_then(|variables| {
                draft.tags = template.tags(index, variables)?;
                variables.name_the_case(Node::scalar(place, name? + &suffix, false));
                subject::case(&template.expand(index, variables)?, template.subject, &self.tensors)
            }));
        }
        self.budget.spend(VALUES_PER_CASE, place)?;
        self.add(draft);
        Ok(())
    }

    fn id(&self, name: &str, suffix: &str) -> String {
        format!("{}{SEPARATOR}{name}{suffix}", self.file_id)
    }

    fn name(&mut self, template: &Template, variables: &Variables, suffix: &str) -> Read<String> {
        if let Some(node) = template.get("name") {
            return checked_name(&variables.replace(node)?).map(str::to_owned);
        }
        let body = template.get(template.subject);
        let Some(body) =
            body.filter(|_| matches!(template.subject, "broadcast" | "reduction_axes"))
        else {
            mistake!(template.place, "a '{}' case needs a 'name'", template.subject)
        };
        let made = subject::made_name(template.subject, &variables.replace(body)?)?;
        loop {
            let repeats = self.repeats.entry(self.id(&made, suffix)).or_default();
            *repeats += 1;
            let name = if *repeats == 1 { made.clone() } else { format!("{made}_{repeats}") };
            if !self.positions.contains_key(&self.id(&name, suffix)) {
                return Ok(name);
            }
        }
    }

    /// Cases with one id become one invalid case, since nothing could tell them apart.
    fn add(&mut self, draft: Draft) {
        let Some(&position) = self.positions.get(&draft.id) else {
            self.positions.insert(draft.id.clone(), self.drafts.len());
            return self.drafts.push(draft);
        };
        let first = &mut self.drafts[position];
        if first.case.is_some() || draft.case.is_some() {
            let (id, line) = (&draft.id, first.place.line);
            let message = format!("two cases have the id '{id}'; the other is on line {line}");
            first.case = Some(Err(yaml::Error::new(draft.place, message)));
            first.tags.extend(draft.tags);
            first.tags.sort();
            first.tags.dedup();
        }
    }
}

fn checked_name(node: &Node) -> Read<&str> {
    let name = read::text(node)?;
    if name.trim().is_empty() {
        mistake!(node.place, "a name cannot be empty");
    }
    check_id_part(name, node.place).map(|()| name)
}

impl Draft {
    fn finish(self, file: &Arc<CaseFile>) -> Option<LoadedCase> {
        let Self { id, place, tags, case } = self;
        let case = case?.map_err(|error| Diagnostic::of(file, error));
        let line = case.as_ref().map_or_else(|mistake| mistake.at.line, |_| place.line as usize);
        Some(LoadedCase { id, file: file.clone(), line, tags, case })
    }
}
