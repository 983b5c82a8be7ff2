//! Chooses cases by id, tag, op and dtype, and loads no more than it must to do so.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Shard;
use super::find::{Found, find, is_under};
use crate::case::{
    Case, CaseFile, Diagnostic, Form, Forms, LoadOptions, LoadedCase, Location, Subject,
    is_whole_suite, load_file, load_onnx_test,
};
use crate::form::forms_of;
use crate::glob::Pattern;
use crate::infer::data_dtypes;
use crate::panic::catch_panic;
use crate::tensor::DType;

/// The line of a mistake that is in no line of a file.
pub(crate) const NO_LINE: usize = Location::NOWHERE.line;

/// Which cases to run. The default is all of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    /// If there are any, an id must contain one of them, or match it as a glob.
    pub(crate) filters: Vec<String>,
    /// An id must equal a filter instead.
    pub(crate) exact: bool,
    /// An id that one of these would take as a filter is left out.
    pub(crate) skips: Vec<String>,
    /// If given, an id must be among these too.
    pub(crate) ids: Option<BTreeSet<String>>,
    /// Of each of these three that has any, a case must have one.
    pub(crate) tags: Vec<String>,
    pub(crate) ops: Vec<String>,
    pub(crate) dtypes: Vec<DType>,
    pub(crate) skip_tags: Vec<String>,
    pub(crate) shard: Option<Shard>,
    /// Made of every case, beside those that a case asks for or an exact filter names.
    pub(crate) forms: Forms,
}

/// A case, with the path that the user named to reach it.
pub(crate) struct Selected {
    pub(crate) loaded: LoadedCase,
    pub(crate) named: Arc<Path>,
}

impl Selection {
    /// The chosen cases of one group of files. A file that cannot be read is always among them
    /// if it could hold a chosen case.
    pub(crate) fn load(&self, group: &[Found], options: &LoadOptions) -> Vec<Selected> {
        let mut selected = Vec::new();
        for file in group.iter().filter(|file| self.may_want_from(file)) {
            let cases = self.load_file(file, options).into_iter();
            selected.extend(cases.map(|loaded| Selected { loaded, named: file.named.clone() }));
        }
        if group.len() > 1 {
            refuse_shared_ids(&mut selected);
        }
        self.add_forms(&mut selected);
        // An invalid case's tags cannot be trusted, so they never hide it.
        selected.retain(|Selected { loaded, .. }| {
            loaded
                .case
                .as_ref()
                .map_or(true, |it| self.wants_tags(&loaded.tags) && self.wants_graph(it))
        });
        // A file that cannot be read falls to one shard too, so that shards merge into the whole.
        selected.retain(|Selected { loaded, .. }| self.in_shard(&loaded.id));
        selected
    }

    /// Puts each case's wanted forms after it, and drops a case that was loaded only for their sake.
    fn add_forms(&self, selected: &mut Vec<Selected>) {
        let (asked, written) = (self.asked_forms(), std::mem::take(selected));
        let like_forms =
            written.iter().map(|it| &it.loaded.id).filter(|id| Form::split_id(id).is_some());
        let taken: BTreeSet<_> = like_forms.cloned().collect();
        for Selected { loaded, named } in written {
            let mut forms = Vec::new();
            if let Ok(case) = &loaded.case
                && !(asked.is_empty() && case.forms.is_empty())
            {
                for form in forms_of(&case.subject, asked.union(&case.forms).copied()) {
                    let id = form.id(&loaded.id);
                    if self.wants_id(&id) && !taken.contains(&id) {
                        let case = Ok(Case { form: Some(form), ..case.clone() });
                        let (file, tags) = (loaded.file.clone(), loaded.tags.clone());
                        let loaded = LoadedCase { id, file, line: loaded.line, tags, case };
                        forms.push(Selected { loaded, named: named.clone() });
                    }
                }
            }
            let is_wanted = loaded.case.is_err() || self.wants_id(&loaded.id);
            selected
                .extend(is_wanted.then_some(Selected { loaded, named }).into_iter().chain(forms));
        }
    }

    fn asked_forms(&self) -> Forms {
        let ids = self.filters.iter().filter(|_| self.exact).chain(self.ids.iter().flatten());
        let named = ids.filter_map(|id| Form::split_id(id));
        named.map(|(_, form)| form).chain(self.forms.iter().copied()).collect()
    }

    /// Takes the case with this id, if it is among those chosen, and reads no other file.
    pub(crate) fn narrowed_to(&self, id: &str) -> Self {
        let ids = (!self.passes_filters(id)).then(BTreeSet::new);
        Self { filters: vec![id.to_owned()], exact: true, skips: Vec::new(), ids, ..self.clone() }
    }

    /// Whether this is a shard of a selection that has a valid case.
    pub(crate) fn others_have_cases(&self, paths: &[PathBuf], options: &LoadOptions) -> bool {
        let all = Self { shard: None, ..self.clone() };
        let has_case =
            |group: &Vec<_>| all.load(group, options).iter().any(|s| s.loaded.case.is_ok());
        self.shard.is_some() && find(paths).iter().any(has_case)
    }

