//! The errors of the core. Their messages are written for the user to read.

use std::fmt::Display;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Bad input. The message quotes the offending piece and says what is accepted.
    #[error("{0}")]
    Invalid(String),
    #[error("not enough memory for {0}")]
    OutOfMemory(String),
    #[error("the system gave no random bytes: {0}")]
    NoEntropy(String),
    /// The `keep_going` callback returned false, as it does after Ctrl-C.
    #[error("stopped")]
    Stopped,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An [`Error::Invalid`] from format arguments.
macro_rules! invalid {
    ($($message:tt)*) => { $crate::common::error::Error::Invalid(format!($($message)*)) };
}
pub(crate) use invalid;

impl Error {
    /// Prefixes an [`Error::Invalid`] message with the location of the bad input, such as `row 7`.
    #[cold]
    pub fn at(self, place: impl Display) -> Self {
        match self {
            Self::Invalid(message) => invalid!("{place}: {message}"),
            other => other,
        }
    }
}

/// Fails unless `count` things of `bytes_each` could be allocated now.
///
/// A result made of many small allocations would otherwise abort the process halfway.
pub fn ensure_room(count: usize, bytes_each: usize, what: &str) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    let reserved = probe.try_reserve_exact(count.saturating_mul(bytes_each));
    // An allocation that nobody reads may be optimised away, and then always succeeds.
    std::hint::black_box(&probe);
    reserved.map_err(|_| Error::OutOfMemory(format!("{count} {what}")))
}
