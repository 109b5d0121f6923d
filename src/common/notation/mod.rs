//! How cards are written: ranks and suits, a hand of numbers, a hand of playing cards.

mod marks;
mod numbers;
mod playing_cards;

pub use marks::{Joker, Suit, face_rank, rank_name, read_rank};
pub use numbers::{Faces, NumberList, read_card_number, read_number, read_numbers};
pub use playing_cards::{PlayingCard, read_playing_card, read_playing_cards};

use std::borrow::Cow;

use super::error::{Result, invalid};
use super::text::{folded, quote};

/// The text of a hand after [`folded`], or an error if the text is far too long to be a hand.
fn hand_text(typed: &str) -> Result<Cow<'_, str>> {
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
