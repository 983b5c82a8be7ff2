//! Splits cases among jobs by their ids alone, so that adding a case moves no other.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use crate::tensor::random::split_mix;

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub(crate) fn holds(self, id: &str) -> bool {
        hash(id) % self.count + 1 == self.index
    }

    /// The first part that `parts` lack, of any split that they belong to.
    pub(crate) fn first_missing(parts: &BTreeSet<Self>) -> Option<Self> {
        let whole =
            |&Self { count, .. }: &Self| (1..=count).map(move |index| Self { index, count });
        parts.iter().flat_map(whole).find(|part| !parts.contains(part))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// Fixed for good, since the jobs of one run may use different releases. FNV-1a's low bits
/// depend only on the low bits of each byte, so SplitMix64 mixes them.
pub(crate) fn hash(id: &str) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    split_mix(id.bytes().fold(0xcbf2_9ce4_8422_2325, step), 0)
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err("expected I/N with I from 1 to N, such as 1/4"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_never_changes() {
        // Worked out in Python from the definitions of FNV-1a and SplitMix64.
        assert_eq!(hash("ops::greater::row_broadcast"), 0xbcff_b63f_0e08_2919);
        assert_eq!(hash("test_abs"), 0x78e8_0943_2b1f_641d);
        assert!("7/7".parse::<Shard>().unwrap().holds("test_abs"));
    }

    #[test]
    fn shards_count_from_one() {
        for wrong in ["0/2", "3/2", "1/0", "1", "-1/2", "1/2/3", "a/b"] {
            assert!(wrong.parse::<Shard>().is_err(), "{wrong}");
        }
    }
}
