//! The coach: what is worth learning, and what the user's later games say about it.

mod follow_up;
