//! The rules, the checker, the numbering and the estimator, against independent routes.

mod census;
mod clues;
mod commands;
mod composing;
mod estimates;
mod examples;
mod games;
mod ground_truth;
mod numbering;
mod portions;
mod proofs;
mod resuming;
mod rules;
#[path = "../support/mod.rs"]
mod support;
mod words;
