//! Writes the types that cross to JavaScript in TypeScript.

use std::collections::BTreeMap;

use shogi_reach::analysis::{DeduceOptions, Options, Predecessor, Problem};
use shogi_reach::estimate::Estimate;
use ts_rs::{Config, TS, TypeVisitor};

use crate::{
    Request, catalog, counting, deducing, games, host, last_moves, reading, solving, verdicts,
};

const HEADING: &str = "// Generated from the Rust types by `npm run protocol`. Do not edit.\n";

/// Causes are many and grow, so only what they share is typed.
const CAUSE: &str = "/** Why a position has its verdict, as data. The `code` is stable. */
export type Cause = { code: string, [detail: string]: unknown };
";

/// The declaration of every type that has been visited, and of those that it uses.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Numbers, lists and the like have no declaration.
        if T::output_path().is_none() {
            return;
        }
        let name = T::ident(&self.config);
        let text = T::docs().unwrap_or_default() + "export " + &T::decl(&self.config) + "\n";
        match self.by_name.insert(name, text.clone()) {
            Some(earlier) => assert_eq!(earlier, text, "two types have one name"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn protocol_ts_is_current() {
    let mut all = Declarations {
        config: Config::new().with_large_int("number"),
        by_name: BTreeMap::new(),
    };
    all.visit::<Request>();
    all.visit::<Options>();
    all.visit::<Problem>();
    all.visit::<host::Message<(), ()>>();
    all.visit::<catalog::Catalog>();
    all.visit::<reading::Reading>();
    all.visit::<verdicts::Judged>();
    all.visit::<Predecessor>();
    all.visit::<last_moves::LastMoves>();
    all.visit::<games::Proof>();
    all.visit::<solving::Solutions>();
    all.visit::<solving::NextMoves>();
    all.visit::<DeduceOptions>();
    all.visit::<deducing::Deduction>();
    all.visit::<games::Game>();
    all.visit::<counting::Figures>();
    all.visit::<Estimate>();
    let parts: Vec<_> = [HEADING.to_owned(), CAUSE.to_owned()]
        .into_iter()
        .chain(all.by_name.into_values())
        .collect();
    let stored = snapbox::file!["../../../web/src/engine/protocol.ts": Text];
    snapbox::assert_data_eq!(parts.join("\n"), stored.raw());
}
