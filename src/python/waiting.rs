//! Runs long work without the GIL, and stops it on Ctrl-C.

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::common::error::Result;
use crate::common::work::{Crew, Pulse};

/// Taking the GIL from a busy Python thread costs 5 ms, so it is not taken more often.
const LOOK_EVERY: Duration = Duration::from_millis(30);

/// Runs `work` with its crew. `progress` is called now and then with the share that is done.
pub fn with_crew<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    progress: Option<&Py<PyAny>>,
    work: impl FnOnce(&Crew) -> Result<T> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let (looked, raised) = (Cell::new(None), OnceCell::new());
        let keep_going = |share: f64| {
            let now = Instant::now();
            let since = looked.get().unwrap_or(now);
            let is_due = now - since >= LOOK_EVERY;
            looked.set(Some(if is_due { now } else { since }));
            let look = |py: Python<'_>| {
                py.check_signals()
                    .and_then(|()| progress.map_or(Ok(()), |report| report.call1(py, (share,)).map(drop)))
            };
            !is_due
                || Python::try_attach(look)
                    .is_none_or(|outcome| outcome.map_err(|error| raised.set(error)).is_ok())
        };
        let outcome = work(&Crew { threads, keep_going: &keep_going });
        raised.into_inner().map_or_else(|| Ok(outcome?), Err)
    })
}

/// Runs `work` on this thread. Unless `may_be_long`, it keeps the GIL: getting that back can cost more.
#[inline]
pub fn with_pulse<T: Send>(
    py: Python<'_>,
    may_be_long: bool,
    work: impl FnOnce(&Pulse) -> Result<T> + Send,
) -> PyResult<T> {
    if !may_be_long {
        return Ok(work(&Pulse::unstoppable())?);
    }
    with_crew(py, Some(1), None, |crew| crew.alone(work))
}

/// Lets Ctrl-C into a long loop that holds the GIL.
#[inline]
pub fn look_up(py: Python<'_>, iteration: usize) -> PyResult<()> {
    if iteration % 1024 == 1023 { py.check_signals() } else { Ok(()) }
}
