//! `tensorcase show`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::{UNUSABLE, finish};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::onnx;
use crate::run::text;
use crate::tensor::{DType, Tensor, Wide, npy, shape, widened};

/// The most rows that are printed, and the most elements of a row.
const MOST_ROWS: usize = 20;
const MOST_COLUMNS: usize = 10;

/// Print a fixture: its type, range, NaN count and elements
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// An .npy, an .npz or an ONNX tensor's .pb
    file: PathBuf,
    /// One array of an .npz [default: all of them]
    key: Option<String>,
    /// Print every element, however many there are
    #[arg(long)]
    full: bool,
}

impl Arguments {
    pub(super) fn run(self) -> ExitCode {
        if self.key.is_some() || !self.has_extension("npz") {
            return finish(
                self.read(self.key.as_deref()).map(|tensor| describe(&tensor, self.full)),
            );
        }
        let keys = match npy::keys(&self.file) {
            Ok(keys) if keys.is_empty() => return finish(Ok("the archive is empty\n".into())),
            Ok(keys) => keys,
            Err(error) => return finish(Err(error)),
        };
        // One member that cannot be read does not hide the others.
        let mut status = ExitCode::SUCCESS;
        for key in &keys {
            let keyed =
                |tensor| format!("{}: {}", text::one_line(key), describe(&tensor, self.full));
            if finish(self.read(Some(key)).map(keyed)) != ExitCode::SUCCESS {
                status = UNUSABLE.into();
            }
        }
        status
    }

    fn has_extension(&self, extension: &str) -> bool {
        self.file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    fn read(&self, key: Option<&str>) -> Result<Tensor> {
        let (path, limits) = (self.file.as_path(), Limits::default());
        match key {
            None if self.has_extension("pb") => onnx::read_tensor(path, limits),
            Some(_) if self.has_extension("pb") => {
                Err(Error::invalid(format!("{} holds one tensor, and no keys", path.display())))
            }
            _ => {
                let read =
                    |dtype| npy::read(npy::Source { path, key, dtype }, limits.max_tensor_bytes);
                // Two-byte void data reads only as bf16, but `u2` data would be taken for it too.
                read(None).or_else(|error| read(Some(DType::BF16)).map_err(|_| error))
            }
        }
    }
}

fn describe(tensor: &Tensor, full: bool) -> String {
    let summary = widened!(tensor.dtype(), summary(tensor));
    format!("{}, {summary}\n{}", tensor.ty(), rows(tensor, full))
}

fn summary<W: Wide>(tensor: &Tensor) -> String {
    let at = |i| tensor.at::<W>(i);
    let numbers = || (0..tensor.len()).filter(|&i| !at(i).is_nan());
    let least = numbers().reduce(|best, i| if at(i) < at(best) { i } else { best });
    let most = numbers().reduce(|best, i| if at(i) > at(best) { i } else { best });
    let mut parts = vec![match tensor.len() {
        1 => "1 element".to_owned(),
        count => format!("{count} elements"),
    }];
    if let (Some(least), Some(most)) = (least, most) {
        parts.push(format!("from {} to {}", tensor.element_text(least), tensor.element_text(most)));
    }
    if tensor.dtype().is_float() {
        parts.push(format!("{} NaN", tensor.len() - numbers().count()));
    }
    parts.join(", ")
}

/// A line for each run along the last axis, after the index that it starts at.
fn rows(tensor: &Tensor, full: bool) -> String {
    if tensor.len() == 0 {
        return String::new();
    }
    let length = tensor.shape().last().copied().unwrap_or(1);
    let columns = shown(length, if full { length } else { MOST_COLUMNS });
    let count = tensor.len() / length;
    let cells = |row: usize| {
        let cell = |column: &Option<usize>| match column {
            Some(column) => tensor.element_text(row * length + column),
            None => "...".to_owned(),
        };
        let label = format!("{:?}", shape::unravel(row * length, tensor.shape()));
        (label, columns.iter().map(cell).collect::<Vec<_>>())
    };
    let rows = shown(count, if full { count } else { MOST_ROWS });
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(cells)).collect();
    let widest = |(label, cells): &(String, Vec<String>)| {
        (label.len(), cells.iter().map(String::len).max().unwrap_or(0))
    };
    let (margin, width) =
        rows.iter().flatten().map(widest).fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
    let line = |row: &Option<(String, Vec<String>)>| match row {
        Some((label, cells)) => {
            let cells: String = cells.iter().map(|cell| format!("  {cell:>width$}")).collect();
            format!("  {label:margin$}{cells}\n")
        }
        None => "  ...\n".to_owned(),
    };
    rows.iter().map(line).collect()
}

/// At most `most` of `0..count`, from both ends, with `None` for the gap.
fn shown(count: usize, most: usize) -> Vec<Option<usize>> {
    if count <= most {
        return (0..count).map(Some).collect();
    }
    (0..most / 2).map(Some).chain([None]).chain((count - most / 2..count).map(Some)).collect()
}
