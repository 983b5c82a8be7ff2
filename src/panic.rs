//! Turns a panic into an error, so that it costs one case and is reported with that case.
//! Work that meets a limit deep inside a loop is stopped by the same road.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::error::{Error, Result};

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static CLEANUP: Cell<Option<fn()>> = const { Cell::new(None) };
    static PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// A panic in `work` becomes an `Internal` error, and prints nothing.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(silence_guarded_panics);

    let was_guarded = GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(|| catch_stop(work)));
    GUARDED.set(was_guarded);
    if !was_guarded && let Some(cleanup) = CLEANUP.take() {
        cleanup();
    }
    result.unwrap_or_else(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let text = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        let place = PLACE.take().map(|place| format!(" at {place}")).unwrap_or_default();
        Err(Error::internal(format!("panicked{place}: {text}")))
    })
}

/// Has `cleanup` run when the outermost [`catch_panic`] ends, which is when a case does. It takes
/// the place of any earlier one. False if there is no such call.
pub(crate) fn when_the_guard_ends(cleanup: fn()) -> bool {
    CLEANUP.set(GUARDED.get().then_some(cleanup));
    GUARDED.get()
}

struct Stopped(Error);

/// Makes the nearest [`catch_stop`] or [`catch_panic`] return `error`. It prints nothing. In a build
/// that cannot unwind, it returns and the work goes on.
pub(crate) fn stop(error: Error) {
    if cfg!(panic = "unwind") {
        panic::resume_unwind(Box::new(Stopped(error)));
    }
}

/// A real panic passes through.
pub(crate) fn catch_stop<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| match payload.downcast() {
        Ok::<Box<Stopped>, _>(stopped) => Err(stopped.0),
        Err(other) => panic::resume_unwind(other),
    })
}

/// The hook is the whole process's, so panics elsewhere still reach the one that was there.
fn silence_guarded_panics() {
    let previous = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if GUARDED.get() {
            PLACE.set(info.location().map(ToString::to_string));
        } else {
            previous(info);
        }
    }));
}
