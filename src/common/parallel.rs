//! Spreading work over threads, and stopping it.
//!
//! Threads live for one call only. A lasting pool would hang a forked child, which inherits no threads.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::error::{Error, Result};

/// Long work calls this every millisecond or so, and ends with [`Stopped`] once it returns false.
pub type KeepGoing<'a> = &'a dyn Fn() -> bool;

/// The only error of a search. Unlike [`Error`] this type is zero-sized, so it is cheap to return.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stopped;

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// Counts small steps of work, and calls `keep_going` after every few thousand.
pub struct StopCheck<'a> {
    keep_going: KeepGoing<'a>,
    /// The steps until the next call of `keep_going`.
    steps_left: Cell<usize>,
}

const STEPS_BETWEEN_CHECKS: usize = 4096;

impl<'a> StopCheck<'a> {
    pub fn new(keep_going: KeepGoing<'a>) -> Self {
        Self { keep_going, steps_left: Cell::new(STEPS_BETWEEN_CHECKS) }
    }

    /// For work that is always short.
    pub fn never() -> Self {
        Self::new(&|| true)
    }

    /// Stops the work once it has taken `steps` steps.
    pub fn after(steps: usize) -> Self {
        Self { keep_going: &|| false, steps_left: Cell::new(steps) }
    }

    /// Calls `keep_going` now, whatever the count of steps.
    pub fn may_go_on(&self) -> bool {
        (self.keep_going)()
    }

    /// Counts `steps` more. Fails if that makes a call of `keep_going` due, and the call returns false.
    #[inline]
    pub fn tick(&self, steps: usize) -> Result<(), Stopped> {
        let left = self.steps_left.get().checked_sub(steps);
        self.steps_left.set(left.unwrap_or(STEPS_BETWEEN_CHECKS));
        if left.is_some() || (self.keep_going)() { Ok(()) } else { Err(Stopped) }
    }
}

/// How many threads do a batch, and how it is stopped.
pub struct Workers<'a> {
    /// `None` means one thread per core.
    pub threads: Option<usize>,
    /// Gets the fraction of the batch that is done. Only the calling thread calls this.
    pub keep_going: &'a dyn Fn(f64) -> bool,
}

/// A batch that is done sooner than this starts no thread.
const ONE_THREAD_TIME: Duration = Duration::from_micros(150);
const POLL_EVERY: Duration = Duration::from_millis(10);

