//! Reading a problem and its clues.

use std::ops::Range;

use super::tokens::{Token, Word};
use super::{Amount, Attribute, Clue, Clues, Link, Moment, Relation, Rule, Test, Value, lexer};
use crate::notation::text::{Line, is_space};
use crate::notation::{ClueLimit, Expected, Mistake, ParseError};

const CHARACTERS: usize = 4000;
/// A set of plies fits in a word.
const PLIES: usize = 40;
const CLUES: usize = 40;
const DEPTH: usize = 8;

pub(super) type Result<T> = std::result::Result<T, ParseError>;

pub(super) struct Parser<'a> {
    pub text: &'a str,
    tokens: Vec<(Token, Range<usize>)>,
    /// The next token.
    pub at: usize,
    pub plies: u8,
    clues: usize,
    depth: usize,
    /// Those of the clue that is being read.
    pub references: Vec<(Attribute, Moment)>,
    /// The ply of the move that is being described, if that is known.
    pub ply: Option<u8>,
}

pub(crate) fn parse(typed: &str) -> Result<Clues> {
    if let Some((place, _)) = typed.char_indices().nth(CHARACTERS) {
        let (limit, most) = (ClueLimit::Characters, CHARACTERS);
        return Err(
            Line::only(typed).error(&typed[place..], Mistake::CluesPastLimit { limit, most })
        );
    }
    let text = &lexer::narrowed(typed);
    let mut parser = Parser {
        text,
        tokens: lexer::tokens(text),
        at: 0,
        plies: PLIES as u8,
        clues: 0,
        depth: 0,
        references: Vec::new(),
        ply: None,
    };
    // The length may stand anywhere among the clues, and they are checked against it.
    let length = (0..parser.tokens.len()).find_map(|at| {
        parser.at = at;
        parser.length().transpose()
    });
    let length = length.transpose()?;
    (parser.at, parser.plies) = (0, length.unwrap_or(parser.plies));
    let (mut list, mut has_length) = (Vec::new(), false);
    while parser.skip_separators() != Token::End {
        let first = parser.at;
        if parser.length()?.is_none() {
            let clue = parser.clue()?;
            let place = parser.tokens[first].1.start..parser.tokens[parser.at - 1].1.end;
            let [skipped, count] =
                [&text[..place.start], &text[place]].map(|part| part.chars().count());
            let words = String::from_iter(typed.chars().skip(skipped).take(count));
            list.push((Vec::from_iter(words.split_whitespace()).join(" "), clue));
        } else if std::mem::replace(&mut has_length, true) {
            return Err(parser.error(first, Mistake::MateLengthTwice));
        }
        parser.end_clue()?;
    }
    let plies = length.ok_or_else(|| parser.error(0, Mistake::NoMateLength))?;
    Ok(Clues { plies, list })
}

