//! Region maps of the ops whose axes are [`Link`]ed, such as Conv and the normalisations.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::ops::{Link, Slide};
use crate::tensor::Region;

/// The most pairs of indices that are looked at along one axis.
const MAX_PAIRS: usize = 1 << 26;

/// The ranges along each axis, of which every combination is a box of the answer.
pub(super) type Ranges = Vec<Vec<Range<usize>>>;

/// The elements of the `operand` behind a box of the result.
pub(super) fn backward(links: &[Link], operand: &[usize], region: &Region) -> Result<Ranges> {
    let behind = |(&link, &extent): (&Link, &usize)| match link {
        Link::Whole => Ok(only(0..extent)),
        Link::Runs { axis, .. } => Ok(only(link.span(region.range(axis), extent))),
        Link::Shared { axis, .. } | Link::Window { axis, .. } => {
            Ok(runs(pairs(link, region.range(axis))?.map(|(_, read)| read)))
        }
    };
    links.iter().zip(operand).map(behind).collect()
}

/// The elements of the `result` that a box of the operand reaches.
pub(super) fn forward(links: &[Link], result: &[usize], region: &Region) -> Result<Ranges> {
    let mut reached = Vec::from_iter(result.iter().map(|&extent| only(0..extent)));
    for (own, &link) in links.iter().enumerate() {
        let (Some(axis), range) = (link.axis(), region.range(own)) else { continue };
        reached[axis] = match link {
            Link::Runs { results, operands, .. } => only(
                range.start / operands * results
                    ..result[axis].min(range.end.div_ceil(operands) * results),
            ),
            _ => runs(
                pairs(link, 0..result[axis])?.filter(|it| range.contains(&it.1)).map(|it| it.0),
            ),
        };
    }
    Ok(reached)
}

fn only(range: Range<usize>) -> Vec<Range<usize>> {
    std::iter::once(range).collect()
}

/// Each of these indices of the result, with each of the operand that it reads.
fn pairs(link: Link, results: Range<usize>) -> Result<impl Iterator<Item = (usize, usize)>> {
    let taps = if let Link::Window { slide, .. } = link { slide.taps } else { 1 };
    if results.len().saturating_mul(taps) > MAX_PAIRS {
        return Err(Error::limit(format!(
            "the region map needs over the limit of {MAX_PAIRS} steps"
        )));
    }
    let read = move |i: usize, tap: usize| match link {
        Link::Window { slide: Slide { extent, stride, dilation, pad, .. }, .. } => {
            (i * stride + tap * dilation).checked_sub(pad).filter(|&at| at < extent)
        }
        Link::Shared { width, group, .. } => Some(i / (width * group) * width + i % width),
        Link::Whole | Link::Runs { .. } => unreachable!("these reach whole ranges"),
    };
    Ok(results.flat_map(move |i| (0..taps).filter_map(move |tap| Some((i, read(i, tap)?)))))
}

fn runs(indices: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let mut indices = Vec::from_iter(indices);
    indices.sort_unstable();
    indices.chunk_by(|a, b| b - a <= 1).map(|run| run[0]..run[run.len() - 1] + 1).collect()
}
