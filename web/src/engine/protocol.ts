// Generated from the Rust types by `npm run protocol`. Do not edit.

/** Why a position has its verdict, as data. The `code` is stable. */
export type Cause = { code: string, [detail: string]: unknown };

/**
 * Whether a position can arise in play, with the evidence. It displays as text for people.
 */
export type Answer = { 
/**
 * The position judged: the one asked about, or one of its completions. `None` if invalid.
 */
sfen: string | null, 
/**
 * The verdict.
 */
verdict: Status, 
/**
 * Why, in a sentence.
 */
reason: string, 
/**
 * The same as data.
 */
cause: Cause, 
/**
 * A game that leads to it, if one was asked for.
 */
proof: Array<Move> | null, 
/**
 * Whether it has a legal last move, unless that depends on the completion.
 */
has_predecessor: boolean | null, 
/**
 * The positions that the search for the verdict expanded.
 */
nodes: number, 
/**
 * Where the position, or the mistake, is in the input.
 */
line: number, 
/**
 * The column of a mistake.
 */
column?: number, 
/**
 * The name that the source was given.
 */
file?: string, 
/**
 * Which position of a record this is, in words.
 */
used?: string, 
/**
 * The form of that record.
 */
format?: Format, 
/**
 * How many of its moves lead here.
 */
ply?: number, 
/**
 * How many it has.
 */
plies?: number, 
/**
 * Its title.
 */
title?: string, 
/**
 * Why its last move is illegal.
 */
foul?: string, 
/**
 * The game that it was judged in, unless that is standard shogi.
 */
variant?: VariantName, 
/**
 * The start that was used, if it is a handicap.
 */
handicap?: Handicap, 
/**
 * What to try next.
 */
hint?: string, 
/**
 * Whether the game is proven to be a shortest one.
 */
shortest?: boolean, 
/**
 * With a game: it is proven that none has fewer plies than this.
 */
least_plies?: number, 
/**
 * The game as the text of a file, if a format other than USI was asked for.
 */
record?: string, 
/**
 * The static faults.
 */
faults?: Array<Flaw>, 
/**
 * Why it is unreachable.
 */
refutation?: Tree, 
/**
 * What came of completing the diagram.
 */
completion?: Completions, 
/**
 * The verdict for each side to move, if the diagram names none.
 */
sides?: Sides, };

/**
 * A last move, and what is wrong before it.
 */
export type Branch = { 
/**
 * The position before it.
 */
sfen: string, 
/**
 * The move with its origin, such as ▲７六歩(77).
 */
japanese: JapaneseMove, 
/**
 * The move as it was played.
 */
move: Move, 
/**
 * The piece that it captured, as that stood on the board.
 */
captured: Piece | null, 
/**
 * Why this position is unreachable.
 */
reason: string, 
/**
 * The same as data.
 */
cause: Cause, 
/**
 * The pieces that the reason is about.
 */
squares: Array<Square>, 
/**
 * Its legal last moves.
 */
branches: Array<Branch>, 
/**
 * How many more there are.
 */
omitted: number, };

export type Case = { text: string, options: Partial<Options>, settings: Partial<DeduceOptions>, 
/**
 * A problem of more plies is only read.
 */
longest: number | null, };

export type Catalog = { starts: Array<Start>, 
/**
 * The letters of the kinds that promote.
 */
promoting: string, 
/**
 * The usual budget of a check.
 */
max_nodes: number, 
/**
 * The longest game that can be solved for.
 */
max_plies: number, };

/**
 * A clue, and what it was taken to mean.
 */
export type ClueReading = { 
/**
 * As it is typed.
 */
text: string, 
/**
 * As a sentence.
 */
meaning: string, 
/**
 * How many games fit the other clues, if that was asked and they were all counted.
 */
games_without?: string, 
/**
 * How many were found, if that count was stopped.
 */
at_least_without?: string, 
/**
 * Whether the games are known to be the same without it.
 */
needless?: boolean, };

/**
 * One of the two sides.
 */
export type Color = "sente" | "gote";

/**
 * The other games of a problem, by how they differ from one. Each is of exactly one kind.
 */
