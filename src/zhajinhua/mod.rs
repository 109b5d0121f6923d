//! Zha Jin Hua and its relatives: any table's rules, dealing, and odds.

mod batches;
mod card;
mod category;
mod dealing;
mod deck;
mod description;
mod equity;
mod packed_scores;
mod ranking;
mod rules;
mod showdown;
mod simulation;
mod strength;
mod suit_classes;
pub mod table;

pub use batches::{CardInts, HandSlice, category_many, pack_many, score_many, showdown_many};
pub use card::{Card, CardSet, Cards, MOST_PLAYERS, settle_jokers};
pub use category::Category;
pub use dealing::{Dealer, Rounds, deal_many};
pub use deck::Deck;
pub use equity::{AtLeast, Equity, Method, Situation, equity, equity_many};
pub use packed_scores::{PackedScores, Score};
pub use ranking::{Ranking, all_hands};
pub use rules::{A23, CategoryOrder, RANKS, Ranks, RuleOptions, Rules, Special235, SuitTies};
pub use simulation::{Simulation, simulate};
pub use suit_classes::{SuitClasses, representative};
