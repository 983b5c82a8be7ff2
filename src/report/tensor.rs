//! A tensor as text for a person to read.

use crate::tensor::{Tensor, Wide, shape, widened};

/// The most rows that are printed, and the most elements of a row.
const MOST_ROWS: usize = 20;
const MOST_COLUMNS: usize = 10;

/// Its type, range and NaN count, then its elements: all of them, or those at both ends.
pub(crate) fn describe_tensor(tensor: &Tensor, full: bool) -> String {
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
