//! The labels that one tile holds, as spans of its bytes.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::labels::Labels;
use crate::ir::ValueId;
use crate::tensor::{Layout, shape};

/// By the byte at which each starts.
pub(super) type Spans = BTreeMap<usize, LabelledSpan>;

/// The longest period of interleaved values. Beyond it, each element gets its own span.
const MAX_PERIOD: usize = 1 << 12;

/// Adjacent elements, whose numbers go up by `step`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct LabelledSpan {
    /// The byte after the last element. The first byte is the span's key.
    pub(super) end: usize,
    width: usize,
    first: isize,
    pub(super) step: isize,
    /// The element numbered `n` belongs to `owners[n % owners.len()]`. There is one owner, unless a
    /// strided writer has interleaved values.
    pub(super) owners: SmallVec<[Option<ValueId>; 1]>,
    /// For a box of a value, the numbers of its elements in order, in place of `first` and `step`.
    /// A staged box is mostly read and erased whole, and then costs no more than one row.
    boxed: Option<Rc<Layout>>,
}

impl LabelledSpan {
    pub(super) fn new(owner: ValueId, end: usize, width: usize, first: isize, step: isize) -> Self {
        Self { end, width, first, step, owners: smallvec![Some(owner)], boxed: None }
    }

    pub(super) fn of_box(labels: &Labels, end: usize, width: usize) -> Self {
        Self {
            boxed: Some(Rc::new(labels.layout.clone())),
            ..Self::new(labels.value, end, width, 0, 0)
        }
    }

    pub(super) fn is_box(&self, labels: &Labels, end: usize, width: usize) -> bool {
        (self.end, self.width, &self.owners[..], self.boxed.as_deref())
            == (end, width, &[Some(labels.value)][..], Some(&labels.layout))
    }

    /// The row that holds `address`, of a box that starts at byte `start`.
    fn row_at(&self, numbers: &Layout, start: usize, address: usize) -> (usize, Self) {
        let last = numbers.shape.iter().rposition(|&extent| extent > 1).expect("several elements");
        let bytes = numbers.shape[last] * self.width;
        let row = (address - start) / bytes;
        let index = shape::unravel(row, &numbers.shape[..last]);
        let steps = index.iter().zip(&numbers.strides).map(|(&i, stride)| i as isize * stride);
        let (first, step) = (numbers.offset as isize + steps.sum::<isize>(), numbers.strides[last]);
        let start = start + row * bytes;
        (start, Self { end: start + bytes, first, step, boxed: None, ..self.clone() })
    }

    /// Of a span that starts at byte `start`. One that is no box is its own only row.
    fn rows(&self, start: usize) -> impl Iterator<Item = (usize, Self)> {
        let row_at = move |address| match &self.boxed {
            Some(numbers) => self.row_at(numbers, start, address),
            None => (start, self.clone()),
        };
        let next = move |(_, row): &(usize, Self)| (row.end < self.end).then(|| row_at(row.end));
        std::iter::successors(Some(row_at(start)), next)
    }

    pub(super) fn owner(&self, number: isize) -> Option<ValueId> {
        match self.owners[..] {
            [only] => only,
            ref owners => owners[number.rem_euclid(owners.len() as isize) as usize],
        }
    }

    /// The number of the element at `address`, in a span that starts at byte `start`.
    pub(super) fn number_at(&self, start: usize, address: usize, width: usize) -> Option<isize> {
        // Widths are powers of two, so a shift divides.
        let (offset, shift) = (address - start, width.trailing_zeros());
        let aligned = self.width == width && offset.trailing_zeros() >= shift;
        aligned.then(|| self.first + (offset >> shift) as isize * self.step)
    }

    /// What is left of a span that starts at byte `start` within `bytes`: whole elements only.
    pub(super) fn clipped(&self, start: usize, bytes: Range<usize>) -> Option<(usize, Self)> {
        let skipped = bytes.start.saturating_sub(start).div_ceil(self.width);
        let kept = bytes.end.min(self.end).saturating_sub(start) / self.width;
        let (end, first) = (start + kept * self.width, self.first + skipped as isize * self.step);
        (skipped < kept)
            .then(|| (start + skipped * self.width, Self { end, first, ..self.clone() }))
    }

    /// Gives each element the owner that `choose` picks from its number, which repeats by `period`.
    pub(super) fn reassigned(
        mut self,
        period: usize,
        choose: impl Fn(isize, Option<ValueId>) -> Option<ValueId>,
    ) -> Option<Self> {
        let mut multiples = (period..=MAX_PERIOD).step_by(period);
        let both = multiples.find(|multiple| multiple.is_multiple_of(self.owners.len()))?;
        self.owners = (0..both as isize).map(|number| choose(number, self.owner(number))).collect();
        Some(self)
    }
}

/// The span that holds a byte, or of a box the row that does.
pub(super) fn holder(spans: &Spans, address: usize) -> Option<(usize, Cow<'_, LabelledSpan>)> {
    let (&start, span) = spans.range(..=address).next_back().filter(|it| address < it.1.end)?;
    let Some(numbers) = &span.boxed else { return Some((start, Cow::Borrowed(span))) };
    let (start, row) = span.row_at(numbers, start, address);
    Some((start, Cow::Owned(row)))
}

/// The same labels, with each box as its rows.
pub(super) fn unboxed(spans: &Spans) -> Spans {
    spans.iter().flat_map(|(&start, span)| span.rows(start)).collect()
}

/// What two spans over the same bytes both say, if anything.
pub(super) fn agreement(
    (start, a): (usize, LabelledSpan),
    (their_start, b): (usize, LabelledSpan),
) -> Option<(usize, LabelledSpan)> {
    // A span of one element has no step to speak of.
    let same_step = a.step == b.step || a.end - start == a.width;
    let same_numbers =
        (start, a.end, a.width, a.first) == (their_start, b.end, b.width, b.first) && same_step;
    let agreed =
        a.reassigned(b.owners.len(), |number, owner| owner.filter(|_| owner == b.owner(number)))?;
    (same_numbers && agreed.owners.iter().any(Option::is_some)).then_some((start, agreed))
}

/// Returns whether there was anything to erase.
pub(super) fn erase(spans: &mut Spans, bytes: Range<usize>) -> bool {
    let mut erased = false;
    while let Some((&start, _)) =
        spans.range(..bytes.end).next_back().filter(|(_, span)| span.end > bytes.start)
    {
        let span = spans.remove(&start).expect("a span that was just found");
        if (start, span.end) == (bytes.start, bytes.end) {
            return true;
        } else if span.boxed.is_some() && (start < bytes.start || span.end > bytes.end) {
            spans.extend(span.rows(start));
            continue;
        }
        spans.extend(
            span.clipped(start, start..bytes.start)
                .into_iter()
                .chain(span.clipped(start, bytes.end..span.end)),
        );
        erased = true;
    }
    erased
}