export type Comparison = { 
/**
 * The game that they are compared with.
 */
game: Array<Move>, 
/**
 * Each side makes the same moves, in another order (手順前後).
 */
order: Cooks, 
/**
 * Every ply has the same squares, and some differ in promoting (成・不成).
 */
promotion: Cooks, 
/**
 * Each side's moves have the same squares, and differ in both those ways.
 */
order_and_promotion: Cooks, 
/**
 * Some move has other squares: a piece takes another route, or another piece moves.
 */
route: Cooks, };

/**
 * What came of trying every completion of a diagram.
 */
export type Completions = { 
/**
 * The SFEN as it was given.
 */
diagram: string, 
/**
 * The side that got the spare pieces.
 */
defender: Color, 
/**
 * How many were free of static faults.
 */
tried: number, 
/**
 * How many of those are reachable.
 */
reachable: number, 
/**
 * How many are unknown.
 */
unknown: number, 
/**
 * The squares on which sente's missing king gives a reachable position.
 */
sente_king: Array<Square>, 
/**
 * Likewise for gote's.
 */
gote_king: Array<Square>, };

/**
 * A two-sided confidence level, at least 0.5 and below 1.
 */
export type Confidence = number;

/**
 * The games that differ from another in one way.
 */
export type Cooks = { 
/**
 * How many there are, if they could all be counted.
 */
games: string | null, 
/**
 * One of them, if any is known.
 */
example: Array<Move> | null, };

/**
 * What is asked about some clues. Start from the default and set fields.
 */
export type DeduceOptions = { 
/**
 * How many games to list, up to 10,000.
 */
listed: number, 
/**
 * The most bytes to use: 2 GiB by default, and 32 MiB at least.
 */
memory: number, 
/**
 * How many nodes each count may use before it gives up.
 */
max_nodes: number | null, 
/**
 * Stop each count once this many games are known. Two decide whether it is cooked.
 */
stop_after: number | null, 
/**
 * Whether to count the games without each clue too.
 */
without_each: boolean, 
/**
 * The intended game, in any form that is read. If there are others, clues are proposed that leave only it.
 */
intended: string | null, };

export type Deduction = { solutions: Solutions, clues: Translated<Array<ClueReading>>, 
/**
 * By clue: how many games there are without it, in words.
 */
worths: Translated<Array<string | null>>, advice: Translated<string | null>, proposals: Translated<Array<ClueReading> | null>, };

export type Difference = { name: Translated<string>, 
/**
 * A game in USI.
 */
example: string | null, };

/**
 * How hard to look for a short game. Each is a number of nodes, so results repeat.
 */
export type Effort = "quick" | "normal" | "deep";

/**
 * An estimate of L: the reachable positions with sente to move, mirror images told apart.
 */
export type Estimate = { 
/**
 * L. Positions that the checker left unknown are not counted in it.
 */
estimate: number, 
/**
 * Its standard error.
 */
std_error: number, 
/**
 * The confidence interval. Unknown positions count as unreachable at its lower end and as
 * reachable at its upper end.
 */
interval: Interval, 
/**
 * The level of the interval.
 */
confidence: Confidence, 
/**
 * The number of samples, whose nature depends on the method.
 */
samples: number, 
/**
 * The number of candidates that were searched in full.
 */
searched: number, 
/**
 * How many of those were unreachable.
 */
dead_ends: number, 
/**
 * How many of those ran out of budget.
 */
unknown: number, 
/**
 * L with mirror images counted once. It is L/2: too few positions are their own mirror
 * image to show.
 */
up_to_mirror: number, 
/**
 * The seed.
 */
seed: number, 
/**
 * The method.
 */
method: Method, 
/**
 * The name of the variant.
 */
variant: string, 
/**
 * Where the placements of A-B go.
 */
shares: Shares, };

/**
 * The problem after one more move. The fields are the keys of `solve --extend --json`.
 */
export type Extension = { 
/**
 * The move.
 */
move: Move, 
/**
 * The diagram after it.
 */
sfen: string, 
/**
 * The new length.
 */
plies: number, 
/**
 * Sound, or unknown where the search was stopped.
 */
verdict: Soundness, 
/**
 * The games that were found: one, if it is sound.
 */
solutions: Array<Array<Move>>, };

export type Figures = { variant: VariantName, sources: Array<Source>, published: Published | null, };

/**
 * A static fault.
 */
export type Flaw = { 
/**
 * See [`Fault::code`](crate::shogi::Fault::code).
 */
code: string, 
/**
 * The fault in a sentence.
 */
reason: string, 
/**
 * The pieces at fault.
 */
squares: Array<Square>, };

