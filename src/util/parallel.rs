//! Threads that last for one call, and values that threads share. Both must survive a fork, which
//! a lasting pool or a held lock would not.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use crate::{Deadline, Error, Result};

/// The value in `cell`, which `make` gives the first time. Several threads may each make it, and
/// the first one is kept: waiting for another thread could hang a forked child.
pub fn once<T, E>(
    cell: &OnceLock<T>,
    make: impl FnOnce() -> std::result::Result<T, E>,
) -> std::result::Result<&T, E> {
    cell.get().map_or_else(|| make().map(|value| cell.get_or_init(|| value)), Ok)
}

/// Runs `work` on every job, on up to one thread for each of `states`. The first is the caller's.
///
/// If several jobs fail, the error is that of the earliest, whatever the number of threads.
pub fn for_each<Job, State: Send>(
    jobs: impl ExactSizeIterator<Item = Job> + Send,
    states: &mut [State],
    deadline: &Deadline,
    work: impl Fn(Job, &mut State, &Deadline) -> Result<()> + Sync,
) -> Result<()> {
    let (own_state, other_states) = states.split_first_mut().expect("the caller has a state");
    let extra_threads = jobs.len().saturating_sub(1);
    let jobs = Mutex::new(jobs.enumerate());
    let (failed, stopped) = (AtomicBool::new(false), AtomicBool::new(false));
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let run_jobs = |state: &mut State, deadline: &Deadline| {
        while !failed.load(Relaxed) {
            let (index, job) = next_job()?;
            if let Err(error) = work(job, state, deadline) {
                failed.store(true, Relaxed);
                return Some((index, error));
            }
        }
        None
    };

    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for state in other_states.iter_mut().take(extra_threads) {
            let (sender, run_jobs, stopped) = (sender.clone(), &run_jobs, &stopped);
            let worker = move || {
                sender.send(run_jobs(state, &Deadline::new(None, &|| stopped.load(Relaxed))))
            };
            // If the system refuses another thread, carry on with fewer.
            if thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        drop(sender);

        let stop = |error| {
            stopped.store(true, Relaxed);
            failed.store(true, Relaxed);
            Err(error)
        };
        let mut failures = match run_jobs(own_state, deadline) {
            Some((_, error @ (Error::Interrupted | Error::Timeout | Error::OutOfMemory))) => {
                return stop(error);
            }
            failure => Vec::from_iter(failure),
        };
        loop {
            match receiver.recv_timeout(Duration::from_millis(10)) {
                Ok(failure) => failures.extend(failure),
                Err(RecvTimeoutError::Timeout) => deadline.check().or_else(stop)?,
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let earliest = failures.into_iter().min_by_key(|&(index, _)| index);
        earliest.map_or(Ok(()), |(_, error)| Err(error))
    })
}
