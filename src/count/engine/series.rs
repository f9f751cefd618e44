//! Polynomials in all the variables.

use rustc_hash::FxHashMap;

use super::block::{Block, Layout};
use super::file::{File, Scratch};
use super::monomial::{Monomial, Var};

/// A block for each monomial in the variables that blocks do not have.
pub(super) struct Series<'a> {
    layout: &'a Layout,
    blocks: FxHashMap<Monomial, Block<'a>>,
}

impl<'a> Series<'a> {
    pub fn zero(layout: &'a Layout) -> Self {
        Self {
            layout,
            blocks: FxHashMap::default(),
        }
    }

    pub fn one(layout: &'a Layout) -> Self {
        let mut one = Self::zero(layout);
        one.blocks.insert(Monomial::ONE, Block::one(layout));
        one
    }

    pub fn terms(&self) -> impl Iterator<Item = (Monomial, i128)> {
        self.blocks.iter().flat_map(|(&outer, block)| {
            (block.terms()).map(move |(inner, coefficient)| (outer + inner, coefficient))
        })
    }

    fn add_block(&mut self, block: &Block<'a>, shift: Monomial, factor: i64) {
        if shift.within(self.layout.limit) {
            let [inner, outer] = shift.split();
            let sum = (self.blocks.entry(outer)).or_insert_with(|| Block::zero(self.layout));
            sum.add(block, inner, factor);
        }
    }

    /// Adds `other` times `shift` and `factor`.
    pub fn add(&mut self, other: &Self, shift: Monomial, factor: i64) {
        for (&outer, block) in &other.blocks {
            self.add_block(block, outer + shift, factor);
        }
    }

    /// Adds the product of `other` and `file`.
    pub fn add_product(&mut self, other: &Self, file: &File, scratch: &mut Scratch<'a>) {
        // In this order, neighbours add to much the same blocks, which then stay in the cache.
        let mut blocks: Vec<_> = other.blocks.iter().collect();
        blocks.sort_unstable_by_key(|(outer, _)| outer.exponents());
        for (&outer, block) in blocks {
            file.multiply(block, scratch, |product, shift, factor| {
                self.add_block(product, outer + shift, factor)
            });
        }
    }

    /// The coefficient of the mark.
    pub fn marked(mut self) -> Self {
        let blocks = (self.blocks.into_iter()).filter(|(outer, _)| outer.exponent(Var::Mark) == 1);
        self.blocks = (blocks.map(|(outer, block)| (outer.without(Var::Mark), block))).collect();
        self
    }

    /// Writes out its shorthands, if it has more than `blocks` blocks.
    pub fn expand_beyond(&mut self, blocks: usize) {
        if self.blocks.len() > blocks {
            (Var::EXPANSIONS.into_iter()).for_each(|(var, sum)| self.substitute(var, sum));
        }
    }

    /// Replaces `var` by `sum`, by Horner's rule.
    fn substitute(&mut self, var: Var, sum: &[(Var, i64)]) {
        let highest = self.blocks.keys().map(|outer| outer.exponent(var)).max();
        for exponent in (1..=highest.unwrap_or(0)).rev() {
            let is_highest = |outer: &Monomial, _: &mut Block| outer.exponent(var) == exponent;
            let mut highest: Vec<_> = self.blocks.extract_if(is_highest).collect();
            highest.sort_unstable_by_key(|(outer, _)| *outer);
            for (outer, mut block) in highest {
                block.tighten();
                for &(part, times) in &sum[1..] {
                    self.add_block(&block, outer - var.into() + part.into(), times);
                }
                // The block itself can become the first part, which saves making one.
                let (first, times) = (outer - var.into() + sum[0].0.into(), sum[0].1);
                let is_new = first.within(self.layout.limit) && !self.blocks.contains_key(&first);
                if is_new && times == 1 && first.split()[0] == Monomial::ONE {
                    self.blocks.insert(first, block);
                } else {
                    self.add_block(&block, first, times);
                }
            }
        }
    }
}
