//! A view of numbers as a matrix, which can be transposed without moving them.

#[derive(Clone, Copy, Debug)]
pub struct Matrix<'a> {
    values: &'a [f32],
    rows: usize,
    columns: usize,
    row_step: usize,
    column_step: usize,
}

impl<'a> Matrix<'a> {
    /// `values` are row after row.
    pub fn new(values: &'a [f32], columns: usize) -> Self {
        Self { values, rows: values.len() / columns, columns, row_step: columns, column_step: 1 }
    }

    pub fn transposed(self) -> Self {
        let Self { values, rows, columns, row_step, column_step } = self;
        Self { values, rows: columns, columns: rows, row_step: column_step, column_step: row_step }
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    pub fn columns(&self) -> usize {
        self.columns
    }

    #[inline]
    pub fn at(&self, row: usize, column: usize) -> f32 {
        self.values[row * self.row_step + column * self.column_step]
    }

    /// Row after row.
    pub fn to_vec(self) -> Vec<f32> {
        let mut values = Vec::with_capacity(self.rows * self.columns);
        (0..self.rows).for_each(|row| values.extend((0..self.columns).map(|column| self.at(row, column))));
        values
    }

    /// # Safety
    /// The row and the column must exist.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub(crate) unsafe fn at_unchecked(&self, row: usize, column: usize) -> f32 {
        // SAFETY: `values` holds at least `rows * columns` numbers.
        unsafe { *self.values.get_unchecked(row * self.row_step + column * self.column_step) }
    }
}
