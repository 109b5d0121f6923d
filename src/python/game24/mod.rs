//! `cardtable.game24`.

mod attempt;
mod batches;
mod checking;
mod command_line;
mod describing;
mod expression;
mod game;
mod generating;
mod numbers;
mod puzzle;
mod rules;
mod solving;
mod verdict;

use pyo3::prelude::*;

use super::registering::add_functions;
use crate::game24::Rules;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<rules::PyRules>()?;
    module.add_class::<expression::PyExpression>()?;
    module.add_class::<expression::PyStep>()?;
    module.add_class::<verdict::PyVerdict>()?;
    module.add_class::<puzzle::PyPuzzle>()?;
    module.add_class::<attempt::PyAttempt>()?;
    module.add("STANDARD", rules::PyRules(Rules::STANDARD))?;
    module.add("TV_COUNTDOWN", rules::PyRules(Rules::TV_COUNTDOWN))?;
    add_functions!(
        module,
        solving::solve,
        solving::solvable,
        solving::solutions,
        solving::closest,
        solving::targets
    );
    add_functions!(
        module,
        solving::solve_many,
        solving::solvable_many,
        solving::targets_many,
        command_line::_count_cards,
        command_line::_guess_encoding,
        command_line::_read_game,
        command_line::_solve_rows
    );
    add_functions!(
        module,
        checking::check,
        checking::check_many,
        checking::extract,
        checking::grade,
        checking::grade_many,
        describing::describe_many,
        checking::solution_index
    );
    add_functions!(
        module,
        rules::_read_rules,
        attempt::_simplest,
        generating::generate,
        generating::difficulty,
        generating::_difficulty_features
    );
    Ok(())
}
