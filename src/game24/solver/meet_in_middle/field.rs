//! Arithmetic modulo a prime below 2^31, in Montgomery's form and without branches, for SIMD lanes.

#[derive(Debug, Clone, Copy)]
pub struct Field {
    pub prime: u32,
    /// The prime's inverse modulo 2^32.
    inverse_of_prime: u32,
    /// 2^64 modulo the prime. Multiplying by it puts a number into Montgomery's form.
    scale: u32,
}

impl Field {
    /// Primes that nobody is likely to use as a card.
    pub const ALL: [Self; 3] = [Self::new(2_147_480_009), Self::new(2_147_475_997), Self::new(2_147_471_839)];

    pub const fn new(prime: u32) -> Self {
        // Each round of Newton's method doubles the number of bits that are right.
        let (mut inverse, mut round) = (prime, 0);
        while round < 4 {
            inverse = inverse.wrapping_mul(2_u32.wrapping_sub(prime.wrapping_mul(inverse)));
            round += 1;
        }
        Self { prime, inverse_of_prime: inverse, scale: ((1 << 64) % prime as u128) as u32 }
    }

    #[inline(always)]
    pub fn residue(self, int: i64) -> u32 {
        let (size, shifted_scale) = (int.unsigned_abs(), self.mul(self.scale, self.scale));
        let residue =
            self.add(self.mul(self.scale, size as u32), self.mul(shifted_scale, (size >> 32) as u32));
        if int < 0 { self.sub(0, residue) } else { residue }
    }

    #[inline(always)]
    pub fn add(self, a: u32, b: u32) -> u32 {
        (a + b).min((a + b).wrapping_sub(self.prime))
    }

    #[inline(always)]
    pub fn sub(self, a: u32, b: u32) -> u32 {
        let difference = a.wrapping_sub(b);
        difference.min(difference.wrapping_add(self.prime))
    }

    /// `b` need not be below the prime.
    #[inline(always)]
    pub fn mul(self, a: u32, b: u32) -> u32 {
        let high = |a: u32, b: u32| ((u64::from(a) * u64::from(b)) >> 32) as u32;
        self.sub(high(a, b), high(b.wrapping_mul(a.wrapping_mul(self.inverse_of_prime)), self.prime))
    }

    /// Multiplies lane by lane, treating each 0 in `b` as 1.
    #[inline(always)]
    fn times<const LANES: usize>(self, mut a: [u32; LANES], b: &[u32; LANES]) -> [u32; LANES] {
        for lane in 0..LANES {
            a[lane] = if b[lane] == 0 { a[lane] } else { self.mul(a[lane], b[lane]) };
        }
        a
    }

    /// The inverse of each residue, and 0 for 0.
    ///
    /// This is batch inversion: each lane inverts the product of its residues once, by Fermat's little
    /// theorem, and recovers the single inverses by multiplying.
    #[inline(always)]
    pub fn inverses<const LANES: usize>(self, residues: &[[u32; LANES]]) -> Vec<[u32; LANES]> {
        let one = self.residue(1);
        let (mut inverses, mut product) = (Vec::with_capacity(residues.len()), [one; LANES]);
        for chunk in residues {
            inverses.push(product);
            product = self.times(product, chunk);
        }
        let mut inverse = [one; LANES];
        for bit in 0..31 {
            if (self.prime - 2) >> bit & 1 == 1 {
                inverse = self.times(inverse, &product);
            }
            product = self.times(product, &product);
        }
        for (before, chunk) in inverses.iter_mut().zip(residues).rev() {
            (*before, inverse) = (self.times(*before, &inverse), self.times(inverse, chunk));
            for lane in 0..LANES {
                before[lane] = if chunk[lane] == 0 { 0 } else { before[lane] };
            }
        }
        inverses
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_moduli_are_prime_and_inverses_are_inverses() {
        for field in Field::ALL {
            assert!((2..46_341).all(|factor| field.prime % factor != 0), "{}", field.prime);
            let residues =
                [[0, 1, -7, i64::MAX], [5, 0, 1 << 40, 3]].map(|row| row.map(|int| field.residue(int)));
            for (&residue, &inverse) in
                residues.as_flattened().iter().zip(field.inverses(&residues).as_flattened())
            {
                assert_eq!(field.mul(residue, inverse), field.residue((residue != 0).into()));
            }
            assert_eq!(field.residue(i64::MAX), field.residue(i64::MAX % i64::from(field.prime)));
            assert_eq!(field.mul(field.residue(-6), field.residue(7)), field.residue(-42));
        }
    }
}
