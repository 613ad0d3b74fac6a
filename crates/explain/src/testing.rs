//! Positions and lines for the tests, written as players write them.
