//! Threads that last for one call, and values that threads share. Both must survive a fork, which
//! a lasting pool or a held lock would not. Nor may a parked thread on macOS, where Rust parks by
//! libdispatch, so threads are awaited by a condition variable and joined by hand.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use crate::{Deadline, Error, Result, memory};

/// The stack of one of Python's threads. Rust's are smaller.
const STACK_BYTES: usize = 8 << 20;

/// How many cores this process may use, within a container's quota too.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Whether there is memory for another thread. One whose stack just fits aborts the process with
/// its first allocation.
pub fn has_room_for_thread() -> bool {
    memory::ensure_headroom(STACK_BYTES).is_ok()
}

/// The value in `cell`, which `make` gives the first time. Several threads may each make it, and
/// the first one is kept: waiting for another thread could hang a forked child.
pub fn once<T, E>(
    cell: &OnceLock<T>,
    make: impl FnOnce() -> std::result::Result<T, E>,
) -> std::result::Result<&T, E> {
    cell.get().map_or_else(|| make().map(|value| cell.get_or_init(|| value)), Ok)
}

/// Takes the lock, even if a thread panicked while it held it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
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
    let failed = AtomicBool::new(false);
    let stopped = AtomicBool::new(false);
    let next_job = || lock(&jobs).next();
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

    let finished = Mutex::new(0);
    let has_finished = Condvar::new();
    let worker = |state| {
        let failure = run_jobs(state, &Deadline::new(None, &|| stopped.load(Relaxed)));
        *lock(&finished) += 1;
        has_finished.notify_one();
        failure
    };
    thread::scope(|scope| {
        // If the system refuses another thread, carry on with fewer.
        let spawn = |state| thread::Builder::new().spawn_scoped(scope, || worker(state)).ok();
        let states = other_states.iter_mut().take(extra_threads);
        let threads: Vec<_> =
            states.take_while(|_| has_room_for_thread()).map_while(spawn).collect();
        let own = run_jobs(own_state, deadline);
        let mut stop = own.clone().map(|(_, error)| error).filter(Error::is_stop);
        // A thread that panics is never counted.
        while stop.is_none() && !threads.iter().all(|thread| thread.is_finished()) {
            let is_waiting = |count: &mut usize| *count < threads.len();
            let waited = has_finished.wait_timeout_while(
                lock(&finished),
                Duration::from_millis(10),
                is_waiting,
            );
            if waited.is_ok_and(|(_, wait)| !wait.timed_out()) {
                break;
            }
            stop = deadline.check().err();
        }
        stopped.store(stop.is_some(), Relaxed);
        failed.fetch_or(stop.is_some(), Relaxed);
        let others = threads
            .into_iter()
            .filter_map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
        let earliest = others.chain(own).min_by_key(|&(index, _)| index);
        stop.or(earliest.map(|(_, error)| error)).map_or(Ok(()), Err)
    })
}
