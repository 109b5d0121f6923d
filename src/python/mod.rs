//! The bindings: they convert arguments, call the core and map its errors.
#![deny(clippy::disallowed_methods, clippy::map_err_ignore, clippy::let_underscore_must_use)]

mod bots;
mod classic;
mod convert;
mod game24;
mod imports;
mod registering;
mod signals;
mod value_objects;
mod zhajinhua;

use pyo3::exceptions::PyImportError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyCFunction, PyModule};

/// The compiled core of cardtable. Import its names from the public modules.
#[pymodule]
fn _core(core: &Bound<'_, PyModule>) -> PyResult<()> {
    refuse_sub_interpreter()?;
    core.add("__version__", env!("CARGO_PKG_VERSION"))?;
    add_part(core, "classic", "cardtable", classic::register)?;
    add_part(core, "game24", "cardtable.game24", game24::register)?;
    add_part(core, "zhajinhua", "cardtable.zhajinhua", zhajinhua::register)?;
    add_part(core, "bots", "cardtable.bots", bots::register)
}

/// The bindings keep Python objects in statics, which all the interpreters of a process would share.
fn refuse_sub_interpreter() -> PyResult<()> {
    // SAFETY: a module is initialised on an attached thread, which has an interpreter.
    match unsafe { ffi::PyInterpreterState_GetID(ffi::PyInterpreterState_Get()) } {
        0 => Ok(()),
        _ => Err(PyImportError::new_err(
            "cardtable cannot be imported in a sub-interpreter: use threads or processes instead",
        )),
    }
}

/// Adds the submodule `name`, whose functions say that they live in `public`: `help` shows that
/// name, and a pickled function keeps it.
fn add_part(
    core: &Bound<'_, PyModule>,
    name: &str,
    public: &str,
    register: fn(&Bound<'_, PyModule>) -> PyResult<()>,
) -> PyResult<()> {
    let (py, full_name) = (core.py(), format!("cardtable._core.{name}"));
    let part = PyModule::new(py, &full_name)?;
    register(&part)?;
    for function in part.dict().values().iter().filter(PyAnyMethods::is_instance_of::<PyCFunction>) {
        function.setattr("__module__", public)?;
    }
    imports::loaded_modules(py)?.set_item(full_name, &part)?;
    core.add(name, part)
}
