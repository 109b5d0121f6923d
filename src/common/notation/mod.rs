//! How cards are written: ranks and suits, a hand of numbers, a hand of playing cards.

mod hand_text;
mod marks;
mod numbers;
mod playing_cards;

pub use marks::{Joker, Suit, face_rank, rank_name, read_rank};
pub use numbers::{Faces, NumberList, read_card_number, read_number, read_numbers};
pub use playing_cards::{PlayingCard, read_playing_card, read_playing_cards};