/**
 * A way of writing a position or a game.
 */
export type Format = "USI" | "BOD" | "KIF" | "KI2" | "CSA" | "JKF" | "PSN" | "Structa";

export type Game = { 
/**
 * The start, and the position after each move.
 */
steps: Array<Step>, usi: string, 
/**
 * The bytes of a `.kif` file.
 */
kif: Array<number>, csa: string, };

/**
 * A form in which a game is written.
 */
export type GameFormat = "usi" | "kif" | "ki2" | "csa";

/**
 * A start at which gote lacks some pieces and moves first.
 *
 * ```
 * use shogi_reach::shogi::{Handicap, Kind};
 * let handicap: Handicap = "角落ち".parse()?;
 * assert_eq!(handicap.name(), "bishop");
 * assert_eq!(handicap.setup().count(Kind::Bishop), 1);
 * # Ok::<(), shogi_reach::shogi::UnknownHandicap>(())
 * ```
 */
export type Handicap = string;

/**
 * A closed interval. In JSON it is `[low, high]`.
 */
export type Interval = [low: number, high: number];

/**
 * A position, or the mistake in its place.
 */
export type Item = { position: Position | null, mistake: Translated<string> | null, line: number, title: string | null, used: Translated<string> | null, foul: Translated<string> | null, 
/**
 * Whether its record has a start of its own or frozen squares, which `position` lacks.
 */
has_terms: boolean, };

/**
 * A move in Japanese notation, such as ▲７六歩, △同銀左不成 or ▲５五角打. It says no more than is
 * needed in its position, so it takes the position to turn it into a [`Move`].
 *
 * ```
 * use shogi_reach::{notation::JapaneseMove, shogi::VariantName};
 *
 * let rules = VariantName::Shogi.rules();
 * let written: JapaneseMove = "▲58金右".parse()?;
 * let played = written.to_move(&rules, rules.start(), None)?;
 * assert_eq!(played.to_string(), "4i5h");
 * assert_eq!(JapaneseMove::new(&rules, rules.start(), played, None)?.to_string(), "▲５八金右");
 * # Ok::<(), Box<dyn std::error::Error>>(())
 * ```
 */
export type JapaneseMove = string;

export type Judged = { 
/**
 * The text of the question.
 */
asked: string, 
/**
 * As `check --json` writes it.
 */
answer: Answer, 
/**
 * Its verdict for people.
 */
name: string, 
/**
 * Its refutation, each position before those behind it.
 */
steps: Array<Retracted>, 
/**
 * The verdict for each side to move, if the diagram names none.
 */
sides: Array<Side>, };

/**
 * A language that answers are given in.
 */
export type Lang = "en" | "ja";

export type LastMoves = { 
/**
 * Those with a reachable position before them come first.
 */
moves: Array<MoveGroup>, 
/**
 * One for each side that can be to move, and none if the diagram is faulty or incomplete.
 */
summaries: Array<string>, 
/**
 * How many more there are if the attacker need not give check.
 */
filtered: number, };

/**
 * What the engine sends, for a request that reports `P` and ends in `R`.
 */
export type Message<P, R> = { "nodes": number } | { "progress": P } | { "done": R } | { "failed": Translated<string> } | { "crashed": string };

/**
 * How samples are drawn and judged.
 */
export type Method = "sweep" | "plain" | "naive";

/**
 * A move. It is written and read in USI notation, such as `7g7f`, `8h2b+` or `P*5e`.
 *
 * ```
 * let played: shogi_reach::shogi::Move = "8h2b+".parse()?;
 * assert_eq!(played.to().to_string(), "2b");
 * # Ok::<(), shogi_reach::shogi::InvalidMove>(())
 * ```
 */
export type Move = string;

/**
 * A move, whatever it captured.
 */
export type MoveGroup = { move: Move, label: string, 
/**
 * In the same order.
 */
ways: Array<Way>, };

export type NextMove = { 
/**
 * As `solve --extend --json` writes it.
 */
extension: Extension, name: Translated<string>, };

export type NextMoves = { moves: Array<NextMove>, 
/**
 * The outcome, once every move is tried.
 */
summary: Translated<string> | null, };

/**
 * The game, the start, the budget and what is wanted. Start from the default and set fields.
 */
