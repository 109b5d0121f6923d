//! Finds the lists for one call of a dealer: in the calling file, if that imported the function from the
//! script; then in the script, which is the file that imported it from `cardtable`; then in `cardtable`.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyCFunction, PyDict, PyList, PyString};

use super::dealer::Dealer;
use crate::python::imports;

pub struct Script<'py> {
    pub py: Python<'py>,
    /// The script's globals; `None` if they hold no dealing function, as after a plain `import cardtable`.
    importer: Option<Bound<'py, PyDict>>,
    second_file: Option<SecondFile<'py>>,
}

/// A calling file that has imported the dealer from the script, as in `from game import fapai`.
struct SecondFile<'py> {
    globals: Bound<'py, PyDict>,
    /// `from game import *` copies these lists of the script, and they are not the second file's own.
    lists_at_import: Bound<'py, PyList>,
}

impl<'py> Script<'py> {
    /// The lists of `cardtable` itself.
    pub fn of_package(py: Python<'py>) -> Self {
        Self { py, importer: None, second_file: None }
    }

    /// The globals that `create_card` and `fapai` read. A file counts if it holds either function.
    pub fn of(dealer: &Bound<'py, Dealer>) -> PyResult<Self> {
        Self::holding(dealer, &[intern!(dealer.py(), "fapai"), intern!(dealer.py(), "create_card")])
    }

    /// The globals whose lists `deal` warns of. A file counts if it holds any of the three functions.
    pub fn for_deal(dealer: &Bound<'py, Dealer>) -> PyResult<Self> {
        let py = dealer.py();
        Self::holding(dealer, &[intern!(py, "deal"), intern!(py, "fapai"), intern!(py, "create_card")])
    }

    fn holding(dealer: &Bound<'py, Dealer>, names: &[&Bound<'py, PyString>]) -> PyResult<Self> {
        let py = dealer.py();
        let bound = dealer.get().script.bind(py);
        let importer = names.iter().any(|name| dealer_at(bound, name).is_some()).then(|| bound.clone());
        let is_second_file = |caller: &Bound<'py, PyDict>| {
            !caller.is(bound)
                && names.iter().any(|name| dealer_at(caller, name).is_some_and(|held| held.is(dealer)))
        };
        let second_file = imports::callers_globals(py)?.filter(is_second_file).map(|globals| SecondFile {
            globals,
            lists_at_import: dealer.get().lists_at_import.bind(py).clone(),
        });
        Ok(Self { py, importer, second_file })
    }

    /// Whether a file's globals are read, and not only the lists of `cardtable`.
    pub fn reads_a_file(&self) -> bool {
        self.importer.is_some() || self.second_file.is_some()
    }

    pub fn has_second_file(&self) -> bool {
        self.second_file.is_some()
    }

    /// One of `list_user`, `list_num`, `list_colour` and `list_card`.
    pub fn list(&self, name: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        self.own_list(name)?.map_or_else(|| imports::script_list(name), Ok)
    }

    /// The user's list of that name; `None` if there is none, or it was imported from `cardtable`.
    pub fn own_list(&self, name: &Bound<'py, PyString>) -> PyResult<Option<Bound<'py, PyAny>>> {
        match self.second_files_list(name)? {
            None => self.importer.as_ref().map_or(Ok(None), |globals| unless_exported(globals, name)),
            own => Ok(own),
        }
    }

    /// What `random.shuffle` means in the script, or in a second file that has a list of its own.
    pub fn shuffle(&self) -> PyResult<Bound<'py, PyAny>> {
        let (py, name) = (self.py, intern!(self.py, "shuffle"));
        let has_list = |name| self.second_files_list(&PyString::new(py, name)).is_ok_and(|own| own.is_some());
        let second_file = self.second_file.as_ref().filter(|_| LISTS.into_iter().any(has_list));
        let mut files = second_file.map(|second_file| &second_file.globals).into_iter().chain(&self.importer);
        let random = files.find_map(|globals| globals.get_item(intern!(py, "random")).ok()?);
        let own = random.map(|random| random.getattr_opt(name)).transpose()?.flatten();
        own.map_or_else(|| imports::random(py)?.getattr(name), Ok)
    }

    /// The second file's list of that name, if it came from neither `cardtable` nor the script.
    fn second_files_list(&self, name: &Bound<'py, PyString>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(SecondFile { globals, lists_at_import }) = &self.second_file else { return Ok(None) };
        let present = self.importer.as_ref().and_then(|script| script.get_item(name).ok()?);
        let is_scripts =
            |list: &Bound<'py, PyAny>| lists_at_import.iter().chain(present).any(|own| own.is(list));
        Ok(unless_exported(globals, name)?.filter(|list| !is_scripts(list)))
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

/// The dealer whose function stands under `name`, perhaps inside decorators that use `functools.wraps`.
fn dealer_at<'py>(globals: &Bound<'py, PyDict>, name: &Bound<'py, PyString>) -> Option<Bound<'py, Dealer>> {
    const MOST_DECORATORS: usize = 10;
    let (py, mut function) = (name.py(), globals.get_item(name).ok()??);
    for _ in 0..MOST_DECORATORS {
        if function.is_instance_of::<PyCFunction>() {
            return function.getattr(intern!(py, "__self__")).ok()?.cast_into().ok();
        }
        function = function.getattr_opt(intern!(py, "__wrapped__")).ok()??;
    }
    None
}
