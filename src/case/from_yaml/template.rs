//! A case as written, merged with its file's defaults, and the cases that it expands to.

use std::collections::BTreeSet;

use super::fields::Fields;
use super::keys::{self, SUBJECTS};
use super::read::{self, Read, mistake};
use super::variables::{Budget, Variables};
use super::{exclusions, variants};
use crate::case::paths::SEPARATOR;
use crate::limits::MAX_EXPANSION;
use crate::yaml::{Entry, Node, Place};

pub(super) struct Template<'a> {
    pub(super) place: Place,
    pub(super) subject: &'static str,
    /// The case's own keys, then the defaults that it leaves standing.
    entries: Vec<&'a Entry>,
    /// The default `tags` and `expect`, which add to the case's own.
    default_tags: Option<&'a Node>,
    default_expect: &'a [Entry],
    /// A default `control` is for those of the file's cases that expect an error.
    has_own_control: bool,
    /// Empty without `each`.
    rows: &'a [Entry],
    axes: Vec<(&'a Entry, &'a [Node])>,
    variants: &'a [Entry],
    /// The matrix variables that some row uses. Others need not use them too.
    used_by_rows: BTreeSet<&'a str>,
    /// How many combinations of a row and the matrix there are. They are taken for the case as it is
    /// written, and then for each variant.
    count: usize,
    /// Which of them make a case; empty if all do.
    kept: Vec<bool>,
}

impl<'a> Template<'a> {
    pub(super) fn new(
        node: &'a Node,
        defaults: Option<&'a Node>,
        budget: &'a Budget,
    ) -> Read<Self> {
        let own = Fields::with_variables(node, &keys::CASE)?;
        let defaults =
            defaults.map(|node| Fields::with_variables(node, &keys::CASE)).transpose()?;
        if let Some(name) = defaults.and_then(|defaults| defaults.entry("name")) {
            mistake!(name.place, "'defaults' cannot give a 'name'");
        }
        let is_written = |key: &str| own.written().iter().any(|entry| &*entry.key == key);
        let standing = || defaults.iter().flat_map(Fields::present).filter(|e| !is_written(&e.key));
        let Some(subject) =
            subject(own.present())?.map_or_else(|| subject(standing()), |s| Ok(Some(s)))?
        else {
            mistake!(node.place, "a case needs a subject: {}", read::alternatives(SUBJECTS))
        };

        let inherited = standing().filter(|entry| own.key(&entry.key).applies_to(subject));
        let inherited = inherited.filter(|entry| !matches!(&*entry.key, "tags" | "expect"));
        let mut entries: Vec<_> = own.present().chain(inherited).collect();
        let is_unset = |key| is_written(key) && own.get(key).is_none();
        let default = |key| defaults?.entry(key).filter(|_| !is_unset(key));
        let default_expect = match default("expect") {
            Some(entry) if entry.value.as_mapping().is_some() => {
                Fields::with_variables(&entry.value, &keys::EXPECT)?.written()
            }
            // A variable stands for the whole default, so it is used whole or not at all.
            whole => {
                entries.extend(whole.filter(|_| !is_written("expect")));
                &[]
            }
        };
        let default_tags = default("tags").map(|entry| &entry.value);

        let mut take = |key: &str| {
            let position = entries.iter().position(|entry| &*entry.key == key)?;
            Some(entries.remove(position))
        };
        let (each, matrix, exclude) = (take("each"), take("matrix"), take("exclude"));
        let varied = take("variants");
        if let Some(entry) = varied.filter(|entry| !own.key(&entry.key).applies_to(subject)) {
            mistake!(entry.place, "'variants' does not apply to a '{subject}' case");
        }
        let (rows, axes, variants) = (rows(each)?, axes(matrix)?, rows(varied)?);
        let lengths = axes.iter().map(|(_, values)| values.len());
        let count = lengths.fold(rows.len().max(1), usize::saturating_mul);
        if count.saturating_mul(1 + variants.len()) > MAX_EXPANSION {
            let place = matrix.or(each).or(varied).map_or(node.place, |entry| entry.place);
            mistake!(place, "this makes more cases than the limit of {MAX_EXPANSION}");
        }
        let (place, used_by_rows) = (node.place, BTreeSet::new());
        let mut template = Self {
            place,
            subject,
            entries,
            default_tags,
            default_expect,
            has_own_control: is_written("control"),
            rows,
            axes,
            variants,
            used_by_rows,
            count,
            kept: Vec::new(),
        };
        if let Some(exclude) = exclude {
            template.kept = template.without(exclude)?;
        }
        template.used_by_rows = template.matrix_uses(budget)?;
        Ok(template)
    }

    /// The index of each combination that makes a case.
    pub(super) fn indices(&self) -> impl Iterator<Item = usize> {
        (0..self.total()).filter(|&index| self.kept.get(index) != Some(&false))
    }

    fn total(&self) -> usize {
        self.count * (1 + self.variants.len())
    }