/// Does a thread's next task, if one is left. An error comes with the task's number.
type NextTask<'a> = &'a mut dyn FnMut(&StopCheck) -> Option<Result<(), (usize, Error)>>;
/// Does tasks until none is left, one fails, or the batch is stopped.
type Repeat<'a> = &'a dyn Fn(NextTask);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Workers<'_> {
    /// The calling thread alone, never stopped.
    #[cfg(test)]
    pub fn single() -> Self {
        Self { threads: Some(1), keep_going: &|_| true }
    }

    /// Runs `work` on the calling thread only.
    pub fn alone<T>(&self, work: impl FnOnce(&StopCheck) -> T) -> T {
        work(&StopCheck::new(&|| (self.keep_going)(0.0)))
    }

    /// Does every task, and returns each thread's state. If several tasks fail, the error of the first in
    /// task order is returned, whatever the number of threads.
    pub fn fold<T, S: Send>(
        &self,
        tasks: impl Iterator<Item = T> + Send,
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, T, &StopCheck) -> Result<()> + Sync,
    ) -> Result<Vec<S>> {
        self.fold_after(ONE_THREAD_TIME, tasks, new_state, work)
    }

    /// Like [`Self::fold`], but the other threads start after `delay`.
    pub fn fold_after<T, S: Send>(
        &self,
        delay: Duration,
        tasks: impl Iterator<Item = T> + Send,
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, T, &StopCheck) -> Result<()> + Sync,
    ) -> Result<Vec<S>> {
        let total = tasks.size_hint().0.max(1);
        let (queue, states) = (Mutex::new(tasks.enumerate()), Mutex::new(Vec::new()));
        self.run(delay, total, &|repeat| {
            let mut state = new_state();
            repeat(&mut |stop| {
                let (index, task) = locked(&queue).next()?;
                Some(work(&mut state, task, stop).map_err(|error| (index, error)))
            });
            locked(&states).push(state);
        })?;
        Ok(states.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Calls `worker` once on each thread. This is not generic, so it is compiled once and not for each batch.
    fn run(&self, delay: Duration, total: usize, worker: &(dyn Fn(Repeat) + Sync)) -> Result<()> {
        let (stopped, failed, done) = (AtomicBool::new(false), AtomicBool::new(false), AtomicUsize::new(0));
        let errors = Mutex::new(Vec::new());
        let run_tasks = |keep_going: KeepGoing| {
            let stop = StopCheck::new(keep_going);
            worker(&|next_task| {
                while !failed.load(Relaxed)
                    && keep_going()
                    && let Some(outcome) = next_task(&stop)
                {
                    if let Err(error) = outcome {
                        failed.store(true, Relaxed);
                        locked(&errors).push(error);
                    }
                    done.fetch_add(1, Relaxed);
                }
            });
        };
        let poll_caller = || {
            if !stopped.load(Relaxed) && !(self.keep_going)(done.load(Relaxed) as f64 / total as f64) {
                stopped.store(true, Relaxed);
            }
            !stopped.load(Relaxed)
        };

        // Nothing is sent: the channel closes when the last thread ends.
        let (running, all_done) = mpsc::channel::<()>();
        thread::scope(|scope| {
            let started = Instant::now();
            let unspawned = RefCell::new(Some(running));
            let spawn_when_long = || {
                let Some(running) = unspawned.borrow_mut().take_if(|_| started.elapsed() >= delay) else {
                    return;
                };
                for _ in 1..self.thread_count().min(total.saturating_sub(done.load(Relaxed))) {
                    let (running, run_tasks, stopped) = (running.clone(), &run_tasks, &stopped);
                    // If the system refuses a thread, the other threads do its share.
                    let _ = thread::Builder::new().spawn_scoped(scope, move || {
                        run_tasks(&|| !stopped.load(Relaxed));
                        drop(running);
                    });
                }
            };
            run_tasks(&|| {
                spawn_when_long();
                poll_caller()
            });
            drop(unspawned);
            while all_done.recv_timeout(POLL_EVERY) == Err(mpsc::RecvTimeoutError::Timeout) {
                poll_caller();
            }
        });
        if stopped.load(Relaxed) {
            return Err(Error::Stopped);
        }
        let first = locked(&errors).drain(..).min_by_key(|(index, _)| *index);
        first.map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Does every task.
    pub fn each<T>(
        &self,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &StopCheck) -> Result<()> + Sync,
    ) -> Result<()> {
        self.fold(tasks, || (), |(), task, stop| work(task, stop)).map(drop)
    }

    /// Sets every `results[row]` to `answer(row)`. An error names its row, counted from `first_row`.
    pub fn fill<T: Send>(
        &self,
        results: &mut [T],
        first_row: usize,
        answer: impl Fn(usize, &StopCheck) -> Result<T> + Sync,
    ) -> Result<()> {
        let rows_a_task = (results.len() / 256).clamp(1, 64);
        self.each(results.chunks_mut(rows_a_task).enumerate(), |(task, results), stop| {
            for (row, result) in (task * rows_a_task..).zip(results) {
                *result =
                    answer(row, stop).map_err(|error| error.at(format_args!("row {}", first_row + row)))?;
            }
            Ok(())
        })
    }

    /// More threads than cores gain nothing, and starve the one that looks for Ctrl-C.
    fn thread_count(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        match self.threads {
            Some(1) => 1,
            // Pyodide has no threads, however many cores the browser reports.
            _ if cfg!(target_os = "emscripten") => 1,
            wanted => cores().min(wanted.unwrap_or(usize::MAX)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::error::invalid;

    const FOUR: Option<usize> = Some(4);

    #[test]
    fn a_long_batch_is_shared_among_the_cores_and_each_task_is_done_once() {
        let cores = thread::available_parallelism().unwrap().get();
        let workers = Workers { threads: Some(1000), keep_going: &|_| true };
        let sums = workers.fold(
            0..200_u64,
            || 0,
            |sum, task, _| {
                thread::sleep(ONE_THREAD_TIME);
                *sum += task;
                Ok(())
            },
        );
        let sums = sums.unwrap();
        assert!((cores.min(2)..=cores).contains(&sums.len()));
        assert_eq!(sums.iter().sum::<u64>(), 19_900);
    }

    #[test]
    fn the_earliest_error_wins_even_if_it_comes_last() {
        let workers = Workers { threads: FOUR, keep_going: &|_| true };
        let outcome = workers.fill(&mut [0; 100], 0, |row, _| {
            thread::sleep(if row == 50 { POLL_EVERY } else { ONE_THREAD_TIME });
            if row < 50 { Ok(row) } else { Err(invalid!("bad")) }
        });
        assert_eq!(outcome, Err(invalid!("row 50: bad")));
    }

    #[test]
    fn endless_tasks_stop_on_every_thread() {
        let started = Instant::now();
        let workers = Workers { threads: FOUR, keep_going: &|_| started.elapsed() < POLL_EVERY };
        let outcome = workers.each(0..8, |_, stop| {
            loop {
                stop.tick(1)?;
            }
        });
        assert_eq!(outcome, Err(Error::Stopped));
    }
}
