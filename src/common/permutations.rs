//! The permutations of four items.

/// The 24 permutations of 0..4, in the order of Python's `itertools.permutations`.
pub const ORDERS: [[usize; 4]; 24] = {
    let mut orders = [[0; 4]; 24];
    let (mut digits, mut found) = (0, 0);
    while digits < 256 {
        let order = [digits >> 6, digits >> 4 & 3, digits >> 2 & 3, digits & 3];
        if 1 << order[0] | 1 << order[1] | 1 << order[2] | 1 << order[3] == 15 {
            orders[found] = order;
            found += 1;
        }
        digits += 1;
    }
    orders
};

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn orders_are_those_of_itertools() {
        assert!((0..4).permutations(4).eq(ORDERS.map(Vec::from)));
    }
}
