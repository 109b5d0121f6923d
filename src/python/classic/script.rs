//! The globals that one call of a dealer reads: its script's, and behind those the lists of `cardtable`.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyCFunction, PyDict, PyList, PyString};

use super::dealer::Dealer;
use crate::python::imports;

pub struct Script<'py> {
    pub py: Python<'py>,
    /// The globals that the dealer is bound to, while they hold a dealer.
    importer: Option<Bound<'py, PyDict>>,
    borrower: Option<Borrower<'py>>,
}

/// A calling file that has imported the dealer from the script, as in `from game import fapai`.
struct Borrower<'py> {
    globals: Bound<'py, PyDict>,
    /// The script's lists, which the file may have imported too.
    lent_lists: Bound<'py, PyList>,
}

impl<'py> Script<'py> {
    /// The lists of `cardtable` itself.
    pub fn of_package(py: Python<'py>) -> Self {
        Self { py, importer: None, borrower: None }
    }

    /// A file counts if it holds `create_card` or `fapai`, or `with_deal` if it holds `deal`.
    pub fn of(dealer: &Bound<'py, Dealer>, with_deal: bool) -> PyResult<Self> {
        let py = dealer.py();
        let names = [intern!(py, "fapai"), intern!(py, "create_card"), intern!(py, "deal")];
        let names = &names[..2 + usize::from(with_deal)];
        let bound = dealer.get().script.bind(py);
        let importer = names.iter().any(|name| dealer_at(bound, name).is_some()).then(|| bound.clone());
        let is_borrower = |caller: &Bound<'py, PyDict>| {
            !caller.is(bound)
                && names.iter().any(|name| dealer_at(caller, name).is_some_and(|held| held.is(dealer)))
        };
        let borrower = imports::callers_globals(py)?
            .filter(is_borrower)
            .map(|globals| Borrower { globals, lent_lists: dealer.get().lent_lists.bind(py).clone() });
        Ok(Self { py, importer, borrower })
    }

    /// Whether any file's globals count.
    pub fn is_a_file(&self) -> bool {
        self.importer.is_some() || self.borrower.is_some()
    }

    /// One of `list_user`, `list_num`, `list_colour` and `list_card`.
    pub fn list(&self, name: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        self.own_list(name)?.map_or_else(|| imports::script_list(name), Ok)
    }

    /// The list of that name, unless it is left to `cardtable`.
    pub fn own_list(&self, name: &Bound<'py, PyString>) -> PyResult<Option<Bound<'py, PyAny>>> {
        match self.borrowers_list(name)? {
            None => self.importer.as_ref().map_or(Ok(None), |globals| unless_exported(globals, name)),
            own => Ok(own),
        }
    }

    /// What `random.shuffle` means in the script, or in a borrower that has a list of its own.
    pub fn shuffle(&self) -> PyResult<Bound<'py, PyAny>> {
        let (py, name) = (self.py, intern!(self.py, "shuffle"));
        let has_list = |name| self.borrowers_list(&PyString::new(py, name)).is_ok_and(|own| own.is_some());
        let borrower = self.borrower.as_ref().filter(|_| LISTS.into_iter().any(has_list));
        let mut files = borrower.map(|borrower| &borrower.globals).into_iter().chain(&self.importer);
        let random = files.find_map(|globals| globals.get_item(intern!(py, "random")).ok()?);
        let own = random.map(|random| random.getattr_opt(name)).transpose()?.flatten();
        own.map_or_else(|| imports::random(py)?.getattr(name), Ok)
    }

    /// The borrower's list of that name, if it came from neither `cardtable` nor the script.
    fn borrowers_list(&self, name: &Bound<'py, PyString>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(Borrower { globals, lent_lists }) = &self.borrower else { return Ok(None) };
        let present = self.importer.as_ref().and_then(|script| script.get_item(name).ok()?);
        let is_lent = |list: &Bound<'py, PyAny>| lent_lists.iter().chain(present).any(|lent| lent.is(list));
        Ok(unless_exported(globals, name)?.filter(|list| !is_lent(list)))
    }
}

const LISTS: [&str; 4] = ["list_user", "list_num", "list_colour", "list_card"];

fn unless_exported<'py>(
    globals: &Bound<'py, PyDict>,
    name: &Bound<'py, PyString>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    match globals.get_item(name)? {
        Some(own) if !imports::was_exported(&own, name)? => Ok(Some(own)),
        _ => Ok(None),
    }
}

/// The dealer whose function stands under `name`.
fn dealer_at<'py>(globals: &Bound<'py, PyDict>, name: &Bound<'py, PyString>) -> Option<Bound<'py, Dealer>> {
    let function = globals.get_item(name).ok()??.cast_into::<PyCFunction>().ok()?;
    function.getattr(intern!(name.py(), "__self__")).ok()?.cast_into().ok()
}
