//! The connection limit. At the limit, a new connection evicts the one that has been idle longest.
//! A connection is idle from the end of one response until the next header is complete.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{Instant, timeout};

use crate::http::min_rate::MinRateMonitor;
use crate::http::scheduler::budget::{Budget, BufferSizes};

/// How long an idle connection is kept open, so that a request in transit can arrive.
pub const IDLE_GRACE: Duration = Duration::from_millis(100);
const EVICTION_RETRY_INTERVAL: Duration = Duration::from_millis(10);

pub struct Connections {
    budget: Budget,
    /// Keyed by pointer address.
    open: Mutex<HashMap<usize, Arc<Connection>>>,
    closed: Notify,
}

impl Connections {
    pub fn new(budget: Budget) -> Arc<Self> {
        Arc::new(Self { budget, open: Mutex::default(), closed: Notify::new() })
    }

    /// Waits until the count is below the limit. Only one task may call this.
    pub async fn acquire(self: &Arc<Self>) -> ConnectionPermit {
        while lock(&self.open).len() >= self.budget.connections {
            self.evict_idle_connection().await;
        }
        let mut open = lock(&self.open);
        let is_wide = open.len() < self.budget.wide_connections;
        let connection = Arc::new(Connection {
            buffer_sizes: if is_wide { BufferSizes::WIDE } else { self.budget.buffer_sizes },
            activity: Mutex::new(Activity {
                idle_since: Some(Instant::now()),
                response_monitor: None,
            }),
            eviction_request: Notify::new(),
        });
        open.insert(Arc::as_ptr(&connection).addr(), Arc::clone(&connection));
        ConnectionPermit { connections: Arc::clone(self), connection }
    }

    /// Signals the longest-idle connection, and waits briefly for any connection to close.
    pub async fn evict_idle_connection(&self) {
        let closed = self.closed.notified();
        {
            let open = lock(&self.open);
            let idle = open.values().filter_map(|it| Some((it.lock_activity().idle_since?, it)));
            if let Some((_, longest)) = idle.min_by_key(|&(since, _)| since) {
                longest.eviction_request.notify_one();
            }
        }
        _ = timeout(EVICTION_RETRY_INTERVAL, closed).await;
    }
}

pub struct ConnectionPermit {
    connections: Arc<Connections>,
    pub connection: Arc<Connection>,
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        lock(&self.connections.open).remove(&Arc::as_ptr(&self.connection).addr());
        self.connections.closed.notify_waiters();
    }
}

pub struct Connection {
    pub buffer_sizes: BufferSizes,
    activity: Mutex<Activity>,
    eviction_request: Notify,
}

/// While a request is being handled, both of these are `None`.
#[derive(Default)]
pub struct Activity {
    pub idle_since: Option<Instant>,
    pub response_monitor: Option<MinRateMonitor>,
}

impl Connection {
    pub fn lock_activity(&self) -> MutexGuard<'_, Activity> {
        lock(&self.activity)
    }

    /// Returns once eviction is requested and the connection has been idle for `IDLE_GRACE`.
    pub async fn wait_for_eviction(&self) {
        loop {
            self.eviction_request.notified().await;
            if self.lock_activity().idle_since.is_some_and(|since| since.elapsed() >= IDLE_GRACE) {
                return;
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
