//! Seeded choices.

use super::random::split_mix;

pub(crate) struct Rng {
    seed: u64,
    draws: u64,
}

impl Rng {
    pub(crate) fn new(seed: u64) -> Self {
        Self { seed: split_mix(seed, 0), draws: 0 }
    }

    /// A number in `0..bound`.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.draws += 1;
        (split_mix(self.seed, self.draws) % bound as u64) as usize
    }

    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub(crate) fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    /// One to three numbers with this product.
    pub(crate) fn factors(&mut self, mut product: usize) -> Vec<usize> {
        let mut factors = Vec::new();
        for _ in 0..self.below(3) {
            let divisors: Vec<_> =
                (1..=product.max(1)).filter(|&factor| product.is_multiple_of(factor)).collect();
            factors.push(*self.pick(&divisors));
            product /= factors[factors.len() - 1];
        }
        factors.push(product);
        factors
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}
