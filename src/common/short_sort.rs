//! Sorts short lists. The standard library's sort adds 8 kB of code for each type and key that it is used with.

/// A stable insertion sort, for up to a few dozen items.
pub fn sort_short<T, K: PartialOrd>(items: &mut [T], key: impl Fn(&T) -> K) {
    for next in 1..items.len() {
        let mut at = next;
        while at > 0 && key(&items[at]) < key(&items[at - 1]) {
            items.swap(at, at - 1);
            at -= 1;
        }
    }
}
