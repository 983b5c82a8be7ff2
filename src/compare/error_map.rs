//! Where in a tensor the differing elements lie, in a picture of bounded size.

/// The most cells down and across.
const MAX_CELLS: [usize; 2] = [24, 48];

/// Sees a tensor as a matrix, with its last axis across and all the others down.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ErrorMap {
    rows: Bands,
    columns: Bands,
    differing: Vec<usize>,
}

/// An axis cut into nearly equal parts.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Bands {
    length: usize,
    count: usize,
}

impl Bands {
    fn of(self, position: usize) -> usize {
        position * self.count / self.length
    }

    fn width(self, band: usize) -> usize {
        let start = |band: usize| (band * self.length).div_ceil(self.count);
        start(band + 1) - start(band)
    }
}

impl ErrorMap {
    /// The shape must have an element.
    pub(super) fn new(shape: &[usize]) -> Self {
        let (&across, leading) = shape.split_last().unwrap_or((&1, &[]));
        let bands = |length: usize, most: usize| Bands { length, count: length.min(most) };
        let rows = bands(leading.iter().product(), MAX_CELLS[0]);
        let columns = bands(across, MAX_CELLS[1]);
        Self { rows, columns, differing: vec![0; rows.count * columns.count] }
    }

    pub(super) fn mark(&mut self, position: usize) {
        let (row, column) = (position / self.columns.length, position % self.columns.length);
        self.differing[self.rows.of(row) * self.columns.count + self.columns.of(column)] += 1;
    }

    /// A digit for each cell: the ninths of it that differ, rounded up so that one element shows.
    pub(super) fn digits(&self) -> Vec<String> {
        let line = |(row, counts): (usize, &[usize])| {
            let digit = |(column, count): (usize, &usize)| {
                let size = self.rows.width(row) * self.columns.width(column);
                char::from(b'0' + (9 * count).div_ceil(size) as u8)
            };
            counts.iter().enumerate().map(digit).collect()
        };
        self.differing.chunks(self.columns.count).enumerate().map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn digits(shape: &[usize], positions: impl IntoIterator<Item = usize>) -> Vec<String> {
        let mut map = ErrorMap::new(shape);
        positions.into_iter().for_each(|position| map.mark(position));
        map.digits()
    }

    #[test]
    fn a_small_tensor_has_a_cell_for_each_element() {
        assert_eq!(digits(&[], [0]), ["9"]);
        assert_eq!(digits(&[2, 1, 3], [0, 5]), ["900", "009"]);
    }

    #[test]
    fn a_large_tensor_keeps_a_lone_error_and_fills_uneven_cells_exactly() {
        assert_eq!(digits(&[101, 1001], 0..101 * 1001), vec!["9".repeat(48); 24]);
        assert_eq!(digits(&[100_000], [99_999]), ["0".repeat(47) + "1"]);
    }
}
