//! The allocator keeps freed memory for reuse. A little saves the next request its page faults, but
//! it all counts against the budget, and an idle allocator never releases any by itself.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use memory_stats::memory_stats;
use mimalloc::sys::mi_option_arena_purge_immediate_size;

const PURGE_INTERVAL: Duration = Duration::from_millis(250);
/// A process this many times larger than `spare_bytes` is under load. It then retains no freed block at
/// all, since many are freed in one interval.
const LOAD_FACTOR: usize = 8;

/// Incremented by each purge.
static PURGE_EPOCH: AtomicU32 = AtomicU32::new(0);

/// A task and not a thread: while one timer is always due soon, tokio can set a request's later
/// ones without a system call.
pub async fn run_memory_purge_loop(spare_bytes: usize) {
    loop {
        let resident = memory_stats().map_or(usize::MAX, |resident| resident.physical_mem);
        let max_retained_block_kib =
            if resident / LOAD_FACTOR > spare_bytes { 1 } else { spare_bytes / 1024 };
        mimalloc::option_set(
            mi_option_arena_purge_immediate_size,
            max_retained_block_kib.try_into().unwrap_or(1),
        );
        if resident > spare_bytes {
            PURGE_EPOCH.fetch_add(1, Relaxed);
            _ = tokio::task::spawn_blocking(|| mimalloc::collect(true)).await;
        }
        tokio::time::sleep(PURGE_INTERVAL).await;
    }
}

/// Called before a thread parks. Only its owning thread can release a page that others have emptied.
pub fn release_empty_pages() {
    thread_local!(static LAST_EPOCH: Cell<u32> = const { Cell::new(0) });
    let epoch = PURGE_EPOCH.load(Relaxed);
    if LAST_EPOCH.replace(epoch) != epoch {
        mimalloc::collect(false);
    }
}
