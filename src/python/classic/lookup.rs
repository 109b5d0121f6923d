//! Looks a name up in the file that imported the dealer, and then in `cardtable`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::python::imports;

/// Deals from the lists in a file's globals.
// Its methods are in `dealer.rs`, and its Python half in `_dealer.py`.
#[pyclass(frozen, subclass, module = "cardtable._core.classic")]
pub struct Dealer {
    /// The file's globals.
    #[pyo3(get)]
    pub script: Py<PyDict>,
    /// Lists that the file imported from `cardtable`, which has been given others since.
    #[pyo3(get)]
    pub replaced: Py<PyDict>,
    /// What tells an old deck from cards to keep: see `list_card.rs`.
    #[pyo3(get)]
    pub memory: Py<PyDict>,
    /// Set once the file is seen to have imported a dealing function.
    pub is_imported: AtomicBool,
}

/// One of `list_user`, `list_num`, `list_colour` and `list_card`.
pub fn list<'py>(dealer: &Bound<'py, Dealer>, name: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
    let shared = imports::shared_list(name)?;
    Ok(own_value(dealer, name, &shared)?.unwrap_or(shared))
}

/// What `random.shuffle` means in the file.
pub fn shuffle<'py>(dealer: &Bound<'py, Dealer>) -> PyResult<Bound<'py, PyAny>> {
    let py = dealer.py();
    let (usual, name) = (imports::random(py)?, intern!(py, "shuffle"));
    if let Some(own) = own_value(dealer, intern!(py, "random"), usual)?
        && let Some(shuffle) = own.getattr_opt(name)?
    {
        return Ok(shuffle);
    }
    usual.getattr(name)
}

/// What the file holds under `name`, if that takes the place of `shared`.
pub fn own_value<'py>(
    dealer: &Bound<'py, Dealer>,
    name: &Bound<'py, PyString>,
    shared: &Bound<'py, PyAny>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let (py, Dealer { script, replaced, .. }) = (dealer.py(), dealer.get());
    let Some(own) = script.bind(py).get_item(name)? else { return Ok(None) };
    if own.is(shared) || replaced.bind(py).get_item(name)?.is_some_and(|list| list.is(&own)) {
        return Ok(None);
    }
    Ok(is_imported(dealer)?.then_some(own))
}

/// A file that only calls `cardtable.fapai()` has imported no dealer, and its names mean nothing here.
pub fn is_imported(dealer: &Bound<'_, Dealer>) -> PyResult<bool> {
    let known = &dealer.get().is_imported;
    if !known.load(Relaxed) && dealer.call_method0(intern!(dealer.py(), "is_in_script"))?.is_truthy()? {
        known.store(true, Relaxed);
    }
    Ok(known.load(Relaxed))
}
