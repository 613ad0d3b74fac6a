//! Use cases and jobs, one module a feature.

pub mod builtin;
pub mod explain;
