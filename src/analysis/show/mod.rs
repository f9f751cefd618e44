//! Answers as text and pictures for people, in the language that they were asked for in.

mod board;
mod pictures;
mod retract;
mod solved;
mod text;
