//! Everything that the bindings import from Python, each on first use.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyModule, PyString};

fn imported<'a, 'py>(
    cell: &'a PyOnceLock<Py<PyModule>>,
    py: Python<'py>,
    name: &str,
) -> PyResult<&'a Bound<'py, PyModule>> {
    if let Some(module) = cell.get(py) {
        return Ok(module.bind(py));
    }
    // Imported outside the cell's lock, which would otherwise wait on Python's import lock.
    let module = py.import(name)?.unbind();
    Ok(cell.get_or_init(py, || module).bind(py))
}

/// One of the script's lists, as `cardtable` holds it now.
pub fn shared_list<'py>(name: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
    static CARDTABLE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let package = imported(&CARDTABLE, name.py(), "cardtable")?;
    // The dict is quicker to ask, and `getattr` words the error.
    package.dict().get_item(name)?.map_or_else(|| package.getattr(name), Ok)
}

/// What the dealers remember of `cardtable.list_card`.
pub fn shared_memory(py: Python<'_>) -> PyResult<&Bound<'_, PyDict>> {
    static MEMORY: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    MEMORY.import(py, "cardtable._dealer", "shared_memory")
}

/// Whether the `list_colour` and `list_num` of `cardtable`, or of a script, make this card.
pub fn is_in_an_edited_deck(card: &Bound<'_, PyAny>) -> PyResult<bool> {
    static FUNCTION: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    FUNCTION.import(card.py(), "cardtable._dealer", "is_in_an_edited_deck")?.call1((card,))?.is_truthy()
}

pub fn add_chinese(error: &Bound<'_, PyAny>, chinese: &str) -> PyResult<()> {
    static FUNCTION: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    FUNCTION.import(error.py(), "cardtable._language", "add_chinese")?.call1((error, chinese)).map(drop)
}

pub fn random(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static RANDOM: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    imported(&RANDOM, py, "random")
}

/// `sys.modules`.
pub fn loaded_modules(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    static SYS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    imported(&SYS, py, "sys")?.getattr(intern!(py, "modules"))
}

/// A new `reprlib.Repr`, which prints any object briefly.
pub fn short_printer(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    py.import("reprlib")?.call_method0("Repr")
}

/// The function by which a pickle calls a class with keywords.
pub fn call_with_keywords(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    py.import("copyreg")?.getattr("__newobj_ex__")
}

/// NumPy's classes `ndarray` and `integer`, if someone has imported NumPy.
pub fn numpy_classes(py: Python<'_>) -> PyResult<Option<&[Py<PyAny>; 2]>> {
    static CLASSES: PyOnceLock<[Py<PyAny>; 2]> = PyOnceLock::new();
    if CLASSES.get(py).is_none()
        && let Some(numpy) = loaded_modules(py)?.cast::<PyDict>()?.get_item(intern!(py, "numpy"))?
        && let (Some(ndarray), Some(integer)) = (numpy.getattr_opt("ndarray")?, numpy.getattr_opt("integer")?)
    {
        CLASSES.get_or_init(py, || [ndarray.unbind(), integer.unbind()]);
    }
    Ok(CLASSES.get(py))
}

pub fn mapping_class(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    static MAPPING: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    MAPPING.import(py, "collections.abc", "Mapping")
}

/// `fractions.Fraction`.
pub fn fraction_class(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    static FRACTIONS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    imported(&FRACTIONS, py, "fractions")?.getattr(intern!(py, "Fraction"))
}

/// NumPy. Call this before the `numpy` crate, which panics if it cannot import NumPy itself.
pub fn numpy(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static NUMPY: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    imported(&NUMPY, py, "numpy")
}

/// The members of `Category`, by value.
pub fn categories(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    static CATEGORY: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    imported(&CATEGORY, py, "cardtable._category")?.getattr(intern!(py, "BY_VALUE"))
}

/// A function of a module of `cardtable._display`.
pub fn display<'py>(py: Python<'py>, module: &str, function: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import(format!("cardtable._display.{module}"))?.getattr(function)
}

/// A picture of a tuple of `Card` objects.
pub fn cards_svg<'py>(cards: Bound<'py, pyo3::types::PyTuple>) -> PyResult<Bound<'py, PyAny>> {
    display(cards.py(), "drawings", "cards_svg")?.call1((cards,))
}

/// A list of `Expression` objects or of `Hand` objects that draws itself in a notebook.
pub fn drawn_list<'py>(items: Bound<'py, PyList>) -> PyResult<Bound<'py, PyAny>> {
    static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    CLASS.import(items.py(), "cardtable._drawn_list", "DrawnList")?.call1((items,))
}

pub fn progress_bar(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    static PROGRESS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    imported(&PROGRESS, py, "cardtable._display.progress")?.getattr(intern!(py, "ProgressBar"))
}

pub fn frames(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static FRAMES: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    imported(&FRAMES, py, "cardtable._frames")
}

/// The text of the assistant's last message in a chat. What is no chat comes back as it is.
pub fn reply_in<'py>(chat: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    static FUNCTION: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    FUNCTION.import(chat.py(), "cardtable._chats", "reply_in")?.call1((chat,))
}

pub fn illegal_action(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    py.import("cardtable._illegal_action")?.getattr("IllegalAction")
}

/// The SHA-256 of `value` as JSON, whatever the order of its keys.
pub fn json_digest<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (py, sorted) =
        (value.py(), pyo3::types::IntoPyDict::into_py_dict([("sort_keys", true)], value.py())?);
    let bytes = py.import("json")?.call_method("dumps", (value,), Some(&sorted))?.call_method0("encode")?;
    py.import("hashlib")?.call_method1("sha256", (bytes,))?.call_method0("hexdigest")
}