    fn variant(&self, index: usize) -> Option<&'a Entry> {
        self.variants.get((index / self.count).checked_sub(1)?)
    }

    fn without(&self, exclude: &Entry) -> Read<Vec<bool>> {
        let axes = self
            .axes
            .iter()
            .map(|(axis, values)| (&*axis.key, values.iter().map(matrix_text).collect()));
        let labelled = [(exclusions::ROW, self.rows), (exclusions::VARIANT, self.variants)];
        let labels = labelled.into_iter().filter(|(_, entries)| !entries.is_empty());
        let labels =
            labels.map(|(name, entries)| (name, entries.iter().map(|it| &*it.key).collect()));
        let choices: Vec<_> = axes.chain(labels).collect();
        if choices.is_empty() {
            mistake!(
                exclude.place,
                "'exclude' needs an 'each' or a 'matrix' to leave cases out of"
            );
        }
        exclusions::kept(exclude, self.total(), &choices, |index, name| {
            let on_axis = self.combination(index).find(|(axis, _)| &*axis.key == name);
            let labelled =
                if name == exclusions::ROW { self.row(index) } else { self.variant(index) };
            on_axis.map(|(_, value)| matrix_text(value)).or_else(|| Some(&*labelled?.key))
        })
    }

    fn matrix_uses(&self, budget: &'a Budget) -> Read<BTreeSet<&'a str>> {
        let variables = self.matrix_variables(0, budget)?;
        for row in self.rows {
            // A row's mistake is reported when that row is expanded.
            let _ = variables.replace(&row.value);
        }
        let unused: BTreeSet<_> = variables.unused().map(|(name, _)| name).collect();
        Ok(self.axes.iter().map(|(axis, _)| &*axis.key).filter(|n| !unused.contains(n)).collect())
    }

    fn row(&self, index: usize) -> Option<&'a Entry> {
        self.rows.get(index % self.count / (self.count / self.rows.len().max(1)))
    }

    /// Each axis with its value in the case at `index`. The last axis changes fastest.
    fn combination(&self, index: usize) -> impl Iterator<Item = (&'a Entry, &'a Node)> {
        let mut stride = self.count / self.rows.len().max(1);
        self.axes.iter().map(move |&(axis, values)| {
            stride /= values.len();
            (axis, &values[index / stride % values.len()])
        })
    }

    /// What the id of the case at `index` grows by.
    pub(super) fn suffix(&self, index: usize) -> String {
        let labels = self.variant(index).into_iter().chain(self.row(index)).map(|it| &*it.key);
        let values = self.combination(index).map(|(_, value)| matrix_text(value));
        labels.chain(values).flat_map(|part| [SEPARATOR, part]).collect()
    }

    fn matrix_variables(&self, index: usize, budget: &'a Budget) -> Read<Variables<'a>> {
        let mut variables = Variables::new(budget);
        for (axis, value) in self.combination(index) {
            variables.bind(axis, value.clone())?;
        }
        Ok(variables)
    }

    pub(super) fn variables(&self, index: usize, budget: &'a Budget) -> Read<Variables<'a>> {
        let mut variables = self.matrix_variables(index, budget)?;
        let row = read::named(self.row(index).map(|row| &row.value))?;
        let values: Read<Vec<_>> =
            row.iter().map(|entry| variables.replace(&entry.value)).collect();
        for (entry, value) in row.iter().zip(values?) {
            variables.bind(entry, value)?;
        }
        Ok(variables)
    }

    /// The value of a key, as written.
    pub(super) fn get(&self, key: &str) -> Option<&'a Node> {
        self.entries.iter().find(|entry| &*entry.key == key).map(|entry| &entry.value)
    }

    /// The default tags, then the case's own, then its variant's.
    pub(super) fn tags(&self, index: usize, variables: &Variables) -> Read<Vec<String>> {
        let (mut tags, mut seen) = (Vec::new(), BTreeSet::new());
        let added = self.variant(index).and_then(|variant| variant.value.get("tags"));
        for node in self.default_tags.into_iter().chain(self.get("tags")).chain(added) {
            let node = variables.replace(node)?;
            for tag in read::one_or_many(Some(&node)).iter().filter(|tag| !tag.is_null()) {
                let text = read::text(tag)?;
                if text.is_empty() || text.contains(char::is_control) {
                    mistake!(tag.place, "a tag cannot be empty or hold a control character");
                } else if seen.insert(text.to_owned()) {
                    tags.push(text.to_owned());
                }
            }
        }
        Ok(tags)
    }

    /// The whole case with its variables replaced. Call [`tags`](Self::tags) first, since a
    /// variable that is still unused at the end of this is a mistake.
    pub(super) fn expand(&self, index: usize, variables: &Variables) -> Read<Node> {
        let entries = self.entries.iter().map(|entry| variables.entry(entry));
        let mut entries = entries.collect::<Read<Vec<_>>>()?;
        self.merge_expect(&mut entries, variables)?;
        if let Some(variant) = self.variant(index) {
            variants::apply(&mut entries, &variables.replace(&variant.value)?, self.subject)?;
        }
        if !self.has_own_control && !expects_error(&entries) {
            entries.retain(|entry| &*entry.key != "control");
        }
        if variables.unused().any(|(name, _)| !self.used_by_rows.contains(name)) {
            // It may be there for another variant, whose mistakes are its own.
            self.variants.iter().for_each(|variant| _ = variables.replace(&variant.value));
        }
        let mut unused = variables.unused().filter(|(name, _)| !self.used_by_rows.contains(name));
        if let Some((name, place)) = unused.next() {
            mistake!(
                place,
                "the variable '{name}' is never used; write ${name}, or ${{{name}}} inside a text"
            );
        }
        Ok(Node::mapping(self.place, entries))
    }

    fn merge_expect(&self, entries: &mut Vec<Entry>, variables: &Variables) -> Read<()> {
        let position = entries.iter().position(|entry| &*entry.key == "expect");
        let own = position.map(|position| &entries[position].value);
        let applies = |entry: &&Entry| {
            keys::EXPECT.key(&entry.key).is_some_and(|key| key.applies_to(self.subject))
                && own.is_none_or(|own| own.get(&entry.key).is_none())
        };
        let Some(written) = own.map_or(Some(&[][..]), Node::as_mapping) else { return Ok(()) };
        let inherited = self.default_expect.iter().filter(applies).map(|e| variables.entry(e));
        let inherited = inherited.collect::<Read<Vec<_>>>()?;
        if let Some(first) = inherited.first() {
            let place = own.map_or(first.place, |own| own.place);
            let value = Node::mapping(place, [written, &inherited].concat());
            match position {
                Some(position) => entries[position].value = value,
                None => entries.push(Entry { key: "expect".into(), place, value }),
            }
        }
        Ok(())
    }
}

