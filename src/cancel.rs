//! Cooperative cancellation: a thread cannot be stopped from outside, so long loops poll a flag.

use std::sync::atomic::{AtomicBool, Ordering};

/// A flag that one thread raises to stop another's search.
#[derive(Debug, Default)]
pub struct Cancel(AtomicBool);

impl Cancel {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
