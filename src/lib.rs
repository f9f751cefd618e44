//! How many shogi positions can arise in play, and can this one?
//!
//! | Question | Start at |
//! |---|---|
//! | Can this position arise, and by what game? | [`analysis`], or [`retro::Checker`] for one variant |
//! | What is a short game to it? Which games have exactly N plies? | [`analysis`], or [`games`] for one variant |
//! | What is proven about how many can? | [`analysis::bounds()`], or [`count`] for the parts |
//! | About how many can? | [`analysis::estimate()`], or [`estimate::Estimator`] for one variant |
//! | How many at each ply? Which games end in mate? | [`analysis::Analysis::census`], and [`census`] |
//! | What is this position's number? A random one? | [`count::Space`] |
//! | Can this deal of patience be won? | [`solitaire`] |
//!
//! ```
//! use shogi_reach::games::{Effort, Prover};
//! use shogi_reach::{notation::sfen, retro::{Checker, Verdict}, shogi::Shogi};
//!
//! let checker = Checker::<Shogi>::new();
//! let setup = sfen::parse("k8/2G+P5/+P+P+P+P5/9/9/9/9/9/K8 b 2R2B3G4S4N4L13P")?;
//! let position = checker.validate(&setup).expect("it has no static fault");
//! assert_eq!(checker.check(&position).verdict, Verdict::Reachable);
//!
//! let mut game = checker.start().clone();
//! for step in Prover::new(&checker).prove(&position, Effort::Quick).expect("it is reachable").moves {
//!     game.play(step)?;
//! }
//! assert_eq!(game, position);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod analysis;
pub mod census;
mod clues;
pub mod count;
pub mod estimate;
pub mod games;
pub mod locale;
pub mod notation;
pub mod retro;
pub mod runs;
pub mod search;
pub mod shogi;
pub mod solitaire;
pub mod stats;

// Lets the unit tests share tests/support with the others.
#[cfg(test)]
extern crate self as shogi_reach;
