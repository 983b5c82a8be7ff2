//! Worker threads with large stacks, which open batches of work only when they have run out.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Builder};

use crate::limits::address_space;

/// An overflow cannot be caught and would cost every case. Untouched pages take no memory.
const STACK_BYTES: usize = 32 << 20;

/// More threads than this would only exhaust the address space.
const MAX_WORKERS: usize = 512;

/// What a thread takes of the address space: its stack, and the arena that glibc gives it.
const RESERVED_BYTES: usize = STACK_BYTES + (64 << 20);

/// Small batches are opened several in a row, which keeps the code of each kind of work in the cache.
const ITEMS_AT_ONCE: usize = 16;

pub(crate) fn default_workers() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Runs `work` once on each of `workers` threads, or on as many as can be started.
pub(crate) fn on_workers<R: Send>(workers: NonZeroUsize, work: impl Fn() -> R + Sync) -> Vec<R> {
    // Under `ulimit -v`, three quarters of the space are left for the cases.
    let most = (address_space() / 4 / RESERVED_BYTES).clamp(1, MAX_WORKERS);
    thread::scope(|scope| {
        let spawn = |_| Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &work).ok();
        let threads: Vec<_> = (0..workers.get().min(most)).map_while(spawn).collect();
        if threads.is_empty() {
            return vec![work()];
        }
        let joined = threads.into_iter().map(|thread| thread.join());
        joined.map(|result| result.unwrap_or_else(|p| std::panic::resume_unwind(p))).collect()
    })
}

/// Does two things, at once if there are `workers` for that.
pub(crate) fn both<A: Send, B>(
    workers: NonZeroUsize,
    first: impl Fn() -> A + Sync,
    second: impl FnOnce() -> B,
) -> (A, B) {
    thread::scope(|scope| {
        let spawn = || Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &first).ok();
        let thread = (workers.get() > 1).then(spawn).flatten();
        let second = second();
        let joined = thread.map(|it| it.join().unwrap_or_else(|p| std::panic::resume_unwind(p)));
        (joined.unwrap_or_else(&first), second)
    })
}

/// Does `work` on every item of every batch, in no fixed order. `open` must not panic.
pub(crate) fn map<B: Sync, T: Send, R: Send>(
    workers: NonZeroUsize,
    batches: &[B],
    open: impl Fn(&B) -> Vec<T> + Sync,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let state = State { unopened: batches, opening: 0, ready: VecDeque::new() };
    let queue = Queue { state: Mutex::new(state), opened: Condvar::new() };
    let drain = || std::iter::from_fn(|| queue.next(&open)).map(&work).collect::<Vec<_>>();
    on_workers(workers, drain).into_iter().flatten().collect()
}

struct Queue<'a, B, T> {
    state: Mutex<State<'a, B, T>>,
    opened: Condvar,
}

struct State<'a, B, T> {
    unopened: &'a [B],
    /// How many batches are being opened, outside the lock.
    opening: usize,
    ready: VecDeque<T>,
}

impl<'a, B, T> Queue<'a, B, T> {
    fn lock(&self) -> MutexGuard<'_, State<'a, B, T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next(&self, open: impl Fn(&B) -> Vec<T>) -> Option<T> {
        let (mut state, mut opened_items) = (self.lock(), 0);
        loop {
            let wants_more = state.ready.is_empty() || (1..ITEMS_AT_ONCE).contains(&opened_items);
            if wants_more && let Some(batch) = state.unopened.split_off_first() {
                state.opening += 1;
                drop(state);
                let items = open(batch);
                opened_items += items.len();
                state = self.lock();
                state.opening -= 1;
                state.ready.extend(items);
                // Nobody waits while there are batches left to open.
                if state.unopened.is_empty() {
                    self.opened.notify_all();
                }
            } else if let Some(item) = state.ready.pop_front() {
                return Some(item);
            } else if state.opening > 0 {
                state = self.opened.wait(state).unwrap_or_else(PoisonError::into_inner);
            } else {
                return None;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_done_once() {
        let batches = [0..0, 0..300, 300..300, 300..301, 301..1000];
        for workers in [1, 2, 7] {
            let workers = NonZeroUsize::new(workers).unwrap();
            let mut done =
                map(workers, &batches, |batch| batch.clone().collect(), |item: i32| item);
            done.sort_unstable();
            assert_eq!(done, (0..1000).collect::<Vec<_>>());
        }
    }
}
