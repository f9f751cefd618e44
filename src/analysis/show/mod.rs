//! Answers as text and pictures for people, in the language that they were asked for in.

pub(super) mod convergence;
pub(super) mod histogram;
mod pictures;
pub(super) mod portions;
mod retract;
mod solved;
mod text;
