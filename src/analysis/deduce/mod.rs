//! 推理将棋: the mating games that fit some clues.

mod deduced;

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use deduced::{Deduced, Reading};
use serde::Deserialize;

use super::solve::OVERHEAD;
use super::{Analysis, Invalid, Problem, RunFailure, Solved};
use crate::census::{CensusError, MateGraph};
use crate::clues::{self, Automaton, Clue, Clues, MOST_RIVALS};
use crate::games::{Ending, Limits, Solution};
use crate::notation::{Mistake, Record, sfen};
use crate::runs::RunError;
use crate::search::lock;
use crate::shogi::{Move, Position, Shogi, VariantName};

/// What is asked about some clues. Start from the default and set fields.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DeduceOptions {
    /// How many games to list, up to 10,000.
    pub listed: usize,
    /// The most bytes to use: 2 GiB by default, and 32 MiB at least.
    pub memory: usize,
    /// How many nodes each count may use before it gives up.
    pub max_nodes: Option<u64>,
    /// Stop each count once this many games are known. Two decide whether it is cooked.
    pub stop_after: Option<u64>,
    /// Whether to count the games without each clue too.
    pub without_each: bool,
    /// The intended game, in any form that is read. If there are others, clues are proposed that leave only it.
    pub intended: Option<String>,
    /// The folder that keeps the graph of the mates in 10 plies. With the feature `files` it is by
    /// default `SHOGI_REACH_CACHE`, or else in the user's cache. With none, such problems are searched as
    /// longer ones are.
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub cache: Option<PathBuf>,
}

impl Default for DeduceOptions {
    fn default() -> Self {
        #[cfg(feature = "files")]
        let cache = (std::env::var_os("SHOGI_REACH_CACHE")
            .filter(|folder| !folder.is_empty())
            .map(PathBuf::from))
        .or_else(|| {
            Some(
                etcetera::BaseStrategy::cache_dir(&etcetera::choose_base_strategy().ok()?)
                    .join("shogi-reach"),
            )
        });
        #[cfg(not(feature = "files"))]
        let cache = None;
        Self {
            listed: Limits::default().listed,
            memory: 2 << 30,
            max_nodes: None,
            stop_after: None,
            without_each: false,
            intended: None,
            cache,
        }
    }
}

type Listener<'a> = &'a mut (dyn FnMut(&Deduced) + Send);

impl Analysis {
    /// Counts the games that fit the clues in `text`, on rayon's pool. `listener` hears first what the
    /// clues were taken to mean, and then of each gain. A search that is stopped gives what it has.
    ///
    /// ```
    /// use shogi_reach::analysis::{Analysis, DeduceOptions, Options, Soundness};
    ///
    /// let analysis = Analysis::new(Options::default())?;
    /// let deduced = analysis.deduce("mate 7; #7: file=4", &DeduceOptions::default(), &mut |_| ())?;
    /// assert_eq!(deduced.clues[0].meaning, "Ply 7 lands on file 4.");
    /// assert_eq!(deduced.solved.verdict, Soundness::Sound);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn deduce(
        &self,
        text: &str,
        options: &DeduceOptions,
        listener: &mut (dyn FnMut(&Deduced) + Send),
    ) -> Result<Deduced, RunFailure> {
        let (question, voice) = (&self.options, self.voice());
        let limits = Problem {
            listed: options.listed,
            memory: options.memory,
            ..Problem::default()
        };
        limits
            .check()
            .map_err(|mistake| Invalid::new(voice, mistake))?;
        if self.starts.setup(question) != *VariantName::Shogi.rules().start() {
            return Err(Invalid::new(voice, Mistake::CluesNeedShogi).into());
        }
        let clues = &clues::parse(text).map_err(|error| Invalid::at(voice, None, &error))?;
        let intended = (options.intended.as_deref()).map(|game| self.intention(game, clues));
        let intended = intended.transpose()?;
        Case {
            analysis: self,
            clues,
            options,
            intended,
            first_node: question.watch.nodes(),
        }
        .solve(listener)
    }

    fn intention(&self, text: &str, Clues { plies, list }: &Clues) -> Result<Vec<Move>, Invalid> {
        let voice = self.voice();
        // Moves in USI name no start, but here there is only one.
        let is_bare =
            (text.split_whitespace().next()).is_some_and(|word| word.parse::<Move>().is_ok());
        let text = &format!("{}{text}", if is_bare { "startpos moves " } else { "" });
        let entry = self.read_one(text).map_err(|invalid| Invalid {
            reason: voice.in_intention(&invalid.reason),
            ..invalid
        })?;
        let (record, mut position) = (&entry.subject(voice)?.record, Position::<Shogi>::start());
        let (game, refusal) = (record.moves(), |clue| {
            Err(Invalid::new(
                voice,
                Mistake::NotIntended {
                    plies: (*plies).into(),
                    clue,
                },
            ))
        });
        let is_game = *record.start() == position.setup()
            && game.iter().all(|&played| position.play(played).is_ok());
        if !is_game || game.len() != usize::from(*plies) || !position.is_mated() {
            return refusal(None);
        }
        match list
            .iter()
            .position(|(_, clue)| !Automaton::new(*plies, [clue]).fits(game))
        {
            Some(index) => refusal(Some(index + 1)),
            None => Ok(game.to_vec()),
        }
    }
}

