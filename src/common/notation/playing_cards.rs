//! Cards with suits, in any of the usual notations.

use smallvec::SmallVec;

use super::hand_text;
use super::marks::{Mark, Suit, face_rank, marks, rank_and_suit};
use crate::common::error::{Error, Result, invalid};
use crate::common::text::{is_delimiter, quote, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Joker {
    Small,
    Big,
    /// Typed without saying which.
    Either,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlayingCard {
    /// A rank of 2..=14 and a suit.
    Suited(u8, Suit),
    Joker(Joker),
}

/// Reads `♥10` and `Th`, the two forms that programs pass, without folding or splitting.
#[inline]
pub fn plain_card(text: &str) -> Option<(u8, Suit)> {
    let (rank, suit) = match text.as_bytes() {
        [0xe2, 0x99, 0xa0, rank @ ..] => (rank, Suit::Spades),
        [0xe2, 0x99, 0xa3, rank @ ..] => (rank, Suit::Clubs),
        [0xe2, 0x99, 0xa5, rank @ ..] => (rank, Suit::Hearts),
        [0xe2, 0x99, 0xa6, rank @ ..] => (rank, Suit::Diamonds),
        [rank @ .., letter] => (rank, Suit::from_letter(*letter)?),
        [] => return None,
    };
    match *rank {
        [digit @ b'2'..=b'9'] => Some((digit - b'0', suit)),
        [b'1', b'0'] => Some((10, suit)),
        [letter] => Some((face_rank(letter)?, suit)),
        _ => None,
    }
}

/// Reads text that holds exactly one card.
#[inline]
pub fn read_playing_card(typed: &str) -> Result<PlayingCard> {
    if let Some((rank, suit)) = plain_card(typed) {
        return Ok(PlayingCard::Suited(rank, suit));
    }
    match read_playing_cards(typed)?[..] {
        [card] => Ok(card),
        _ => Err(invalid!("{} is not one card, such as '♥10' or 'Th'", quote(typed))),
    }
}

/// Reads any number of cards from one string.
pub fn read_playing_cards(typed: &str) -> Result<SmallVec<[PlayingCard; 8]>> {
    let text = hand_text(typed)?;
    let mut cards = SmallVec::new();
    let mut words = words(text.trim_end().trim_end_matches('.')).filter(|word| !is_link(word.text));
    while let Some(word) = words.next() {
        if let Some((rank, suit)) = plain_card(word.text) {
            cards.push(PlayingCard::Suited(rank, suit));
            continue;
        }
        if let Some(joker) = joker_kind(word.text) {
            let noun = words.next().filter(|noun| noun.text.eq_ignore_ascii_case("joker"));
            cards.push(noun.map(|_| PlayingCard::Joker(joker)).ok_or_else(|| no_card(word.text))?);
            continue;
        }
        // A dash or a slash between whole cards, as in As-Kd-Qh, can mean nothing else.
        let parts: SmallVec<[&str; 3]> = if marks(word.text).is_some() {
            [word.text].into_iter().collect()
        } else {
            word.text.split(['-', '/', '+', '*']).collect()
        };
        for &part in &parts {
            let mut found =
                marks(part).filter(|found| !found.is_empty()).ok_or_else(|| no_card(word.text))?;
            if let ([Mark::Digits(_) | Mark::Rank(_) | Mark::Suit(_)], 1) = (&found[..], parts.len()) {
                // Half a card: the other half must be the next word, as in "♣ 2" or "ace of spades".
                let other_half = words.next().filter(|next| !next.gap.contains(is_delimiter));
                found.extend(
                    other_half
                        .and_then(|next| marks(next.text))
                        .filter(|half| half.len() == 1)
                        .into_iter()
                        .flatten(),
                );
            }
            push_cards(&found, part, &mut cards)?;
        }
    }
    Ok(cards)
}

fn is_link(word: &str) -> bool {
    ["of", "and", "the", "&", "-", "/", "+", "*", "和"].iter().any(|link| word.eq_ignore_ascii_case(link))
}

fn joker_kind(adjective: &str) -> Option<Joker> {
    let is_one_of = |names: &[&str]| names.iter().any(|name| adjective.eq_ignore_ascii_case(name));
    (is_one_of(&["big", "red"]).then_some(Joker::Big))
        .or(is_one_of(&["small", "little", "black"]).then_some(Joker::Small))
}

fn push_cards(mut marks: &[Mark], word: &str, cards: &mut SmallVec<[PlayingCard; 8]>) -> Result<()> {
    if marks.iter().all(|mark| matches!(mark, Mark::Digits(_) | Mark::Rank(_))) {
        return Err(invalid!("{} has no suit: cards need their suits here, as in '♠A' or 'As'", quote(word)));
    }
    while let Some(first) = marks.first() {
        if let Mark::Joker(joker) = first {
            cards.push(PlayingCard::Joker(*joker));
            marks = &marks[1..];
            continue;
        }
        let (pair, rest) = marks.split_at_checked(2).ok_or_else(|| no_card(word))?;
        let (rank, suit) = rank_and_suit(pair).ok_or_else(|| no_card(word))?;
        let rank = match rank {
            Mark::Rank(rank) => Some(rank),
            Mark::Digits(digits) => digits.parse().ok().filter(|pips| (2..=10).contains(pips)),
            Mark::Knight => {
                return Err(invalid!("{} is no card: the knight is not in the deck", quote(word)));
            }
            Mark::Suit(_) | Mark::Joker(_) => None,
        };
        cards.push(PlayingCard::Suited(rank.ok_or_else(|| no_card(word))?, suit));
        marks = rest;
    }
    Ok(())
}

#[cold]
fn no_card(word: &str) -> Error {
    invalid!(
        "{} is no card: write a suit and a rank of 2..10, J, Q, K or A, as in '♥10', 'Th' or '红桃10'",
        quote(word)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kinds_of_notation_read_alike() {
        let hand = [
            PlayingCard::Suited(14, Suit::Spades),
            PlayingCard::Suited(10, Suit::Hearts),
            PlayingCard::Joker(Joker::Big),
        ];
        for typed in [
            "As Th 大王",
            "♠A♥10大王",
            "ace of spades, the Ten of Hearts and red joker.",
            "A♠-10♥-🂿",
            "黑桃 A、红桃十、大鬼",
        ] {
            assert_eq!(read_playing_cards(typed).unwrap()[..], hand, "{typed}");
        }
    }

    #[test]
    fn half_a_card_is_never_joined_to_the_wrong_half() {
        for typed in ["A ♠K ♥Q ♦", "A, ♠", "♥1", "♥14", "♠♠", "AK♠", "-As", "red As", "A K Q"]
        {
            assert!(read_playing_cards(typed).is_err(), "{typed}");
        }
    }
}
