//! What the command and the bindings say besides results.

use super::{Voice, plain_text};
use crate::solitaire::Experiment;

/// A remark, or a request that cannot be met.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Notice {
    /// There is no proof game, so this file is not written.
    NoProofGame(String),
    /// There are this many more mistakes.
    MoreMistakes(u64),
    /// Shinoda's bounds were asked for, in another game than his.
    NoPaperBounds,
    /// There are better bounds than his.
    TighterBounds,
    /// One shard was asked for these outputs.
    OutputsOfShard(&'static str),
    /// These outputs were asked of an estimate.
    NotForEstimates,
    /// A plot was asked of an experiment.
    NotForExperiments,
    /// Outputs were asked of bounds.
    NotForBounds,
    /// Outputs were asked of a count of games.
    NotForGames,
    /// Outputs were asked of a census.
    NotForCensus,
    /// One shard was asked to write games.
    NoGamesOfShard,
    /// A caption was given for a form that has none.
    CaptionNeedsSvg,
    /// A list was asked of an experiment that keeps none.
    NoListOfDeals,
    /// The most empty rows were asked of an experiment that leaves them out.
    NoEmptyRows,
    /// The text of this name has more than so many bytes.
    TooLong(String, usize),
    /// The program was started from the desktop, and waits for a position.
    Desktop,
    /// A solitaire's text is to be typed.
    TypeText,
    /// Standard input was given for both a position and its moves.
    OneStandardInput,
    /// A deal of Yukon has no face-down card.
    AllFaceUp,
    /// A list of predecessors would be longer than this.
    TooManyPredecessors(u64),
    /// A function that takes one position was given more.
    SeveralPositions,
    /// A history was asked of a diagram that names no side to move.
    NoSideToMove,
}

display_in_english! { Notice => notice, }

impl Voice {
    /// A notice, in a sentence.
    pub fn notice(self, notice: &Notice) -> String {
        let lang = self.lang;
        match notice {
            Notice::NoProofGame(name) => {
                let name = plain_text(name);
                say!(
                    lang,
                    "no proof game, so {name} is not written",
                    "手順がないので {name} は書き出しません"
                )
            }
            Notice::MoreMistakes(more) => say!(lang, " (and {more} more)", "（ほか{more}件）"),
            Notice::NoPaperBounds => say!(
                lang,
                "Shinoda's paper covers only shogi; add --tight for bounds on this variant",
                "篠田の論文が扱うのは本将棋だけです。--tight を付けてください"
            ),
            Notice::TighterBounds => say!(
                lang,
                "For tighter bounds, add --tight.",
                "--tight を付けると、より狭い範囲を証明します。"
            ),
            Notice::OutputsOfShard(flags) => say!(
                lang,
                "a shard prints its record only; give {flags} to `merge`",
                "分割実行は記録だけを出力します。{flags} は `merge` に指定してください"
            ),
            Notice::NotForEstimates => say!(
                lang,
                "--csv, --jsonl and --svg are for solitaire experiments; an estimate takes --plot",
                "--csv、--jsonl、--svg はソリティアの実験用です。推定には --plot を使います"
            ),
            Notice::NotForExperiments => say!(
                lang,
                "--plot is for estimates; a solitaire experiment takes --svg",
                "--plot は推定用です。ソリティアの実験には --svg を使います"
            ),
            Notice::NotForBounds => say!(
                lang,
                "--plot, --csv, --jsonl and --svg are not for bounds",
                "上下界には --plot、--csv、--jsonl、--svg は使えません"
            ),
            Notice::NotForGames => say!(
                lang,
                "--plot, --csv, --jsonl and --svg are not for counts of games",
                "手順の数え上げには --plot、--csv、--jsonl、--svg は使えません"
            ),
            Notice::NotForCensus => say!(
                lang,
                "--plot, --csv, --jsonl and --svg are not for a census",
                "手数別の数え上げには --plot、--csv、--jsonl、--svg は使えません"
            ),
            Notice::NoGamesOfShard => say!(
                lang,
                "a shard prints its record only; `merge` prints the games",
                "分割実行は記録だけを出力します。手順は `merge` が表示します"
            ),
            Notice::CaptionNeedsSvg => say!(
                lang,
                "--caption is for --to svg",
                "--caption は --to svg と一緒に使います"
            ),
            Notice::NoListOfDeals => {
                let most = Experiment::MAX_LISTED;
                say!(
                    lang,
                    "--csv and --jsonl need a run of at most {most} deals, without --totals-only",
                    "--csv と --jsonl には、--totals-only を付けない {most} 局以下の実験が必要です"
                )
            }
            Notice::NoEmptyRows => say!(
                lang,
                "--svg draws the most empty rows, which --verdicts-only leaves out",
                "--svg は空き列の最大数を描きますが、--verdicts-only ではそれを調べません"
            ),
            Notice::TooLong(name, bytes) => {
                let (name, limit) = (plain_text(name), bytes >> 10);
                say!(
                    lang,
                    "{name} is over the limit of {limit} KiB",
                    "{name} は上限の {limit} KiB を超えています"
                )
            }
            Notice::Desktop => say!(
                lang,
                "Can a position arise in play? Drop its file here and press Enter, or paste it and press Enter twice.\nFor the other commands, run shogi-reach --help in a terminal. Close this window to quit.",
                "局面が初形から実現できるかを調べます。ファイルをここにドロップして Enter を押すか、局面を貼り付けて Enter を二度押してください。\nほかの機能は、ターミナルで shogi-reach --help を実行すると分かります。終わるときはこのウィンドウを閉じます。"
            ),
            Notice::TypeText => {
                let key = END_OF_INPUT;
                say!(
                    lang,
                    "Type or paste the text, then press {key}.",
                    "入力するか貼り付けて、{key} を押してください。"
                )
            }
            Notice::OneStandardInput => say!(
                lang,
                "the position and the moves cannot both come from standard input",
                "局面と手順の両方を標準入力から読むことはできません"
            ),
            Notice::AllFaceUp => say!(
                lang,
                "every card is taken to be face up; write face-down cards as <5D>",
                "すべて表向きの札として扱います。裏向きの札は <5D> のように書きます"
            ),
            Notice::TooManyPredecessors(most) => say!(
                lang,
                "there are more than {most} predecessors, which is the limit for a list; lower the depth, or use iter_retract",
                "逆算の結果がリストの上限 {most} 件を超えます。depth を減らすか、iter_retract を使ってください"
            ),
            Notice::SeveralPositions => say!(
                lang,
                "expected one position, found more; check_many takes several",
                "局面は一つだけ指定します。複数なら check_many を使ってください"
            ),
            Notice::NoSideToMove => say!(
                lang,
                "the position must name the side to move",
                "手番を指定してください"
            ),
        }
    }
}

/// The keys that end what is typed at a terminal.
pub(super) const END_OF_INPUT: &str = if cfg!(windows) {
    "Ctrl-Z, Enter"
} else {
    "Ctrl-D"
};