export type Options = { 
/**
 * The game. While it is the default, a record that names another is judged in that one.
 */
variant: VariantName, 
/**
 * Whether `variant` holds for every record even if it is the default.
 */
only_variant: boolean, 
/**
 * The handicap start to judge from, in place of the even one or the one that a record names.
 */
handicap: Handicap | null, 
/**
 * Any other start, as text in any form that is read.
 */
start: string | null, 
/**
 * Which positions of a record are meant. By default a game's last, and a problem's first.
 */
ply: Ply | null, 
/**
 * How many positions one check may expand before it answers "unknown".
 */
max_nodes: number, 
/**
 * Whether a reachable position gets a game.
 */
proof: boolean, 
/**
 * How hard to look for a short one.
 */
effort: Effort, 
/**
 * Whether a game is also given as the text of a file.
 */
format: GameFormat | null, 
/**
 * Whether a diagram that lacks a king or spare pieces is completed.
 */
complete: boolean, 
/**
 * Where the one missing king of a diagram stands. The diagram is then completed in that way
 * alone, so the answer has that position's own tree.
 */
king: Square | null, 
/**
 * In retracting, keep only histories in which this side checks on every move.
 */
attacker: Color | null, 
/**
 * The language of reasons.
 */
lang: Lang, };

/**
 * A piece on the board. It displays as in SFEN.
 *
 * ```
 * use shogi_reach::shogi::{Color, Kind, Piece};
 * let tokin = Piece::new(Color::Gote, Kind::Pawn).promoted().unwrap();
 * assert_eq!((tokin.to_string().as_str(), tokin.name()), ("+p", "tokin"));
 * assert_eq!(Piece::new(Color::Gote, Kind::Gold).promoted(), None);
 * ```
 */
export type Piece = string;

/**
 * Which positions of a record are meant. It is written as a number, `last` or `all`.
 */
export type Ply = `${number}` | "last" | "all";

/**
 * A problem, and a game in USI that may lead to its diagram.
 */
export type Posed = { question: Question, problem: Partial<Problem>, known: string | null, };

/**
 * A diagram, with all that its source says about how to judge it.
 */
export type Position = { 
/**
 * It has sente to move if `turn` is not stated.
 */
sfen: string, turn: Turn, variant: VariantName, handicap: Handicap | null, 
/**
 * Whether a missing king and the spare pieces are supplied.
 */
complete: boolean, 
/**
 * The one square on which the missing king is tried.
 */
king: Square | null, 
/**
 * The moves of its record that lead to it, in USI.
 */
record: string | null, };

/**
 * A position from which some moves lead to the one asked about. It displays as a line of text.
 */
export type Predecessor = { 
/**
 * The position before it. If a king was added, it stands where the verdict holds.
 */
sfen: string, 
/**
 * Whether that position is reachable.
 */
verdict: Status, 
/**
 * How many moves there are.
 */
depth: number, 
/**
 * The moves, in the order of play.
 */
moves: Array<Move>, 
/**
 * If sente's king is missing, its squares in the diagram that make this reachable.
 */
sente_king?: Array<Square>, 
/**
 * Likewise for gote's.
 */
gote_king?: Array<Square>, 
/**
 * Where the position asked about is in the input.
 */
line: number, 
/**
 * The game, unless it is standard shogi.
 */
variant?: VariantName, 
/**
 * The name that the source was given.
 */
file?: string, 
/**
 * The move with its origin, such as ▲７六歩(77).
 */
japanese: JapaneseMove, 
/**
 * The move as it was played.
 */
move: Move, 
/**
 * The piece that it captured, as that stood on the board.
 */
captured: Piece | null, };

/**
 * What is asked about a diagram. Start from the default and set fields.
 */
export type Problem = { 
/**
 * The length of the games, up to [`MAX_PLIES`]. By default the diagram's move number tells.
 */
plies: number | null, 
/**
 * Whether to take the least length that has a game. `plies` is then the most that is tried.
 */
shortest: boolean, 
/**
 * Squares whose pieces are assumed never to have moved.
 */
freeze: Array<Square>, 
/**
 * How many games to list, up to 10,000.
 */
listed: number, 
/**
 * The most bytes to use, 32 MiB or more. Too few cost time, and never correctness.
 */
memory: number, 
/**
 * How many nodes to use before giving up.
 */
max_nodes: number | null, 
/**
 * Stop once this many games are known. Two decide whether it is cooked.
 */
stop_after: number | null, 
/**
 * A game to the diagram, to start looking from and to compare the others with. By default the
 * input's own moves. It is ignored unless it leads there.
 */
game: Array<Move> | null, };

