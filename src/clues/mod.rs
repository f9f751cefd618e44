//! 推理将棋: the mating games that fit some clues. docs/deduce.md has the language, and
//! docs/research/clues.md the search.

mod automaton;
mod diagram;
mod errand;
mod facts;
mod forward;
mod graphs;
mod guide;
mod lexer;
mod names;
mod outlook;
mod parser;
mod propose;
mod prospects;
mod syntax;
mod test_parser;
#[cfg(test)]
mod tests;
mod tokens;
mod walk;

pub(crate) use automaton::Automaton;
pub(crate) use forward::hunt;
pub(crate) use graphs::graph;
pub(crate) use parser::parse;
pub(crate) use propose::{MOST_RIVALS, propose};
pub(crate) use syntax::*;
pub(crate) use walk::walk;

/// The genre knows only the standard game.
type Position = crate::shogi::Position<crate::shogi::Shogi>;
