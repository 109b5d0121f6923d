//! Cuts text, as people and language models write it, into numbers, signs and words.

mod numerals;
mod token;
pub mod vocabulary;

pub use numerals::with_numerals_read;
pub use token::{
    STYLE_COMMANDS, Token, is_bare_fraction, next_token, raised_number, token_at, tokens, undecorated,
};
pub use vocabulary::Word;
