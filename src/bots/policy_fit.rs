use super::policy::Weights;

pub const WEIGHTS: Weights = [[0.0; 32]; 32];