struct Case<'a> {
    analysis: &'a Analysis,
    clues: &'a Clues,
    options: &'a DeduceOptions,
    intended: Option<Vec<Move>>,
    first_node: u64,
}

impl Case<'_> {
    fn solve(&self, listener: Listener) -> Result<Deduced, RunFailure> {
        let (options, watch) = (self.options, &self.analysis.options.watch);
        let mut deduced = self.deduced(
            Solution {
                complete: false,
                ..Solution::none()
            },
            Some(Ending::UnderWay),
        );
        listener(&deduced);
        let building = Mutex::new((&mut deduced, &mut *listener));
        let report = &|share| {
            let (deduced, listener) = &mut *lock(&building);
            deduced.building = Some(share);
            listener(deduced);
        };
        let graph = match clues::graph(
            self.clues.plies,
            options.cache.as_deref(),
            (self.memory(), watch),
            report,
        ) {
            Err(RunFailure::Run(RunError::Cancelled)) => {
                return Ok(self.deduced(
                    Solution {
                        complete: false,
                        ..Solution::none()
                    },
                    None,
                ));
            }
            graph => graph?,
        };
        let listed = if self.intended.is_some() {
            MOST_RIVALS
        } else {
            options.listed
        };
        let tell = &mut |so_far: &Solution| {
            listener(&self.deduced(so_far.clone(), Some(Ending::UnderWay)))
        };
        let solution = self.count(graph.as_deref(), None, listed, tell)?;
        let is_all_listed = solution.complete && solution.found == solution.games.len().into();
        let proposals = (self
            .intended
            .as_ref()
            .filter(|_| is_all_listed && solution.games.len() > 1))
        .map(|game| {
            let rivals = Vec::from_iter(
                solution
                    .games
                    .iter()
                    .filter(|&other| other != game)
                    .cloned(),
            );
            let proposal = |(texts, clue)| Reading::new(texts, &clue, self.analysis.options.lang);
            clues::propose(game, &rivals)
                .into_iter()
                .map(proposal)
                .collect()
        });
        let mut deduced = Deduced {
            proposals,
            ..self.deduced(solution, None)
        };
        for index in
            (0..self.clues.list.len()).take_while(|_| options.without_each && !watch.is_cancelled())
        {
            listener(&deduced);
            let Solution {
                found, complete, ..
            } = self.count(graph.as_deref(), Some(index), 0, &mut |_| ())?;
            let (reading, solved) = (&mut deduced.clues[index], &deduced.solved);
            if complete {
                reading.needless = solved.games.as_ref() == Some(&found);
                reading.games_without = Some(found);
            } else {
                reading.at_least_without =
                    Some(found).max(solved.games.clone().or(solved.at_least.clone()));
            }
        }
        Ok(deduced)
    }

    fn memory(&self) -> usize {
        self.options.memory - (OVERHEAD << 20)
    }

    /// The games that fit all the clues but one that is `omitted`.
    fn count(
        &self,
        graph: Option<&MateGraph>,
        omitted: Option<usize>,
        listed: usize,
        tell: &mut dyn FnMut(&Solution),
    ) -> Result<Solution, CensusError> {
        let kept =
            (self.clues.list.iter().enumerate()).filter(|(index, _)| Some(*index) != omitted);
        let automaton = &Automaton::new(self.clues.plies, kept.map(|(_, (_, clue))| clue));
        let (budget, nodes) = (
            self.options.max_nodes.unwrap_or(u64::MAX),
            AtomicU64::new(0),
        );
        let tick = &|more| {
            self.analysis.options.watch.advance(more)
                && nodes.fetch_add(more, Relaxed) + more <= budget
        };
        let limits = &Limits {
            listed,
            memory: self.memory(),
            stop_after: self.options.stop_after,
            ..Limits::default()
        };
        match graph {
            Some(graph) => Ok(clues::walk(graph, automaton, limits, tick)),
            None => clues::hunt(automaton, limits, tick, tell),
        }
    }

    /// With no `ending`, the search has ended.
    fn deduced(&self, mut solution: Solution, ending: Option<Ending>) -> Deduced {
        let question = &self.analysis.options;
        if let Some(game) = &self.intended {
            solution.games.retain(|other| other != game);
            solution.games.insert(0, game.clone());
            solution.found = solution.found.max(solution.games.len().into());
        }
        solution.games.truncate(self.options.listed);
        let ending = ending.unwrap_or_else(|| {
            Ending::of(
                &solution,
                self.options.stop_after,
                question.watch.is_cancelled(),
            )
        });
        let start = Record::from(VariantName::Shogi.rules().start().clone());
        let mut solved = Solved::new(
            start,
            solution,
            question.watch.nodes() - self.first_node,
            ending,
        );
        let shown = solved.listed.first().unwrap_or(&solved.start);
        solved.sfen = sfen::write_numbered(&shown.position(), shown.moves().len() as u32 + 1);
        solved.plies = Some(self.clues.plies.into());
        let reading = |(text, clue): &(String, Clue)| {
            Reading::new([text.clone(), text.clone()], clue, question.lang)
        };
        Deduced {
            solved: solved.told(question),
            clues: self.clues.list.iter().map(reading).collect(),
            proposals: None,
            building: None,
            has_intention: self.intended.is_some(),
        }
    }
}
