//! Counts the memory that a case holds, and shares the process's among the cases that run at once.
//!
//! Every [`Bytes`](super::Bytes) holds a [`Claim`], and so does an op for its large scratch. Cases
//! draw on a small common pool. One that finds it empty waits for its turn to be the only heavy
//! case, and may then hold up to the limit. So no verdict depends on what else is running, and the
//! heavy case never waits, which rules out a deadlock.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::error::Error;
use crate::panic::stop;

/// A case may hold this much without asking, and asks in steps of it.
const STEP_BYTES: usize = 1 << 20;

/// The common pool is the limit for one case, divided by this.
const POOLS_PER_LIMIT: usize = 6;

static POOL_IN_USE: AtomicUsize = AtomicUsize::new(0);
static HEAVY_TURN: Mutex<()> = Mutex::new(());
static NEXT_ACCOUNT: AtomicU64 = AtomicU64::new(1);

const NO_ACCOUNT: u64 = 0;

/// What the case on one thread holds.
struct Account {
    id: Cell<u64>,
    limit: Cell<usize>,
    held: Cell<usize>,
    /// It may hold this much before it asks again.
    granted: Cell<usize>,
    from_pool: Cell<usize>,
    may_wait: Cell<bool>,
    waited: Cell<Duration>,
}

thread_local! {
    static ACCOUNT: Account = const {
        Account {
            id: Cell::new(NO_ACCOUNT),
            limit: Cell::new(0),
            held: Cell::new(0),
            granted: Cell::new(0),
            from_pool: Cell::new(0),
            may_wait: Cell::new(true),
            waited: Cell::new(Duration::ZERO),
        }
    };
    static TURN: RefCell<Option<MutexGuard<'static, ()>>> = const { RefCell::new(None) };
}

/// Starts to count this thread's claims, unless it already does, and sets [`waited`] to zero.
pub(crate) fn open_account(limit: usize) {
    ACCOUNT.with(|account| {
        account.waited.take();
        if account.id.get() == NO_ACCOUNT {
            account.id.set(NEXT_ACCOUNT.fetch_add(1, Relaxed));
            account.limit.set(limit);
            account.held.set(0);
            account.granted.set(STEP_BYTES.min(limit));
            account.may_wait.set(true);
        }
    });
}

pub(crate) fn close_account() {
    ACCOUNT.with(|account| {
        account.id.set(NO_ACCOUNT);
        account.waited.take();
        account.repay_pool();
    });
    TURN.take();
}

/// How long this thread's case has waited for heavy ones.
pub(crate) fn waited() -> Duration {
    ACCOUNT.with(|account| account.waited.get())
}

/// Waits now, if holding `bytes` more would mean waiting later. It refuses nothing.
pub(crate) fn expect(bytes: usize) {
    ACCOUNT.with(|account| {
        let wanted = account.held.get().saturating_add(bytes).min(account.limit.get());
        if account.id.get() != NO_ACCOUNT && wanted > account.granted.get() {
            account.ask_for(wanted);
        }
    });
}

/// For someone else's code, which may hold a lock that the heavy case needs.
pub(crate) fn without_waiting<T>(work: impl FnOnce() -> T) -> T {
    let could = ACCOUNT.with(|account| account.may_wait.replace(false));
    let result = work();
    ACCOUNT.with(|account| account.may_wait.set(could));
    result
}

impl Account {
    #[cold]
    fn ask_for(&self, total: usize) {
        let limit = self.limit.get();
        if total > limit {
            return stop(Error::limit(format!(
                "the case needs at least {} MiB of memory, which is over the limit of {} MiB for \
                 one case; make its tensors smaller or fewer, or give the process more memory \
                 (--max-case-bytes)",
                total.div_ceil(1 << 20),
                limit >> 20
            )));
        }
        let wanted = total.saturating_add(STEP_BYTES).min(limit);
        let more = wanted - self.granted.get();
        let drawn =
            |used: usize| used.checked_add(more).filter(|&it| it <= limit / POOLS_PER_LIMIT);
        if POOL_IN_USE.fetch_update(Relaxed, Relaxed, drawn).is_ok() {
            self.from_pool.set(self.from_pool.get() + more);
            self.granted.set(wanted);
        } else if self.may_wait.get() {
            let start = Instant::now();
            TURN.set(Some(HEAVY_TURN.lock().unwrap_or_else(PoisonError::into_inner)));
            self.waited.set(self.waited.get() + start.elapsed());
            self.granted.set(limit);
            self.repay_pool();
        }
    }

    fn repay_pool(&self) {
        if let drawn @ 1.. = self.from_pool.take() {
            POOL_IN_USE.fetch_sub(drawn, Relaxed);
        }
    }
}

/// Memory that counts against this thread's case, until this is dropped or the case ends.
#[derive(Default)]
#[must_use]
pub(crate) struct Claim {
    account: u64,
    bytes: usize,
}

impl Claim {
    /// Call it before allocating `count` of `T`. It may wait, or [`stop`] the case.
    pub(crate) fn of<T>(count: usize) -> Self {
        let mut claim = Self::default();
        claim.add::<T>(count);
        claim
    }

    pub(crate) fn add<T>(&mut self, count: usize) {
        let bytes = count.saturating_mul(size_of::<T>());
        ACCOUNT.with(|account| {
            if account.id.get() == NO_ACCOUNT {
                return;
            }
            let total = account.held.get().saturating_add(bytes);
            if total > account.granted.get() {
                account.ask_for(total);
            }
            account.held.set(total);
            (self.account, self.bytes) = (account.id.get(), self.bytes + bytes);
        });
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        ACCOUNT.with(|account| {
            if account.id.get() == self.account {
                account.held.set(account.held.get().saturating_sub(self.bytes));
            }
        });
    }
}
