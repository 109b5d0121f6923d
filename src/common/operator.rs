//! The four operations.

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
}

impl Op {
    pub const ALL: [Self; 4] = [Self::Add, Self::Sub, Self::Mul, Self::Div];

    pub const fn symbol(self) -> char {
        match self {
            Self::Add => '+',
            Self::Sub => '-',
            Self::Mul => '*',
            Self::Div => '/',
        }
    }

    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|op| op.symbol() == symbol)
    }

    /// Whether this is `*` or `/`, which bind tighter than `+` and `-`.
    pub const fn is_multiplicative(self) -> bool {
        matches!(self, Self::Mul | Self::Div)
    }

    pub const fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Mul)
    }

    /// `left op right` for fractions given as (numerator, denominator), not reduced.
    /// A division by zero leaves a denominator of zero.
    #[inline(always)]
    pub fn on_fractions<T>(self, (a, b): (T, T), (c, d): (T, T)) -> (T, T)
    where
        T: Copy + std::ops::Add<Output = T> + std::ops::Sub<Output = T> + std::ops::Mul<Output = T>,
    {
        match self {
            Self::Add => (a * d + c * b, b * d),
            Self::Sub => (a * d - c * b, b * d),
            Self::Mul => (a * c, b * d),
            Self::Div => (a * d, b * c),
        }
    }
}
