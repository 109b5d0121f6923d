//! Lists of words and phrases, and where a text holds one of them.

use crate::game24::checker::tokens::vocabulary::after_word;

/// Items in lower case, with `|` between them.
pub struct WordList {
    items: &'static str,
    /// A bit for how each item starts. Most words of a reply start no item, and are then spared the search.
    start_bits: [u64; 4],
}

pub const fn list(items: &'static str) -> WordList {
    let (bytes, mut start_bits, mut at) = (items.as_bytes(), [0; 4], 0);
    while at < bytes.len() {
        if at == 0 || bytes[at - 1] == b'|' {
            let bit = start_bit(bytes.split_at(at).1);
            start_bits[bit / 64] |= 1 << (bit % 64);
        }
        at += 1;
    }
    WordList { items, start_bits }
}

/// A hash, below 256, of a word's first two letters, or else of the first character.
const fn start_bit(text: &[u8]) -> usize {
    let hash = match *text {
        [first @ b'a'..=b'z', second @ b'a'..=b'z', ..] | [0xe0..=0xef, first, second, ..] => {
            first.wrapping_mul(29).wrapping_add(second)
        }
        [first, ..] => first,
        [] => 0,
    };
    hash as usize
}

impl WordList {
    /// False if no item can start `text`, which is trimmed and in lower case. This is far quicker than to look.
    #[inline]
    pub fn may_start(&self, text: &str) -> bool {
        let bit = start_bit(text.as_bytes());
        self.start_bits[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub fn items(&self) -> impl Iterator<Item = &'static str> {
        self.items.split('|')
    }

    /// What follows each item that `text` starts with.
    #[inline]
    pub fn after_each<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let text = text.trim_ascii_start();
        let items = if self.may_start(text) { self.items.as_bytes() } else { &[] };
        let (all, first) = (self.items, text.bytes().next().unwrap_or(b'|'));
        let after = move |item: &str| {
            let is_word = item.ends_with(|last: char| last.is_ascii_alphabetic());
            if is_word { after_word(text, item) } else { text.strip_prefix(item) }
        };
        // To look for the first byte is several times quicker than to split the list.
        (0..items.len())
            .filter(move |&at| items[at] == first && (at == 0 || items[at - 1] == b'|'))
            .filter_map(move |at| all[at..].split('|').next())
            .filter_map(after)
            .map(str::trim_ascii_start)
    }

    /// What follows the first item that `text` starts with.
    pub fn after<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.after_each(text).next()
    }

    pub fn starts(&self, text: &str) -> bool {
        self.after(text).is_some()
    }

    pub fn is_in(&self, text: &str) -> bool {
        word_starts(text).any(|at| self.starts(&text[at..]))
    }

    pub fn is_at_end_of(&self, text: &str) -> bool {
        word_starts(text).any(|at| self.after_each(&text[at..]).any(str::is_empty))
    }
}

/// Where an English word, a "n't", a Chinese character or a sign starts.
pub fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let is_inside_word = |at: usize, mark: char| {
        mark.is_ascii_alphanumeric() && text[..at].ends_with(|last: char| last.is_ascii_alphanumeric())
    };
    let starts = move |&(at, mark): &(usize, char)| {
        mark != ' ' && (!is_inside_word(at, mark) || text[at..].starts_with("n't"))
    };
    text.char_indices().filter(starts).map(|(at, _)| at)
}
