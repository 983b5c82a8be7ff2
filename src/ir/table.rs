//! Facts about values or nodes, kept beside the graph.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::Index;

/// A table's list may always reach this far past twice its length.
const SLACK: usize = 256;
/// Or as far as leaves one slot in this many filled.
const SPARSEST: usize = 8;

/// A map from handles to facts about them, which grows as needed.
///
/// It is a list by handle. A small part of a vast graph has a few large handles, and those are kept
/// apart, so that the part does not cost as much as the whole.
#[derive(Clone, Debug)]
pub(crate) struct Table<K, V> {
    slots: Vec<Option<V>>,
    beyond: BTreeMap<usize, Option<V>>,
    key: PhantomData<K>,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { slots: Vec::new(), beyond: BTreeMap::new(), key: PhantomData }
    }
}

impl<K: Into<usize> + Copy, V> Table<K, V> {
    #[inline]
    pub(crate) fn get(&self, key: K) -> Option<&V> {
        self.slots.get(key.into()).or_else(|| self.beyond.get(&key.into()))?.as_ref()
    }

    pub(crate) fn get_mut(&mut self, key: K) -> Option<&mut V> {
        self.existing(key.into())?.as_mut()
    }

    pub(crate) fn contains(&self, key: K) -> bool {
        self.get(key).is_some()
    }

    pub(crate) fn slot(&mut self, key: K) -> &mut Option<V> {
        let index = key.into();
        if index < self.slots.len() { &mut self.slots[index] } else { self.new_slot(index) }
    }

    #[cold]
    fn new_slot(&mut self, index: usize) -> &mut Option<V> {
        if index >= (2 * self.slots.len() + SLACK).max(SPARSEST * self.beyond.len()) {
            return self.beyond.entry(index).or_default();
        }
        self.slots.resize_with((index + 1).next_multiple_of(16), || None);
        while let Some(entry) = self.beyond.first_entry().filter(|it| *it.key() < self.slots.len())
        {
            let (index, value) = entry.remove_entry();
            self.slots[index] = value;
        }
        &mut self.slots[index]
    }

    pub(crate) fn insert(&mut self, key: K, value: V) -> Option<V> {
        self.slot(key).replace(value)
    }

    pub(crate) fn remove(&mut self, key: K) -> Option<V> {
        self.existing(key.into())?.take()
    }

    fn existing(&mut self, index: usize) -> Option<&mut Option<V>> {
        self.slots.get_mut(index).or_else(|| self.beyond.get_mut(&index))
    }
}

impl<K: Into<usize> + Copy + std::fmt::Debug, V> Index<K> for Table<K, V> {
    type Output = V;

    #[track_caller]
    fn index(&self, key: K) -> &V {
        match self.get(key) {
            Some(value) => value,
            None => panic!("no entry for {key:?}"),
        }
    }
}

impl<K: Into<usize> + Copy, V> FromIterator<(K, V)> for Table<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut table = Self::default();
        for (key, value) in entries {
            table.insert(key, value);
        }
        table
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tensor::Rng;

    #[test]
    fn it_behaves_as_a_map_however_its_keys_are_spread() {
        for (seed, reach) in [(0, 100), (1, 5_000), (2, 1 << 30)] {
            let (mut rng, mut table, mut map) = (Rng::new(seed), Table::default(), BTreeMap::new());
            for value in 0..3000 {
                let key = rng.below(reach);
                match rng.one_in(4) {
                    true => assert_eq!(table.remove(key), map.remove(&key)),
                    false => assert_eq!(table.insert(key, value), map.insert(key, value)),
                }
            }
            assert!(map.iter().all(|(&key, value)| table.get(key) == Some(value)));
            assert!(table.slots.len() < 10_000);
        }
    }
}
