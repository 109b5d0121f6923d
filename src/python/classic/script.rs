//! The globals that the script's functions read: the caller's own, those of the script that it has
//! the functions from, or else `cardtable`'s.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::python::imports;

pub struct Script<'py> {
    pub py: Python<'py>,
    /// The caller's globals, if it has imported our dealer in place of the script's.
    globals: Option<Bound<'py, PyDict>>,
    /// Those of the script through which the caller reaches our dealer, if it never fetched it from us.
    lender: Option<Bound<'py, PyDict>>,
}

impl<'py> Script<'py> {
    /// The lists of `cardtable` itself.
    pub fn of_package(py: Python<'py>) -> Self {
        Self { py, globals: None, lender: None }
    }

    pub fn of_caller(py: Python<'py>) -> PyResult<Self> {
        let Some(globals) = imports::callers_globals(py)? else { return Ok(Self::of_package(py)) };
        let lender = imports::lender(&globals)?;
        let names = [intern!(py, "fapai"), intern!(py, "create_card")];
        for (name, ours) in names.into_iter().zip(imports::dealing_functions(py)?) {
            if globals.get_item(name)?.is_some_and(|function| function.is(ours)) {
                return Ok(Self { py, globals: Some(globals), lender });
            }
        }
        Ok(Self { py, globals: None, lender })
    }

    /// One of `list_user`, `list_num`, `list_colour` and `list_card`.
    pub fn list(&self, name: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        match self.global(name)? {
            Some(own) if !imports::was_exported(&own, name)? => Ok(own),
            _ => imports::script_list(name),
        }
    }

    /// What `random.shuffle` means in the script.
    pub fn shuffle(&self) -> PyResult<Bound<'py, PyAny>> {
        let name = intern!(self.py, "shuffle");
        let own = self.global(intern!(self.py, "random"))?.map(|random| random.getattr_opt(name));
        own.transpose()?.flatten().map_or_else(|| imports::random(self.py)?.getattr(name), Ok)
    }

    fn global(&self, name: &Bound<'py, PyString>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.globals
            .iter()
            .chain(&self.lender)
            .find_map(|globals| globals.get_item(name).transpose())
            .transpose()
    }
}