fn expects_error(case: &[Entry]) -> bool {
    let has_error = |expect: &Node| expect.get("error").is_some_and(|error| !error.is_null());
    case.iter().any(|Entry { key, value, .. }| match &**key {
        "expect" => has_error(value),
        "runs" => {
            read::one_or_many(Some(value)).iter().filter_map(|run| run.get("expect")).any(has_error)
        }
        _ => false,
    })
}

/// Refuses a text that cannot be a part of an id.
pub(super) fn check_id_part(text: &str, place: Place) -> Read<()> {
    if text.contains(SEPARATOR) || text.contains(char::is_control) {
        let text = text.escape_debug();
        mistake!(
            place,
            "'{text}' becomes part of an id, so it cannot hold '::' or a control character"
        );
    }
    Ok(())
}

fn subject<'a>(entries: impl Iterator<Item = &'a Entry>) -> Read<Option<&'static str>> {
    let known = |entry: &'a Entry| Some((*SUBJECTS.iter().find(|&&s| s == &*entry.key)?, entry));
    let mut subjects = entries.filter_map(known);
    match (subjects.next(), subjects.next()) {
        (Some((first, _)), Some((second, entry))) => {
            mistake!(entry.place, "a case has one subject, but this has '{first}' and '{second}'")
        }
        (first, _) => Ok(first.map(|(subject, _)| subject)),
    }
}

/// The entries of `each`, `matrix` or `variants`, which may be absent but not empty.
fn non_empty(entry: Option<&Entry>) -> Read<&[Entry]> {
    let entries = read::named(entry.map(|entry| &entry.value))?;
    match entry {
        Some(Entry { key, place, .. }) if entries.is_empty() => {
            mistake!(*place, "'{key}' is empty")
        }
        _ => Ok(entries),
    }
}

fn rows(each: Option<&Entry>) -> Read<&[Entry]> {
    let rows = non_empty(each)?;
    rows.iter().try_for_each(|row| check_id_part(&row.key, row.place))?;
    Ok(rows)
}

fn axes(matrix: Option<&Entry>) -> Read<Vec<(&Entry, &[Node])>> {
    let mut axes = Vec::new();
    for axis in non_empty(matrix)? {
        let values = read::list(&axis.value)?;
        if values.is_empty() {
            mistake!(axis.value.place, "the axis '{}' is empty, so it makes no case", axis.key);
        }
        let mut seen = BTreeSet::new();
        for value in values {
            if !value.is_null() && value.as_str().is_none() {
                mistake!(
                    value.place,
                    "a matrix holds single values; put {} in 'each'",
                    value.describe()
                );
            } else if !seen.insert(matrix_text(value)) {
                mistake!(value.place, "the axis '{}' lists {} twice", axis.key, value.describe());
            }
            check_id_part(matrix_text(value), value.place)?;
        }
        axes.push((axis, values));
    }
    Ok(axes)
}

fn matrix_text(value: &Node) -> &str {
    value.as_str().unwrap_or("null")
}