/**
 * A game to a position.
 */
export type Proof = { usi: string, plies: number, 
/**
 * It is proven that no game has fewer.
 */
least_plies: number, };

/**
 * An estimate by Ishii and Tanaka.
 */
export type Published = { 
/**
 * The paper's number on arXiv.
 */
arxiv: string, 
/**
 * The 95% interval, doubled to count mirror images apart as L does.
 */
interval: Interval, 
/**
 * The estimate up to mirror and its standard error, if the paper gives those.
 */
with_error: [number, number] | null, };

/**
 * A position as text, and how to judge it.
 */
export type Question = { text: string, options: Partial<Options>, };

export type Reading = { items: Array<Item>, 
/**
 * The item that `check` would judge first.
 */
current: number, 
/**
 * Whether the items are the plies of one record.
 */
is_record: boolean, 
/**
 * Whether the text has more than these.
 */
is_cut: boolean, };

/**
 * What the engine can be asked.
 */
export type Request = { "op": "catalog" } | { "op": "read", variant: VariantName, handicap: Handicap | null, most: number, } | { "op": "check", options: Partial<Options>, } | { "op": "retract", question: Question, depth: number, most: number, } | { "op": "solve" } & Posed | { "op": "extend" } & Posed | { "op": "deduce" } & Case | { "op": "decode" } | { "op": "figure", question: Question, plies: number | null, } | { "op": "judge" } & Question | { "op": "last_moves" } & Question | { "op": "prove", question: Question, known: string | null, } | { "op": "replay", usi: string, variant: VariantName, lang: Lang, comment: string, } | { "op": "bounds", variant: VariantName, lang: Lang, } | { "op": "estimate", variant: VariantName, samples: number, seed: number, };

/**
 * A position in a refutation.
 */
export type Retracted = { sfen: string, depth: number, 
/**
 * The move that was taken back to get here.
 */
move: Move | null, label: string, reason: string, squares: Array<Square>, omitted: number, };

/**
 * Shares of A-B, each placement under its first fault. They add up to 1.
 */
export type Shares = { 
/**
 * A piece has no move left.
 */
C: number, 
/**
 * Two pawns on a file.
 */
D: number, 
/**
 * Adjacent kings.
 */
E: number, 
/**
 * The side not to move is in check.
 */
F: number, 
/**
 * The side to move is in a check that no last move gives.
 */
G: number, 
/**
 * Unreachable for any other reason.
 */
H: number, 
/**
 * Out of budget.
 */
unknown: number, 
/**
 * Reachable.
 */
reachable: number, };

export type Side = { color: Color, verdict: Status, name: string, reason: string, };

/**
 * The verdict with one side to move.
 */
export type SideVerdict = { 
/**
 * The verdict.
 */
verdict: Status, 
/**
 * Why, in a sentence.
 */
reason: string, 
/**
 * The same as data.
 */
cause: Cause, };

/**
 * Whose move can it be?
 */
export type Sides = { 
/**
 * With sente to move.
 */
sente: SideVerdict, 
/**
 * With gote to move.
 */
gote: SideVerdict, };

export type Solutions = { 
/**
 * As `solve --json` writes it.
 */
solved: Solved, 
/**
 * Its verdict for people.
 */
name: Translated<string>, reason: Translated<string>, 
/**
 * The listed games in USI, each with its start.
 */
games: Array<string>, 
/**
 * The bytes of a `.kif` file that has them all, if they were asked for in that format.
 */
kif: Array<number> | null, 
/**
 * What the other games are compared with, and the ways in which they differ.
 */
compared_with: Translated<string | null>, differences: Array<Difference>, };

/**
 * The games of one length to a diagram, with repetition rules ignored. The fields are the keys of
 * `solve --json`, and it displays as text for people.
 */
