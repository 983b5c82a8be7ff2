//! `tensorcase export`.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::forms::{FormArguments, OpsetArgument};
use super::limits::LimitArguments;
use super::{UNUSABLE, finish, print_error};
use crate::case::{Case, LoadOptions};
use crate::error::{Error, ErrorKind, Result};
use crate::form::present;
use crate::interrupt;
use crate::onnx::export::TestFiles;
use crate::suite::{Selection, find_case};
use crate::text;
use crate::tools::export::{
    Exported, as_model, as_test, chosen_cases, directory_name, passing_case,
};

/// Write a case as an ONNX test directory: model.onnx, test_data_set_N/ and data.json
#[derive(clap::Args)]
#[command(
    override_usage = "tensorcase export [OPTIONS] CASE_ID DIR [PATH]...\n       \
        tensorcase export [OPTIONS] --all DIR [PATH]...",
    after_help = "Each way in which a test differs from its case is printed as a note."
)]
pub(super) struct Arguments {
    /// The case's whole id (not with --all), a new or empty directory, then case files or
    /// directories to search [default PATH: cases]
    #[arg(value_name = "CASE_ID DIR PATH", required = true)]
    words: Vec<OsString>,
    /// Write every case that can be written, each to a directory of its own in DIR
    #[arg(long)]
    all: bool,
    /// With --all, only the cases whose id contains TEXT; may be repeated
    #[arg(long, value_name = "TEXT", requires = "all")]
    filter: Vec<String>,
    #[command(flatten)]
    forms: FormArguments,
    #[command(flatten)]
    opset: OpsetArgument,
    /// Write model.onnx alone, which serves for a case that expects an error too
    #[arg(long)]
    model_only: bool,
    /// Where fixtures are [default: fixtures/ beside cases/]
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
}

impl Arguments {
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        let (id, rest) = self.words.split_at(usize::from(!self.all));
        let Some((directory, paths)) = rest.split_first() else {
            return finish(Err(Error::invalid("give both a case's id and a directory")));
        };
        let mut paths: Vec<_> = paths.iter().map(PathBuf::from).collect();
        if paths.is_empty() {
            paths.push("cases".into());
        }
        let options = limits.load_options(&self.fixtures);
        match id {
            [id] if !self.forms.forms().is_empty() => {
                if let Err(error) = find_case(&paths, &id.to_string_lossy(), &options) {
                    return finish(Err(error));
                }
                let filters = [id.to_string_lossy().into_owned()];
                let forms = self.forms.forms().into_iter().map(|form| form.id(&filters[0]));
                let filters = filters.iter().cloned().chain(forms).collect();
                let selection = Selection { filters, exact: true, ..Selection::default() };
                self.many(directory.as_ref(), &paths, &selection, &options)
            }
            [id] => finish(self.one(&id.to_string_lossy(), directory.as_ref(), &paths, &options)),
            _ => {
                let (filters, forms) = (self.filter.clone(), self.forms.forms());
                let selection = Selection { filters, forms, ..Selection::default() };
                match selection.check_each_selects(&paths, &options) {
                    Ok(()) => self.many(directory.as_ref(), &paths, &selection, &options),
                    Err(error) => finish(Err(error)),
                }
            }
        }
    }

    fn export(&self, case: &Case, options: &LoadOptions) -> Result<Exported> {
        let subject = present(case, self.opset.opset, &options.limits)?;
        let case = &Case { form: None, subject, ..case.clone() };
        if self.model_only {
            as_model(case, &options.limits)
        } else {
            as_test(case, &options.limits)
        }
    }

    fn one(
        &self,
        id: &str,
        directory: &Path,
        paths: &[PathBuf],
        options: &LoadOptions,
    ) -> Result<String> {
        let (_, case) = find_case(paths, id, options)?;
        let exported = self.export(&case, options).map_err(|error| {
            let hint = if !self.model_only && as_model(&case, &options.limits).is_ok() {
                "; --model-only writes its model"
            } else {
                ""
            };
            Error::new(error.kind(), format!("cannot export {id}: {error}{hint}"))
        })?;
        write(&exported, directory)
    }

    fn many(
        &self,
        directory: &Path,
        paths: &[PathBuf],
        selection: &Selection,
        options: &LoadOptions,
    ) -> ExitCode {
        if let Err(error) = TestFiles::require_vacant(directory) {
            return finish(Err(error));
        }
        let (mut log, mut written, mut left_out, mut failed) = (String::new(), 0, 0, 0);
        for loaded in chosen_cases(paths, selection, options) {
            let exported = passing_case(&loaded).and_then(|case| self.export(case, options));
            let id = &loaded.id;
            match exported.and_then(|done| write(&done, &directory.join(directory_name(id)))) {
                Ok(lines) => {
                    written += 1;
                    log.push_str(&lines);
                }
                Err(error) if error.kind() == ErrorKind::Unsupported => {
                    left_out += 1;
                    _ = writeln!(log, "{}", text::one_line(&format!("left out {id}: {error}")));
                }
                Err(error) => {
                    failed += 1;
                    print_error(&format!("cannot export {id}: {error}"));
                }
            }
        }
        _ = writeln!(log, "{written} written, {left_out} left out, {failed} failed");
        let printed = finish(Ok(log));
        if failed > 0 || written == 0 { UNUSABLE.into() } else { printed }
    }
}

/// Writes the files, and gives the lines that say so.
fn write(exported: &Exported, directory: &Path) -> Result<String> {
    interrupt::finish(|| exported.files.write(directory))?;
    let notes = exported.notes.iter().map(|note| format!("  note: {note}"));
    let lines = [format!("wrote {}", directory.display())].into_iter().chain(notes);
    Ok(lines.map(|line| text::one_line(&line) + "\n").collect())
}