    /// Whether running these paths leaves out no case of their suite.
    pub(crate) fn is_whole(&self, paths: &[PathBuf]) -> bool {
        let narrowed = [&self.filters, &self.skips, &self.tags, &self.skip_tags, &self.ops]
            .iter()
            .any(|by| !by.is_empty())
            || !self.dtypes.is_empty()
            || self.ids.is_some();
        !narrowed && self.shard.is_none() && paths.iter().any(|path| is_whole_suite(path))
    }

    fn in_shard(&self, id: &str) -> bool {
        self.shard.is_none_or(|shard| shard.holds(id))
    }

    fn load_file(&self, file: &Found, options: &LoadOptions) -> Vec<LoadedCase> {
        let forms = self.asked_forms();
        let wanted =
            |id: &str| self.wants_id(id) || forms.iter().any(|it| self.wants_id(&it.id(id)));
        let load = || Ok(load_file(&file.path, file.root(), options, &wanted));
        let case = match (&file.problem, &file.test_parts) {
            (Some(problem), _) => Err(problem.clone()),
            (None, Some(_)) if !wanted(&file.id) => return Vec::new(),
            (None, Some(parts)) => {
                // The case has the directory as its place already.
                let inside = file.path.join("").display().to_string();
                catch_panic(|| load_onnx_test(&file.path, parts, options)).map_err(|error| {
                    let message = error.to_string();
                    message.strip_prefix(&inside).unwrap_or(&message).to_owned()
                })
            }
            (None, None) => match catch_panic(load) {
                Ok(cases) => return cases,
                Err(error) => Err(format!("reading this file {error}")),
            },
        };
        let (id, file) = (file.id.clone(), CaseFile::new(&file.path, String::new()));
        let case = case.map_err(|problem| mistake(&file.path, NO_LINE, problem));
        vec![LoadedCase { id, file, line: NO_LINE, tags: Vec::new(), case }]
    }

    fn may_want_from(&self, file: &Found) -> bool {
        let mistyped = file.problem.is_some() && file.root().is_none();
        let fits = |filter: &String| {
            let is_form = Form::split_id(filter).is_some_and(|(written, _)| written == file.id);
            !self.exact || is_under(filter, &file.id) || is_form
        };
        mistyped || self.filters.is_empty() || self.filters.iter().any(fits)
    }

    fn wants_id(&self, id: &str) -> bool {
        self.in_shard(id) && self.passes_filters(id)
    }

    pub(super) fn passes_filters(&self, id: &str) -> bool {
        let fits = |filter: &String| self.fits(filter, id);
        (self.filters.is_empty() || self.filters.iter().any(fits))
            && !self.skips.iter().any(fits)
            && self.ids.as_ref().is_none_or(|ids| ids.contains(id))
    }

    pub(super) fn fits(&self, filter: &str, id: &str) -> bool {
        let as_glob =
            || filter.contains(['*', '?']) && Pattern::parse(filter).is_ok_and(|it| it.matches(id));
        if self.exact { id == filter } else { id.contains(filter) || as_glob() }
    }

    fn wants_graph(&self, case: &Case) -> bool {
        (self.ops.is_empty() || ops_of(case).iter().any(|op| self.ops.contains(op)))
            && (self.dtypes.is_empty()
                || dtypes_of(case).is_none_or(|own| self.dtypes.iter().any(|it| own.contains(it))))
    }

    fn wants_tags(&self, tags: &[String]) -> bool {
        let has_any = |among: &[String]| among.iter().any(|tag| tags.contains(tag));
        (self.tags.is_empty() || has_any(&self.tags)) && !has_any(&self.skip_tags)
    }
}

pub(super) fn ops_of(case: &Case) -> Vec<String> {
    if let Subject::Graph(case) = &case.subject { case.graph.ops() } else { Vec::new() }
}

/// `None` if its graph cannot be built, which a run should then report.
pub(super) fn dtypes_of(case: &Case) -> Option<BTreeSet<DType>> {
    let Subject::Graph(case) = &case.subject else { return Some(BTreeSet::new()) };
    catch_panic(|| Ok(data_dtypes(&case.graph.build()?))).ok()
}

fn mistake(file: &Arc<Path>, line: usize, message: String) -> Diagnostic {
    Diagnostic::new(file.clone(), Location { line, column: 1 }, message, "")
}

/// The loader sees one file at a time, so it cannot find these.
fn refuse_shared_ids(selected: &mut [Selected]) {
    let mut places: BTreeMap<String, Vec<(Arc<Path>, usize)>> = BTreeMap::new();
    for Selected { loaded, .. } in &*selected {
        places.entry(loaded.id.clone()).or_default().push((loaded.file.path.clone(), loaded.line));
    }
    for Selected { loaded, .. } in selected {
        let other = places[&loaded.id].iter().find(|(file, _)| *file != loaded.file.path);
        if let (Some((file, line)), Ok(_)) = (other, &loaded.case) {
            let message =
                format!("the id '{}' is also used at {}:{line}", loaded.id, file.display());
            loaded.case = Err(mistake(&loaded.file.path, loaded.line, message));
        }
    }
}