export type Solved = { 
/**
 * The diagram, with the side to move that was used. For clues, the end of game 1 or else the start.
 */
sfen: string, 
/**
 * The length. `None` if the least was asked for, and no game was found.
 */
plies: number | null, 
/**
 * How many games there are, if they were all counted.
 */
games: string | null, 
/**
 * Whether the search ran to its end.
 */
complete: boolean, 
/**
 * A few of the games.
 */
solutions: Array<Array<Move>>, 
/**
 * Whether it was cancelled while it listed them. It is then not complete, but `games` is exact.
 */
list_cut?: boolean, 
/**
 * The verdict.
 */
verdict: Soundness, 
/**
 * The result in a sentence, with what it assumes.
 */
reason: string, 
/**
 * How many games were found before the search stopped, if it did.
 */
at_least?: string, 
/**
 * The first ply, from 1, at which two games differ, if the search is complete.
 */
parting?: number, 
/**
 * For a cook: how the other games differ from the given one, or else from the first listed.
 */
comparison?: Comparison, 
/**
 * If the least length was asked for: it is proven that no game has fewer plies than this.
 */
least_plies?: number, 
/**
 * Why no game of any length leads to the diagram, if that was seen.
 */
cause?: Cause, 
/**
 * The squares whose pieces were assumed never to have moved.
 */
frozen?: Array<Square>, 
/**
 * The game, unless it is standard shogi.
 */
variant?: VariantName, 
/**
 * The start that was used, if it is a handicap.
 */
handicap?: Handicap, 
/**
 * The listed games as the texts of files, if a format other than USI was asked for.
 */
records?: Array<string>, 
/**
 * The positions expanded and the scenarios weighed. With several threads it varies a little.
 */
nodes: number, 
/**
 * Where the diagram is in the input.
 */
line: number, 
/**
 * The name that the source was given.
 */
file?: string, };

/**
 * What a composer wants to know of a problem.
 */
export type Soundness = "sound" | "cooked" | "unsolvable" | "unknown";

/**
 * One line in a comparison of bounds.
 */
export type Source = { 
/**
 * Whose they are, and whether they are cited or computed.
 */
name: string, 
/**
 * The lower bound, rounded down to four digits.
 */
lower: number, 
/**
 * The upper bound, rounded up.
 */
upper: number, 
/**
 * Whether they are quoted from a paper, and not computed here.
 */
cited: boolean, 
/**
 * The upper bound over the lower one, before either is rounded.
 */
ratio: number, };

/**
 * A square of the 9x9 grid. Smaller boards use the corner at 1a.
 *
 * Files and ranks count from 0: file 0 is written `1` and is on sente's right; rank 0 is
 * written `a` and is gote's back rank.
 *
 * ```
 * let square = shogi_reach::shogi::Square::new(6, 5).unwrap();
 * assert_eq!(square.to_string(), "7f");
 * assert_eq!("7f".parse(), Ok(square));
 * ```
 */
export type Square = string;

export type Start = { variant: VariantName, handicap: Handicap | null, name: Translated<string>, sfen: string, };

/**
 * A verdict. Each outranks those before it in deciding an exit code.
 */
export type Status = "reachable" | "unreachable" | "unknown" | "incomplete" | "invalid";

export type Step = { sfen: string, move: Move | null, label: string, };

/**
 * Text that the page keeps, and so needs in whichever language it is switched to.
 */
export type Translated<T> = { en: T, ja: T, };

/**
 * A [`Refutation`] in the language asked for.
 */
export type Tree = { 
/**
 * Why this position is unreachable.
 */
reason: string, 
/**
 * The same as data.
 */
cause: Cause, 
/**
 * The pieces that the reason is about.
 */
squares: Array<Square>, 
/**
 * Its legal last moves.
 */
branches: Array<Branch>, 
/**
 * How many more there are.
 */
omitted: number, };

/**
 * How a record's side to move is known.
 */
export type Turn = "stated" | "customary" | "open";

/**
 * One of the built-in [`Variant`]s, chosen at run time.
 *
 * ```
 * use shogi_reach::shogi::VariantName;
 * let variant: VariantName = "judkins".parse().unwrap();
 * assert_eq!(variant.rules().start().files(), 6);
 * ```
 */
export type VariantName = "shogi" | "minishogi" | "gorogoro" | "judkins";

/**
 * A last move with one capture, or with none.
 */
export type Way = { label: Translated<string>, capture: string, 
/**
 * The position before it.
 */
sfen: string, 
/**
 * The verdict on that position, and the same for people.
 */
verdict: Status, name: string, };
