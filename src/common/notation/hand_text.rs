//! What every reader of a hand starts from.

use std::borrow::Cow;

use crate::common::error::{Result, invalid};
use crate::common::text::{folded, quote};

/// The text of a hand after [`folded`], or an error if the text is far too long to be a hand.
pub fn hand_text(typed: &str) -> Result<Cow<'_, str>> {
    const MOST_BYTES: usize = 10_000;
    if typed.len() > MOST_BYTES {
        return Err(invalid!(
            "{} is too long for cards: the limit is {MOST_BYTES} bytes"
                | "{} 太长了，不像是牌：最多 {MOST_BYTES} 个字节",
            quote(typed)
        ));
    }
    Ok(folded(typed))
}
