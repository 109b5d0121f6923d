//! An insertion-ordered set: a list that holds each item once.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// Says which items count as the same, where that is not `==`.
pub trait Keyed {
    /// A hash, which must be equal for items that count as the same.
    fn key(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
}

pub struct UniqueList<T> {
    items: Vec<T>,
    /// Indices into `items`. A table of the items themselves would outgrow the cache far sooner.
    indices: HashTable<u32>,
}

impl<T: Keyed> UniqueList<T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { items: Vec::with_capacity(capacity), indices: HashTable::with_capacity(capacity) }
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn into_items(self) -> Vec<T> {
        self.items
    }

    /// Adds `item` unless it is there already, and says whether it was new.
    #[inline(always)]
    pub fn insert(&mut self, item: T) -> bool {
        let items = &mut self.items;
        let entry = self.indices.entry(
            item.key(),
            |&at| items[at as usize].is_same(&item),
            |&at| items[at as usize].key(),
        );
        let Entry::Vacant(vacant) = entry else { return false };
        vacant.insert(items.len() as u32);
        items.push(item);
        true
    }

    #[inline]
    pub fn contains(&self, item: &T) -> bool {
        self.indices.find(item.key(), |&at| self.items[at as usize].is_same(item)).is_some()
    }
}
