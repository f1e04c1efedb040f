//! Turns a panic in another project's decoder into an error, so that a damaged file cannot end the game.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Gives `None` if `decode` panics.
pub(crate) fn guarded<Output>(decode: impl FnOnce() -> Output) -> Option<Output> {
    IS_DECODING.set(true);
    let outcome = catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(false);
    outcome.ok()
}

/// Whether a panic on this thread would be reported as a damaged file. A panic hook must not call that a crash.
pub fn is_decoding() -> bool {
    IS_DECODING.get()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_caught_and_only_the_guarded_work_counts_as_decoding() {
        assert_eq!(guarded(is_decoding), Some(true));
        assert_eq!(guarded(|| -> bool { panic!("a damaged file") }), None);
        assert!(!is_decoding());
    }
}
