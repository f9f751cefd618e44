//! What can go wrong with files, checkpoints, shards and the plans of long runs.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::{Lang, Setting, Voice, plain_text};
use crate::count::{METHOD, TightestError};
use crate::estimate::{MAX_SAMPLES, PlanError};
use crate::runs::{
    Difference, FileError, MAX_RECORD_BYTES, MergeError, RecordError, RunError, VERSION,
};

display_in_english! {
    FileError => file_error,
    RunError => run_error,
    RecordError => record_error,
    MergeError => merge_error,
    Difference => difference,
    PlanError => plan_error,
    TightestError => tightest_error,
}

impl Lang {
    /// What the system said.
    pub(crate) fn os_error(self, error: &io::Error) -> String {
        let japanese = match error.kind() {
            ErrorKind::NotFound => "ファイルかフォルダーがありません",
            ErrorKind::PermissionDenied => "権限がありません",
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "空き容量がありません",
            ErrorKind::ReadOnlyFilesystem => "書き込めないディスクです",
            ErrorKind::IsADirectory => "フォルダーです",
            ErrorKind::NotADirectory => "途中の名前がフォルダーではありません",
            _ => return error.to_string(),
        };
        say!(self, "{error}", "{japanese}")
    }
}

impl Voice {
    /// Why a file cannot be read or written.
    pub fn file_error(self, error: &FileError) -> String {
        let (lang, shown) = (self.lang, |path: &Path| plain_text(&path.to_string_lossy()));
        let unwritable = |path, why: &str| {
            let name = shown(path);
            say!(
                lang,
                "cannot write {name}: {why}",
                "{name} に書き込めません: {why}"
            )
        };
        match error {
            FileError::Read(path, error) => {
                let (name, why) = (shown(path), lang.os_error(error));
                say!(
                    lang,
                    "cannot read {name}: {why}",
                    "{name} を読めません: {why}"
                )
            }
            FileError::Write(path, error) => unwritable(path, &lang.os_error(error)),
            FileError::Folder(path) => {
                unwritable(path, lang.pick("it is a folder", "フォルダーです"))
            }
            FileError::ReadOnly(path) => {
                unwritable(path, lang.pick("it is read-only", "読み取り専用です"))
            }
            FileError::TooLarge(path) => {
                let (name, limit) = (shown(path), MAX_RECORD_BYTES >> 20);
                say!(
                    lang,
                    "{name} is over the limit of {limit} MiB",
                    "{name} は上限の {limit} MiB を超えています"
                )
            }
            FileError::Input(path) => {
                let name = shown(path);
                say!(
                    lang,
                    "{name} is the input, and would be overwritten",
                    "{name} は入力なので、上書きしません"
                )
            }
            FileError::Twice(path) => {
                let name = shown(path);
                say!(
                    lang,
                    "{name} is given for two outputs, and one would be overwritten",
                    "{name} が二つの出力先に指定されています。一方が上書きされてしまいます"
                )
            }
        }
    }

    pub(crate) fn run_error(self, error: &RunError) -> String {
        let lang = self.lang;
        // Names, and the values in a record, are the user's text.
        plain_text(&match error {
            RunError::Cancelled => lang.cancelled(),
            RunError::File(error) => self.file_error(error),
            RunError::Record(name, error) => format!("{name}: {}", self.record_error(error)),
            RunError::OtherRun(name, difference) => {
                let setting = self.difference(difference);
                say!(
                    lang,
                    "{name} is the checkpoint of another run: it differs in {setting}",
                    "{name} は別の実行の途中保存です。{setting}が違います"
                )
            }
            RunError::OtherShard(name, stored, wanted) => say!(
                lang,
                "{name} is the checkpoint of shard {stored}, not of {wanted}",
                "{name} は分割 {wanted} ではなく {stored} の途中保存です"
            ),
            RunError::Mixture(first, other, difference) => {
                lang.mixture(first, other, &self.difference(difference))
            }
            RunError::Merge(error @ MergeError::Unfinished(..)) => {
                let (error, checkpoint) =
                    (self.merge_error(error), self.setting(Setting::Checkpoint));
                say!(
                    lang,
                    "{error}, giving it as {checkpoint}",
                    "{error}（{checkpoint}に指定します）"
                )
            }
            RunError::Merge(error) => self.merge_error(error),
        })
    }

    fn record_error(self, error: &RecordError) -> String {
        let lang = self.lang;
        match error {
            RecordError::Malformed(place) => say!(
                lang,
                "not a checkpoint or shard result, or a damaged one: {place}",
                "途中保存や分割実行の結果ではないか、壊れています: {place}"
            ),
            RecordError::Version(version) => say!(
                lang,
                "format version {version} is not known to this release, which reads up to version {VERSION}",
                "形式の版 {version} は読めません。読めるのは版 {VERSION} までです"
            ),
            RecordError::Checksum => say!(
                lang,
                "damaged: the checksum does not match the contents",
                "壊れています。チェックサムが内容と合いません"
            ),
            RecordError::Kind(found, wanted) => say!(
                lang,
                "holds a run of kind {found:?}, not {wanted:?}",
                "{wanted:?} ではなく {found:?} の実行です"
            ),
            RecordError::UnknownKind(found) => say!(
                lang,
                "holds a run of an unknown kind, {found:?}",
                "{found:?} という種類の実行は知りません"
            ),
        }
    }