impl Parser<'_> {
    /// The token so many after the next.
    pub fn ahead(&self, more: usize) -> Token {
        (self.tokens.get(self.at + more)).map_or(Token::End, |(token, _)| token.clone())
    }

    pub fn take(&mut self, token: Token) -> bool {
        let is_next = self.ahead(0) == token;
        self.at += usize::from(is_next);
        is_next
    }

    pub fn take_word(&mut self, word: Word) -> bool {
        self.take(Token::Word(word))
    }

    pub fn error(&self, token: usize, mistake: Mistake) -> ParseError {
        Line::only(self.text).error(&self.text[self.tokens[token].1.start..], mistake)
    }

    /// Says what should stand at the next token.
    pub fn expected<T>(&self, expected: Expected) -> Result<T> {
        Err(self.expected_at(&self.text[self.tokens[self.at].1.start..], expected))
    }

    pub fn token_text(&self) -> &str {
        &self.text[self.tokens[self.at].1.clone()]
    }

    /// The same at a slice of the text.
    pub fn expected_at(&self, at: &str, expected: Expected) -> ParseError {
        let line = at.split(['\n', '\r']).next().unwrap_or(at);
        Line::only(self.text).expected(line.trim_end_matches(is_space), expected)
    }

    pub fn past<T>(&self, limit: ClueLimit, most: usize) -> Result<T> {
        Err(self.error(self.at, Mistake::CluesPastLimit { limit, most }))
    }

    /// What `inside` reads between two signs.
    pub fn between<T>(
        &mut self,
        [open, close]: [char; 2],
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.depth == DEPTH {
            return self.past(ClueLimit::Depth, DEPTH);
        } else if !self.take(Token::Sign(open)) {
            return self.expected(Expected::Symbol(open));
        }
        self.depth += 1;
        let read = inside(self)?;
        self.depth -= 1;
        match self.take(Token::Sign(close)) {
            true => Ok(read),
            false => self.expected(Expected::Symbol(close)),
        }
    }

    fn skip_separators(&mut self) -> Token {
        while self.take_word(Word::Separator) {}
        self.ahead(0)
    }

    fn end_clue(&self) -> Result<()> {
        match self.ahead(0) {
            Token::End | Token::Word(Word::Separator) => Ok(()),
            Token::Sign('}') if self.depth > 0 => Ok(()),
            _ => self.expected(Expected::EndOfClue),
        }
    }

    fn length(&mut self) -> Result<Option<u8>> {
        let plies = match self.ahead(0) {
            Token::Length(plies) => plies,
            Token::Word(Word::Mate) => {
                self.at += 1;
                self.take_word(Word::In);
                match self.ahead(0) {
                    Token::Range(plies, most) if plies == most => plies,
                    _ => return self.expected(Expected::Plies),
                }
            }
            _ => return Ok(None),
        };
        if !(1..=PLIES as u32).contains(&plies) {
            return self.past(ClueLimit::Plies, PLIES);
        }
        self.at += 1;
        Ok(Some(plies as u8))
    }

    fn clue(&mut self) -> Result<Clue> {
        self.clues += 1;
        if self.clues > CLUES {
            return self.past(ClueLimit::Clues, CLUES);
        }
        self.ply = None;
        let rule = match self.ahead(0) {
            Token::Sign('{') => self.either()?,
            Token::Word(Word::All) => self.selection(None)?,
            Token::Nth(nth @ 1..=99) => self.selection(Some(nth as u8))?,
            _ => match self.leading_amount()? {
                Some(amount) => self.counted(amount)?,
                None => self.described()?,
            },
        };
        Ok(Clue {
            rule,
            references: std::mem::take(&mut self.references),
        })
    }

    fn either(&mut self) -> Result<Rule> {
        let group = |parser: &mut Self| {
            let mut clues = Vec::new();
            while !matches!(parser.skip_separators(), Token::Sign('}') | Token::End)
                || clues.is_empty()
            {
                clues.push(parser.clue()?);
                parser.end_clue()?;
            }
            Ok(clues)
        };
        let mut groups = Vec::new();
        loop {
            groups.push(self.between(['{', '}'], group)?);
            let end = self.at;
            self.skip_separators();
            if !self.take_word(Word::Or) && !self.take_word(Word::Bar) {
                self.at = end;
                return Ok(Rule::Either(groups));
            }
            self.skip_separators();
        }
    }

    fn selection(&mut self, nth: Option<u8>) -> Result<Rule> {
        self.at += 1;
        let of = self.test(false)?;
        self.run(nth, of)
    }

    fn run(&mut self, nth: Option<u8>, of: Test) -> Result<Rule> {
        if !self.take_word(Word::Colon) {
            return self.expected(Expected::Symbol(':'));
        }
        let (mut run, first) = (Vec::new(), of.only(Attribute::Ply));
        while run.is_empty() || self.take_word(Word::Next) {
            self.ply = first.map(|first| first.saturating_add(run.len() as u8));
            if self.ply.is_some_and(|ply| ply > self.plies) || run.len() == usize::from(self.plies)
            {
                return Err(self.error(
                    self.at,
                    Mistake::NoSuchPly {
                        plies: self.plies.into(),
                    },
                ));
            }
            run.push(self.test(false)?);
        }
        Ok(Rule::Run { nth, of, run })
    }

    /// An amount as English puts it, before what it counts.
    pub fn leading_amount(&mut self) -> Result<Option<Amount>> {
        let (amount, length) = match [0, 1, 2].map(|more| self.ahead(more)) {
            [Token::Word(Word::No), ..] => (Amount::NO, 1),
            [Token::Word(Word::Some), ..] => (Amount::SOME, 1),
            [Token::Range(..), ..] => (
                self.range().map(|(least, most)| Amount {
                    least,
                    most: Some(most),
                })?,
                0,
            ),
            [
                Token::Word(Word::At),
                Token::Word(end @ (Word::Least | Word::Most)),
                _,
            ] => {
                self.at += 2;
                let (least, most) = self.range()?;
                match end {
                    Word::Least => (Amount { least, most: None }, 0),
                    _ => (
                        Amount {
                            least: 0,
                            most: Some(most),
                        },
                        0,
                    ),
                }
            }
            _ => return Ok(None),
        };
        self.at += length;
        Ok(Some(amount))
    }

    /// `kind of`, as it follows such an amount.
    pub fn leading_attribute(&mut self) -> Option<Attribute> {
        let [Token::Attribute(attribute), Token::Word(Word::Of)] =
            [0, 1].map(|more| self.ahead(more))
        else {
            return None;
        };
        self.at += 2;
        Some(attribute)
    }

    /// An amount as Japanese puts it, after what it counts: as in は2回, or の筋は2種類.
    pub fn trailing_amount(
        &mut self,
        of_piece: bool,
    ) -> Result<Option<(Amount, Option<Attribute>)>> {
        let first = self.at;
        let attribute = match self.ahead(0) {
            Token::Attribute(attribute) => Some(attribute).inspect(|_| self.at += 1),
            _ => None,
        };
        _ = self.take_word(Word::Colon) || self.take_word(Word::Possessive);
        let read = match (self.ahead(0), attribute) {
            (Token::Times(amount), None) => (amount, None),
            (Token::Pieces(amount), None) if of_piece => (amount, None),
            (Token::Pieces(amount), Some(Attribute::Piece)) | (Token::Sorts(amount), Some(_)) => {
                (amount, attribute)
            }
            (_, Some(_)) => return self.expected(Expected::Comparison),
            (_, None) => {
                self.at = first;
                return Ok(None);
            }
        };
        if read.0.least > 99
            || read
                .0
                .most
                .is_some_and(|most| !(read.0.least..=99).contains(&most))
        {
            return self.expected(Expected::Number);
        }
        self.at += 1;
        Ok(Some(read))
    }

    fn counted(&mut self, amount: Amount) -> Result<Rule> {
        Ok(match self.leading_attribute() {
            Some(attribute) => Rule::Distinct {
                amount,
                attribute,
                of: self.test(false)?,
            },
            None => Rule::Count {
                amount,
                steps: self.sequence()?,
            },
        })
    }

    fn sequence(&mut self) -> Result<Vec<(Link, Test)>> {
        let mut steps = vec![(Link::Later, self.test(false)?)];
        while let Token::Word(link @ (Word::Next | Word::Later)) = self.ahead(0) {
            if steps.len() == PLIES {
                return self.past(ClueLimit::Plies, PLIES);
            }
            self.at += 1;
            steps.push((
                if link == Word::Next {
                    Link::Next
                } else {
                    Link::Later
                },
                self.test(false)?,
            ));
        }
        Ok(steps)
    }

    /// A clue that begins with a test: a ply and its run, or moves and then their amount.
    fn described(&mut self) -> Result<Rule> {
        let mut steps = match self.ahead(0) {
            Token::Attribute(_) if !self.begins_test() => vec![(Link::Later, Test::ANY)],
            _ if self.begins_test() => self.sequence()?,
            _ => return self.expected(Expected::Clue),
        };
        let end = self.at;
        match (self.trailing_amount(false)?, &steps[..]) {
            (Some((amount, None)), _) => Ok(Rule::Count { amount, steps }),
            (Some((amount, Some(attribute))), [_]) => Ok(Rule::Distinct {
                amount,
                attribute,
                of: steps.remove(0).1,
            }),
            (
                None,
                [(_, Test::Compare(Attribute::Ply, Relation::Equal, Value::Range(first, last)))],
            ) => self.run((first == last).then_some(1), steps.remove(0).1),
            _ => {
                self.at = end;
                self.expected(Expected::Amount)
            }
        }
    }

    /// A number or a range, up to 99.
    pub fn range(&mut self) -> Result<(u8, u8)> {
        match self.ahead(0) {
            Token::Range(low, high @ ..=99) if low <= high => {
                self.at += 1;
                Ok((low as u8, high as u8))
            }
            _ => self.expected(Expected::Number),
        }
    }
}
