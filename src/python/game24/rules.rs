//! `Rules`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::common::notation::Faces;
use crate::game24::{Operators, Rules, Wider};
use crate::python::convert::errors::wrong_type;
use crate::python::convert::expected::Discard;
use crate::python::convert::options::Given;
use crate::python::value_objects::{self, options_methods};

/// What a solution may do.
///
/// - `use_all`: every card must be used.
/// - `fractions`, `negatives`: the result of a step may be one. Zero is always allowed.
/// - `operators`: any of `+-*/`.
/// - `faces_as_ten`: J, Q and K count 10 in place of 11, 12 and 13.
///
/// The wider rules combine, and the options above still hold:
///
/// - `powers`: `a^b` with a rational result, such as `8^(1/3)`. A negative base needs a whole exponent, and
///   0 a positive one. It is typed as `2^3`, `2**3`, `2³` or `2^{3}`, and the 3 is a card. `-2^2` is
///   `-(2^2)`, and `2^3^2` is `2^(3^2)`.
/// - `factorials`: `n!` for a whole n of 0 or more. A closing ! is a factorial, unless it follows the
///   target.
/// - `roots`: a square root that is rational, typed as `√9`, `根号9`, `sqrt(9)` or `\sqrt{9}`.
/// - `joined`: cards of 0 to 9 side by side as one number, with no leading zero. Results are never joined.
/// - `ordered`: the cards must stand from left to right as they are given.
///
/// Under the wider rules the solver takes up to five cards. It tries every step whose numerator and
/// denominator are within 10**18, and "no solution" means none within that limit. `solutions`,
/// `solution_index` and `difficulty` refuse these rules. A formula then prints with ^ and sqrt, so it is no
/// Python code.
///
/// For `check`, `3!!` and `√4!` can be read two ways, and get the reason "syntax". An irrational step gets
/// "operator", and so does a leading minus in an exponent or under `ordered`. Cards out of order get
/// "cards".
///
/// >>> Rules(fractions=False).replace(operators="+*")
/// Rules(fractions=False, operators='+*')
#[pyclass(name = "Rules", module = "cardtable.game24", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyRules(pub Rules);

options_methods! {
    PyRules,
    #[new]
    #[pyo3(
        signature = (*, use_all = Given::OMITTED, fractions = Given::OMITTED, negatives = Given::OMITTED, operators = Given::OMITTED, faces_as_ten = Given::OMITTED, powers = Given::OMITTED, factorials = Given::OMITTED, roots = Given::OMITTED, joined = Given::OMITTED, ordered = Given::OMITTED),
        text_signature = "(*, use_all=True, fractions=True, negatives=True, operators='+-*/', faces_as_ten=False, powers=False, factorials=False, roots=False, joined=False, ordered=False)"
    )]
    #[expect(clippy::too_many_arguments, reason = "one for each keyword")]
    fn new(
        use_all: Given,
        fractions: Given,
        negatives: Given,
        operators: Given,
        faces_as_ten: Given,
        powers: Given,
        factorials: Given,
        roots: Given,
        joined: Given,
        ordered: Given,
    ) -> PyResult<Self> {
        let read_operators = |given: Bound<'_, PyAny>| -> PyResult<_> {
            let text = given
                .cast::<PyString>()
                .or_none().ok_or_else(|| wrong_type("operators must be text, such as '+-*'", &given))?;
            Ok(Operators::read(&text.to_string_lossy())?)
        };
        Ok(Self(Rules {
            use_all: use_all.flag_or(true, "use_all")?,
            fractions: fractions.flag_or(true, "fractions")?,
            negatives: negatives.flag_or(true, "negatives")?,
            operators: operators.0.map_or(Ok(Operators::ALL), read_operators)?,
            faces: if faces_as_ten.flag_or(false, "faces_as_ten")? {
                Faces::Ten
            } else {
                Faces::ElevenToThirteen
            },
            wider: Wider {
                powers: powers.flag_or(false, "powers")?,
                factorials: factorials.flag_or(false, "factorials")?,
                roots: roots.flag_or(false, "roots")?,
                joined: joined.flag_or(false, "joined")?,
                ordered: ordered.flag_or(false, "ordered")?,
            },
        }))
    }

    /// Whether every card must be used.
    #[getter]
    fn use_all(&self) -> bool {
        self.0.use_all
    }

    /// Whether a step may give a fraction.
    #[getter]
    fn fractions(&self) -> bool {
        self.0.fractions
    }

    /// Whether a step may go below zero.
    #[getter]
    fn negatives(&self) -> bool {
        self.0.negatives
    }

    /// The operators allowed, in the order `+-*/`.
    #[getter]
    fn operators(&self) -> String {
        self.0.operators.to_string()
    }

    /// Whether J, Q and K count 10.
    #[getter]
    fn faces_as_ten(&self) -> bool {
        self.0.faces == Faces::Ten
    }

    /// Whether `a^b` is allowed, where the result is rational.
    #[getter]
    fn powers(&self) -> bool {
        self.0.wider.powers
    }

    /// Whether `n!` is allowed.
    #[getter]
    fn factorials(&self) -> bool {
        self.0.wider.factorials
    }

    /// Whether a square root is allowed, where it is rational.
    #[getter]
    fn roots(&self) -> bool {
        self.0.wider.roots
    }

    /// Whether cards of 0 to 9 may stand side by side as one number.
    #[getter]
    fn joined(&self) -> bool {
        self.0.wider.joined
    }

    /// Whether the cards must stand from left to right as they are given.
    #[getter]
    fn ordered(&self) -> bool {
        self.0.wider.ordered
    }

    /// Return the options as a dict that JSON can hold and `Rules(**options)` takes.
    fn to_dict<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let basic = ["use_all", "fractions", "negatives", "operators", "faces_as_ten"];
        value_objects::attributes(slf, &[basic, ["powers", "factorials", "roots", "joined", "ordered"]].concat())
    }
}

/// The argument `rules=`, if it is given and is not None.
#[inline]
pub fn given_rules(rules: &Given) -> PyResult<Option<Rules>> {
    let Some(rules) = rules.0.as_ref().filter(|rules| !rules.is_none()) else { return Ok(None) };
    if let Ok(rules) = rules.cast_exact::<PyRules>() {
        return Ok(Some(rules.get().0));
    }
    let name = rules
        .cast::<PyString>()
        .or_none()
        .ok_or_else(|| wrong_type("rules must be a game24.Rules or a preset's name", rules))?;
    Ok(Some(Rules::named(&name.to_string_lossy())?))
}

/// The argument `rules=` of a call that takes no puzzle.
pub fn read_rules(rules: &Given) -> PyResult<Rules> {
    Ok(given_rules(rules)?.unwrap_or(Rules::STANDARD))
}

/// The `Rules` that the argument `rules=` stands for.
#[pyfunction]
pub fn _read_rules(rules: Given) -> PyResult<PyRules> {
    read_rules(&rules).map(PyRules)
}
