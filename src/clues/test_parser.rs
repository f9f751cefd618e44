//! Reading the tests of a move or of a piece.

use super::parser::{Parser, Result};
use super::tokens::{Token, Word};
use super::{
    Amount, Attribute, Flag, Look, Moment, Position, REFERENCES, Relation, Test, Value, diagram,
    numbered_square,
};
use crate::notation::text::is_space;
use crate::notation::{ClueLimit, Expected, Fragment, Mistake};

const BRACKETS: [char; 2] = ['(', ')'];

fn joined(mut tests: Vec<Test>, join: fn(Vec<Test>) -> Test) -> Test {
    if tests.len() == 1 {
        tests.remove(0)
    } else {
        join(tests)
    }
}

fn is_of_piece(attribute: Attribute) -> bool {
    use Attribute::*;
    matches!(attribute, File | Rank | To | Kind | Piece)
}

impl Parser<'_> {
    /// Tests side by side, and alternatives of those.
    pub fn test(&mut self, of_piece: bool) -> Result<Test> {
        let (mut alternatives, mut word) = (vec![self.conjunction(of_piece)?], None);
        while let Token::Word(or @ (Word::Bar | Word::Or)) = self.ahead(0) {
            word = word.or((or == Word::Or).then_some(self.at));
            self.at += 1;
            alternatives.push(self.conjunction(of_piece)?);
        }
        if let Some(word) = word.filter(|_| alternatives.iter().any(|tests| tests.len() > 1)) {
            self.at = word;
            return self.expected(Expected::Brackets);
        }
        let alternatives = alternatives
            .into_iter()
            .map(|tests| joined(tests, Test::All));
        Ok(joined(alternatives.collect(), Test::Any))
    }

    pub fn begins_test(&self) -> bool {
        use Word::*;
        match self.ahead(0) {
            Token::Attribute(_) => matches!(self.ahead(1), Token::Relation(_) | Token::Sign('.')),
            Token::Word(word) => {
                matches!(word, Last | Not | Any | Attacks | Board | Held | Diagram)
            }
            Token::Sign(sign) => matches!(sign, '(' | '#'),
            Token::Is(..)
            | Token::Kind(_)
            | Token::Written(_)
            | Token::Quoted(..)
            | Token::Side(_)
            | Token::Flag(_) => true,
            _ => false,
        }
    }

    fn conjunction(&mut self, of_piece: bool) -> Result<Vec<Test>> {
        let (mut tests, mut is_possessed) = (Vec::new(), false);
        loop {
            // 駒 alone is any piece, unless it is what is counted, as in 駒は2種類.
            let is_noun = of_piece
                && self.ahead(0) == Token::Attribute(Attribute::Piece)
                && !self.begins_test();
            if is_noun {
                self.at += usize::from(!matches!(self.ahead(2), Token::Sorts(_)));
                return Ok(tests);
            }
            // In 後手の角を取る the side is the bishop's, and here it would be the move's.
            if is_possessed && self.ahead(1) == Token::Word(Word::Taken) {
                return self.expected(Expected::Brackets);
            }
            let mut test = self.atom(of_piece)?;
            if self.ahead(0) == Token::Word(Word::NotAfter) {
                if !tests.iter().all(|test| matches!(test, Test::Side(_))) {
                    return self.expected(Expected::Brackets);
                }
                (self.at, test) = (self.at + 1, Test::Not(test.into()));
            }
            tests.extend((test != Test::ANY).then_some(test));
            let end = self.at;
            while self.take_word(Word::And) {}
            is_possessed = self.take_word(Word::Possessive);
            if !(self.begins_test()
                || of_piece && self.ahead(0) == Token::Attribute(Attribute::Piece))
            {
                // A joining word needs something to join, unless an amount follows.
                if self.at > end
                    && !matches!(
                        self.ahead(0),
                        Token::Attribute(_) | Token::Times(_) | Token::Pieces(_)
                    )
                {
                    return self.expected(if of_piece {
                        Expected::PieceTest
                    } else {
                        Expected::MoveTest
                    });
                }
                return Ok(tests);
            }
        }
    }

    fn atom(&mut self, of_piece: bool) -> Result<Test> {
        let mut is_negated = false;
        while self.take_word(Word::Not) {
            is_negated ^= true;
        }
        let test = self.positive(of_piece)?;
        Ok(if is_negated {
            Test::Not(test.into())
        } else {
            test
        })
    }

    fn positive(&mut self, of_piece: bool) -> Result<Test> {
        let (test, length) = match [0, 1].map(|more| self.ahead(more)) {
            [Token::Sign('('), _] => (self.between(BRACKETS, |parser| parser.test(of_piece))?, 0),
            [Token::Word(Word::Any), _] => (Test::ANY, 1),
            [Token::Side(color), _] => (Test::Side(color), 1),
            [Token::Flag(flag @ (Flag::Major | Flag::Promoted)), _] => (Test::Flag(flag), 1),
            [Token::Kind(kind), Token::Word(Word::Threatened)] if !of_piece => (
                Test::Look(
                    Look::Attacked { is_direct: false },
                    Test::is(Attribute::Kind, kind).into(),
                ),
                2,
            ),
            [Token::Kind(kind), Token::Word(Word::Taken)] if !of_piece => {
                (Test::is(Attribute::Takes, kind), 2)
            }
            [Token::Kind(kind), _] => (Test::is(Attribute::Kind, kind), 1),
            [Token::Is(attribute, low, high), _] if !of_piece || is_of_piece(attribute) => {
                (self.numbered(attribute, low, high)?, 1)
            }
            [
                Token::Attribute(end @ (Attribute::To | Attribute::From)),
                Token::Sign('.'),
            ] if !of_piece => (self.near(end == Attribute::To)?, 0),
            [Token::Attribute(attribute), _] if !of_piece || is_of_piece(attribute) => {
                (self.comparison(attribute)?, 0)
            }
            _ if of_piece => return self.expected(Expected::PieceTest),
            [Token::Flag(flag), _] => (Test::Flag(flag), 1),
            [Token::Word(Word::Last), _] => (Test::is(Attribute::Ply, self.plies), 1),
            [Token::Sign('#'), next] => {
                self.at += 1;
                let Token::Range(low, high) = next else {
                    return self.expected(Expected::Plies);
                };
                (self.numbered(Attribute::Ply, low, high)?, 1)
            }
            [Token::Written(fragment), _] => (Test::Written(fragment), 1),
            [Token::Quoted(place, length), _] => {
                let mut rest = self.text[place..][..length].trim_matches(is_space);
                let fragment = Fragment::eat(&mut rest).filter(|_| rest.is_empty());
                (
                    Test::Written(
                        fragment.ok_or_else(|| self.expected_at(rest, Expected::Notation))?,
                    ),
                    1,
                )
            }
            [Token::Word(Word::Attacks), _] => (self.look(Look::Attacked { is_direct: false })?, 0),
            [Token::Word(word @ (Word::Board | Word::Held)), _] => {
                self.at += 1;
                (self.between(BRACKETS, |parser| parser.pieces(word))?, 0)
            }
            [Token::Word(Word::Diagram), _] => {
                self.at += 1;
                (self.diagram()?, 0)
            }
            _ => return self.expected(Expected::MoveTest),
        };
        self.at += length;
        Ok(test)
    }

    /// That `attribute` is in a range, which is the next token.
    fn numbered(&self, attribute: Attribute, low: u32, high: u32) -> Result<Test> {
        if low > high || high > 99 {
            return self.expected(Expected::Number);
        }
        let (low, high) = (low as u8, high as u8);
        let has_start = |square| Position::start().piece_at(square).is_some();
        match attribute {
            Attribute::Ply if low == 0 || high > self.plies => Err(self.error(
                self.at,
                Mistake::NoSuchPly {
                    plies: self.plies.into(),
                },
            )),
            Attribute::File | Attribute::Rank if low == 0 || high > 9 => {
                self.expected(Expected::FileOrRank)
            }
            Attribute::Piece if !(low..=high).filter_map(numbered_square).any(has_start) => {
                self.expected(Expected::FirstSquare)
            }
            Attribute::To | Attribute::From
                if (low..=high).all(|number| numbered_square(number).is_none()) =>
            {
                self.expected(Expected::Square)
            }
            _ => Ok(Test::Compare(
                attribute,
                Relation::Equal,
                Value::Range(low, high),
            )),
        }
    }

    fn comparison(&mut self, attribute: Attribute) -> Result<Test> {
        self.at += 1;
        let relation = match [0, 1].map(|more| self.ahead(more)) {
            [Token::Relation(relation), Token::Range(low, high)]
                if low == high || relation == Relation::Equal =>
            {
                relation
            }
            [Token::Relation(relation), next] if !matches!(next, Token::Range(..)) => relation,
            _ => return self.expected(Expected::Comparison),
        };
        self.at += 1;
        let value = match self.ahead(0) {
            Token::Attribute(other) if other.is_kind() == attribute.is_kind() => {
                self.reference(other)?
            }
            Token::Attribute(_) => return self.expected(Expected::Attribute),
            Token::Kind(kind) if attribute.is_kind() => {
                self.at += 1;
                Value::Range(kind, kind)
            }
            _ if attribute.is_kind() => return self.expected(Expected::Piece),
            Token::Range(low, high) if relation == Relation::Equal => {
                return self
                    .numbered(attribute, low, high)
                    .inspect(|_| self.at += 1);
            }
            _ => self.range().map(|(low, high)| Value::Range(low, high))?,
        };
        Ok(Test::Compare(attribute, relation, value))
    }

    /// As in `file@1+1`.
    fn reference(&mut self, attribute: Attribute) -> Result<Value> {
        self.at += 1;
        // In `@1-1` the two numbers come as one range.
        let (mut moment, mut shift) = (None, 0);
        if self.take(Token::Sign('@')) {
            let is_back = self.take(Token::Sign('-'));
            moment = Some(match self.ahead(0) {
                Token::Range(count @ 1..=99, less @ ..=99) => {
                    let (count, text) = (count as u8, self.token_text());
                    shift = if text.contains(['-', '~']) {
                        -(less as i8)
                    } else {
                        0
                    };
                    if count > self.plies {
                        return Err(self.error(
                            self.at,
                            Mistake::NoSuchPly {
                                plies: self.plies.into(),
                            },
                        ));
                    } else if self.ply.is_some_and(|ply| count >= ply) {
                        return Err(self.error(self.at, Mistake::LaterPly));
                    }
                    self.at += 1;
                    if is_back {
                        Moment::Ago(count)
                    } else {
                        Moment::Nth(1, Test::is(Attribute::Ply, count))
                    }
                }
                Token::Sign('^') if !is_back => {
                    self.at += 1;
                    Moment::Opening
                }
                Token::Sign('(') if !is_back => self.between(BRACKETS, Self::nth_move)?,
                _ => return self.expected(Expected::Moment),
            });
        }
        if let Token::Sign(sign @ ('+' | '-')) = self.ahead(0) {
            self.at += 1;
            let (count, most) = self.range()?;
            if count != most || shift != 0 {
                self.at -= 1;
                return self.expected(Expected::Number);
            }
            shift = count as i8 * if sign == '+' { 1 } else { -1 };
        }
        let Some(reference) = moment.map(|moment| (attribute, moment)) else {
            return Ok(Value::Own(attribute, shift));
        };
        let index = self.references.iter().position(|known| *known == reference);
        if index.is_none() && self.references.len() == REFERENCES {
            return self.past(ClueLimit::References, REFERENCES);
        }
        self.references.extend(index.is_none().then_some(reference));
        Ok(Value::Recalled(
            index.unwrap_or(self.references.len() - 1),
            shift,
        ))
    }

    fn nth_move(&mut self) -> Result<Moment> {
        let (first, Token::Nth(nth @ 1..=99)) = (self.at, self.ahead(0)) else {
            return self.expected(Expected::Moment);
        };
        self.at += 1;
        let test = self.test(false)?;
        if test.has(&|test| matches!(test, Test::Compare(.., Value::Recalled(..)))) {
            self.at = first;
            return self.expected(Expected::Moment);
        }
        Ok(Moment::Nth(nth as u8, test))
    }

    /// As in `to.head(G)`.
    fn near(&mut self, is_to: bool) -> Result<Test> {
        self.at += 2;
        match self.ahead(0) {
            Token::Direction(direction) => self.look(Look::Near { is_to, direction }),
            Token::Word(Word::Attacks) if is_to => self.look(Look::Attacked { is_direct: true }),
            _ => self.expected(Expected::Direction),
        }
    }

    /// The test of a piece that follows the next token.
    fn look(&mut self, look: Look) -> Result<Test> {
        self.at += 1;
        Ok(Test::Look(
            look,
            self.between(BRACKETS, |parser| parser.test(true))?.into(),
        ))
    }

    /// What stands in `board(...)` or `held(...)`.
    fn pieces(&mut self, place: Word) -> Result<Test> {
        let first = self.at;
        let leading = self
            .leading_amount()?
            .map(|amount| (amount, self.leading_attribute()));
        let test = self.test(true)?.into();
        let counted = if leading.is_some() {
            leading
        } else {
            self.trailing_amount(true)?
        };
        match counted.unwrap_or((Amount::SOME, None)) {
            (_, Some(attribute)) if !is_of_piece(attribute) => {
                self.at = first;
                self.expected(Expected::PieceTest)
            }
            (amount, attribute) if place == Word::Board => {
                Ok(Test::Look(Look::Board(amount, attribute), test))
            }
            (amount, attribute) => Ok(Test::Look(Look::Held(amount, attribute), test)),
        }
    }

    fn diagram(&mut self) -> Result<Test> {
        let Token::Quoted(place, length) = self.ahead(0) else {
            return match self.ahead(0) {
                Token::Sign('(') => self.between(BRACKETS, Self::diagram),
                _ => self.expected(Expected::Symbol('"')),
            };
        };
        let squares = diagram::read(&self.text[place..][..length]);
        self.at += 1;
        squares
            .map(Test::Diagram)
            .map_err(|rest| self.expected_at(rest, Expected::PartialDiagram))
    }
}
