//! Runs long work without the GIL, and stops it on Ctrl-C.
#![expect(clippy::disallowed_methods, reason = "each error that is asked about here is also returned")]

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use super::imports;
use crate::common::error::Result;
use crate::common::parallel::{StopCheck, Workers};

/// How often to take the GIL and check for Ctrl-C. Taking it from a busy Python thread costs 5 ms each time.
const CHECK_EVERY: Duration = Duration::from_millis(30);

/// Runs `work` without the GIL. `progress` is called now and then with the fraction that is done.
pub fn with_workers<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    progress: Option<&Py<PyAny>>,
    work: impl FnOnce(&Workers) -> Result<T> + Send,
) -> PyResult<T> {
    let (mut work, mut result) = (Some(work), None);
    detached(py, threads, progress, &mut |workers| {
        result = work.take().map(|work| work(workers)).transpose()?;
        Ok(())
    })?;
    Ok(result.expect("the work has run"))
}

/// Not generic, so that it is compiled once.
fn detached(
    py: Python<'_>,
    threads: Option<usize>,
    progress: Option<&Py<PyAny>>,
    work: &mut (dyn FnMut(&Workers) -> Result<()> + Send),
) -> PyResult<()> {
    py.detach(|| {
        let (last_checked, raised) = (Cell::new(None), OnceCell::new());
        let keep_going = |share: f64| {
            let now = Instant::now();
            let since = last_checked.get().unwrap_or(now);
            let is_due = now - since >= CHECK_EVERY;
            last_checked.set(Some(if is_due { now } else { since }));
            let check = |py: Python<'_>| {
                py.check_signals()
                    .and_then(|()| progress.map_or(Ok(()), |report| report.call1(py, (share,)).map(drop)))
            };
            !is_due
                || Python::try_attach(check)
                    .is_none_or(|outcome| outcome.map_err(|error| raised.set(error)).is_ok())
        };
        let outcome = work(&Workers { threads, keep_going: &keep_going });
        raised.into_inner().map_or_else(|| Ok(outcome?), Err)
    })
}

/// Like [`with_workers`], with a progress bar. `wanted` is the argument `progress=`, which can force the
/// bar on or off.
pub fn with_progress_bar<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    wanted: Option<&Bound<'_, PyAny>>,
    title: &str,
    work: impl FnOnce(&Workers) -> Result<T> + Send,
) -> PyResult<T> {
    let bar = imports::progress_bar(py)?.call1((wanted, title))?;
    let outcome = with_workers(py, threads, Some(bar.as_unbound()), work);
    bar.call_method1("close", (outcome.is_ok(),))?;
    outcome
}

/// Runs `work` on this thread. Releases the GIL only if `may_be_long`, as taking it back can cost more than
/// short work.
#[inline]
pub fn with_stop_check<T: Send>(
    py: Python<'_>,
    may_be_long: bool,
    work: impl FnOnce(&StopCheck) -> Result<T> + Send,
) -> PyResult<T> {
    if !may_be_long {
        return Ok(work(&StopCheck::never())?);
    }
    with_workers(py, Some(1), None, |workers| workers.alone(work))
}

/// Checks for Ctrl-C now and then, in a long loop that holds the GIL.
#[inline]
pub fn check_signals_sometimes(py: Python<'_>, iteration: usize) -> PyResult<()> {
    if iteration % 1024 == 1023 { py.check_signals() } else { Ok(()) }
}