    fn merge_error(self, error: &MergeError) -> String {
        let lang = self.lang;
        match error {
            MergeError::Empty => say!(
                lang,
                "there is nothing to merge",
                "まとめる結果がありません"
            ),
            MergeError::Mismatched(first, other, setting) => lang.mixture(first, other, setting),
            MergeError::Duplicate(first, other, shard) => say!(
                lang,
                "{first} and {other} are both shard {shard}",
                "{first} と {other} はどちらも分割 {shard} です"
            ),
            MergeError::Unfinished(name, left) => say!(
                lang,
                "{name} is unfinished, with {left} batches to go; run it again to resume it",
                "{name} は未完了で、残り {left} バッチです。もう一度実行すると続きから再開します"
            ),
            MergeError::Missing(missing, count) => {
                let list = ranges(missing);
                say!(
                    lang,
                    "missing shards (of {count}): {list}",
                    "足りない分割（全{count}個）: {list}"
                )
            }
        }
    }

    fn difference(self, difference: &Difference) -> String {
        let lang = self.lang;
        match difference {
            Difference::Setting(name, values) => {
                let absent = lang.pick("absent", "なし");
                let [ours, theirs] = values
                    .each_ref()
                    .map(|value| value.as_deref().unwrap_or(absent));
                say!(
                    lang,
                    "{name} ({ours} against {theirs})",
                    "{name}（{ours} と {theirs}）"
                )
            }
            Difference::Shards([ours, theirs]) => say!(
                lang,
                "the number of shards ({ours} against {theirs})",
                "分割数（{ours} と {theirs}）"
            ),
            Difference::Unnamed => say!(lang, "their settings", "設定"),
        }
    }

    pub(crate) fn plan_error(self, error: &PlanError) -> String {
        let lang = self.lang;
        match error {
            PlanError::Method => say!(
                lang,
                "the methods are sweep, plain and naive",
                "方式は sweep、plain、naive のどれかです"
            ),
            PlanError::By => say!(
                lang,
                "the positions can be split by in-hand, promoted or check",
                "内訳は in-hand、promoted、check のどれかです"
            ),
            PlanError::Samples => say!(
                lang,
                "a run has from 1 to {MAX_SAMPLES:e} samples; ask for fewer, or for less precision",
                "標本数は 1 から {MAX_SAMPLES:e} までです。標本を減らすか、精度を下げてください"
            ),
            PlanError::Precision => say!(
                lang,
                "the precision is a relative standard error between 0 and 1, such as 1e-4",
                "精度は 1e-4 のように、0 と 1 の間の相対標準誤差で指定します"
            ),
            PlanError::Foreign(setting) => {
                let setting = plain_text(setting);
                say!(
                    lang,
                    "the run was made with {setting}, which does not fit this estimator",
                    "{setting} で行われた実行なので、この推定には使えません"
                )
            }
            PlanError::Sampler(version) => say!(
                lang,
                "this method has no sampler {version}",
                "この方式に sampler {version} はありません"
            ),
            PlanError::TwoSizes => say!(
                lang,
                "give samples or precision, not both",
                "標本数と精度は一方だけ指定します"
            ),
            PlanError::Cancelled => lang.cancelled(),
        }
    }

    pub(crate) fn tightest_error(self, error: &TightestError) -> String {
        let lang = self.lang;
        match error {
            TightestError::Method(method) => say!(
                lang,
                "the counts are of method {method}, and this release knows method {METHOD}",
                "方式 {method} で数えた結果です。この版が扱うのは方式 {METHOD} です"
            ),
            TightestError::Incomplete => say!(
                lang,
                "the record does not hold one count for each batch",
                "結果がバッチごとに一つずつそろっていません"
            ),
            TightestError::Contradictory => say!(
                lang,
                "the counts in the record contradict each other",
                "記録された数が互いに矛盾しています"
            ),
            TightestError::MixedPlans(first, other) => say!(
                lang,
                "batches {first} and {other} were counted with different plans, so they do not add up to a bound; count one of them again",
                "バッチ {first} と {other} は異なる計画で数えられているため、合計しても下界になりません。どちらかを数え直してください"
            ),
            TightestError::Kings([sente, gote]) => say!(
                lang,
                "the kings cannot stand on {sente} and {gote}: both must be on the board, and not touch",
                "玉を {sente} と {gote} には置けません。どちらも盤上にあり、互いに離れている必要があります"
            ),
            TightestError::NotAskedFor => {
                let [shard, checkpoint, tightest] =
                    [Setting::Shard, Setting::Checkpoint, Setting::Tightest]
                        .map(|setting| self.setting(setting));
                let text = say!(
                    lang,
                    "{shard} and {checkpoint} need {tightest}",
                    "{shard}と{checkpoint}には{tightest}が必要です"
                );
                text.trim_start().to_owned()
            }
        }
    }
}

impl Lang {
    pub(super) fn cancelled(self) -> String {
        say!(self, "cancelled", "中止しました")
    }

    fn mixture(self, first: &str, other: &str, setting: &str) -> String {
        say!(
            self,
            "{first} and {other} belong to different runs: they differ in {setting}",
            "{first} と {other} は別々の実行です。{setting}が違います"
        )
    }
}

/// Rising numbers as "1, 4-7".
fn ranges(numbers: &[u32]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}
