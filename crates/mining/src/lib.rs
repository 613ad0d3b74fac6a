//! Games to verdicts: mistakes, confirmed cards and judged answers.
