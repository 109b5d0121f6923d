//! What a player is called.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use crate::common::error::{Result, invalid};
use crate::common::text::quote;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Name {
    Text(Arc<str>),
    /// A seat's number, or an account's in a chat.
    Number(i64),
}

impl Name {
    const LONGEST: usize = 200;

    pub(super) fn ensure_usable(&self) -> Result<()> {
        let text = self.to_string();
        if text.trim().is_empty() || text.chars().count() > Self::LONGEST {
            return Err(invalid!(
                "a name must have 1 to {} characters, unlike {}",
                Self::LONGEST,
                quote(&text)
            ));
        }
        Ok(())
    }
}

pub fn ensure_usable_names(names: &[Name]) -> Result<()> {
    if let Some(name) = names.iter().map(Name::to_string).duplicates().next() {
        return Err(invalid!("{} is among the players twice: each needs a name of their own", quote(&name)));
    }
    names.iter().try_for_each(Name::ensure_usable)
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(out),
            Self::Number(number) => number.fmt(out),
        }
    }
}
