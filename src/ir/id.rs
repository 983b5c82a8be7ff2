//! Typed handles and the side tables that they index.

use std::marker::PhantomData;
use std::ops::Index;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ValueId(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct NodeId(pub(crate) u32);

impl From<ValueId> for usize {
    fn from(id: ValueId) -> usize {
        id.0 as usize
    }
}

impl From<NodeId> for usize {
    fn from(id: NodeId) -> usize {
        id.0 as usize
    }
}

/// A map from handles to facts about them, which grows as needed.
#[derive(Clone, Debug)]
pub(crate) struct Table<K, V> {
    slots: Vec<Option<V>>,
    key: PhantomData<K>,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { slots: Vec::new(), key: PhantomData }
    }
}

impl<K: Into<usize> + Copy, V> Table<K, V> {
    pub(crate) fn get(&self, key: K) -> Option<&V> {
        self.slots.get(key.into())?.as_ref()
    }

    pub(crate) fn get_mut(&mut self, key: K) -> Option<&mut V> {
        self.slots.get_mut(key.into())?.as_mut()
    }

    pub(crate) fn contains(&self, key: K) -> bool {
        self.get(key).is_some()
    }

    pub(crate) fn slot(&mut self, key: K) -> &mut Option<V> {
        let index = key.into();
        if index >= self.slots.len() {
            self.grow(index);
        }
        &mut self.slots[index]
    }

    #[cold]
    fn grow(&mut self, index: usize) {
        self.slots.resize_with((index + 1).next_multiple_of(16), || None);
    }

    pub(crate) fn insert(&mut self, key: K, value: V) -> Option<V> {
        self.slot(key).replace(value)
    }

    pub(crate) fn remove(&mut self, key: K) -> Option<V> {
        self.slots.get_mut(key.into())?.take()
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
