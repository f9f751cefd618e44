//! Readers, writers and pictures, and the commands that take positions.

mod check;
mod completion;
mod faults;
mod files;
mod forms;
mod japanese;
mod library;
mod manual;
mod mistakes;
mod outputs;
mod pictures;
#[path = "../support/reference.rs"]
mod reference;
mod released;
mod retract;
mod round_trip;
mod solve;
mod support;
mod tables;
