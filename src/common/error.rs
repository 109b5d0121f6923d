//! The errors of the core. Their messages are written for the user to read.

use std::fmt::Display;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Bad input. The message quotes the offending piece and says what is accepted.
    #[error("{}", .0.english)]
    Invalid(Box<Message>),
    #[error("not enough memory for {0}")]
    OutOfMemory(String),
    #[error("the system gave no random bytes: {0}")]
    NoEntropy(String),
    /// The `keep_going` callback returned false, as it does after Ctrl-C.
    #[error("stopped")]
    Stopped,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Message {
    pub english: String,
    /// Every error that a command can meet has this too.
    pub chinese: Option<String>,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An [`Error::Invalid`] from format arguments: `invalid!("{} is no card" | "{} 不是牌", word)`. The Chinese may
/// be left out.
macro_rules! invalid {
    ($english:literal | $chinese:literal $(, $argument:expr)* $(,)?) => {
        $crate::common::error::Error::invalid(format!($english $(, $argument)*), Some(format!($chinese $(, $argument)*)))
    };
    ($($message:tt)*) => { $crate::common::error::Error::invalid(format!($($message)*), None) };
}
pub(crate) use invalid;

impl Error {
    #[cold]
    pub fn invalid(english: String, chinese: Option<String>) -> Self {
        Self::Invalid(Box::new(Message { english, chinese }))
    }

    /// Prefixes an [`Error::Invalid`] message with the location of the bad input, such as `row 7`.
    #[cold]
    pub fn at(self, place: impl Display) -> Self {
        let Self::Invalid(message) = self else { return self };
        Self::invalid(
            format!("{place}: {}", message.english),
            message.chinese.map(|text| format!("{place}：{text}")),
        )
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
