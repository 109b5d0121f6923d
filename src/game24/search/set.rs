//! The different values that some cards make.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::value::Value;

pub struct Set<V> {
    /// In the order found, so that no answer depends on hashing.
    values: Vec<V>,
    places: HashTable<u32>,
}

impl<V: Value> Set<V> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { values: Vec::with_capacity(capacity), places: HashTable::with_capacity(capacity) }
    }

    pub fn values(&self) -> &[V] {
        &self.values
    }

    #[inline]
    pub fn insert(&mut self, value: V) {
        let values = &mut self.values;
        let entry = self.places.entry(
            value.key(),
            |&place| values[place as usize].equals(&value),
            |&place| values[place as usize].key(),
        );
        if let Entry::Vacant(vacant) = entry {
            vacant.insert(values.len() as u32);
            values.push(value);
        }
    }

    #[inline]
    pub fn contains(&self, value: &V) -> bool {
        self.places.find(value.key(), |&place| self.values[place as usize].equals(value)).is_some()
    }
}
