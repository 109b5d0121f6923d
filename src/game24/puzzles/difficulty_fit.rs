//! The coefficients of the difficulty model, written by `benches/fit_difficulty.py`.

/// What each feature adds to the cost of a solution.
#[rustfmt::skip]
pub const WEIGHTS: [f64; 16] = [
    -0.383, // sum of the cards, in kings
    0.626,  // different cards
    -0.761, // aces
    0.109,  // different cards that divide 24, aces aside
    -0.709, // steps that make 1
    -0.122, // steps that make another divisor of 24
    0.706,  // log size of the steps on the way
    2.047,  // steps that make a fraction
    -0.573, // products other than 24, with no factor of 1
    0.667,  // divisions, other than by 1 or by an equal
    -0.448, // a card cancelled by its twin
    0.367,  // a result subtracted from a card
    -0.336, // steps that add or subtract 1
    -0.399, // ends by joining two pairs
    -0.455, // ends with the lowest card
    -0.727, // ends with 12 + 12
];

/// The slowness that 0%, 5%, ... 100% of the solvable hands lie below.
#[rustfmt::skip]
pub const KNOTS: [f64; 21] = [
    -2.872, -0.633, 0.234, 0.560, 0.819, 1.006, 1.205, 1.366, 1.539, 1.684, 1.861,
    2.025, 2.196, 2.411, 2.618, 2.865, 3.099, 3.386, 3.813, 4.608, 9.149,
];
