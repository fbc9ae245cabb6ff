//! A counting semaphore whose queue keeps its goodput under overload.
//!
//! An overloaded FIFO queue serves only requests whose clients are about to time out. This one is
//! FIFO among fresh waiters, and serves stale ones, newest first, only when none is fresh. So a
//! burst is served completely, and under sustained overload the excess times out.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::Instant;

/// When a waiter becomes stale, and a sequence number to break ties.
type WaiterKey = (Instant, u64);

/// A quantity of bytes, jobs or requests.
#[derive(Clone)]
pub struct Pool(Arc<Mutex<State>>);

struct State {
    available: usize,
    stale_age: Duration,
    waiters: BTreeMap<WaiterKey, (usize, oneshot::Sender<()>)>,
    sequence_number: u64,
}

/// Returns its amount to the pool on drop, or leaves the queue if it has not been granted yet.
pub struct Permit {
    pool: Pool,
    amount: usize,
    waiter_key: Option<WaiterKey>,
}

impl Pool {
    pub fn new(available: usize, stale_age: Duration) -> Self {
        let state = State { available, stale_age, waiters: BTreeMap::new(), sequence_number: 0 };
        Self(Arc::new(Mutex::new(state)))
    }

    /// `wait_start` is earlier than now for a request that has already waited in another queue.
    pub async fn acquire(&self, amount: usize, wait_start: Instant) -> Permit {
        let (permit, granted) = {
            let mut state = self.lock();
            if state.waiters.is_empty() && state.try_take(amount) {
                return Permit { pool: self.clone(), amount, waiter_key: None };
            }
            state.sequence_number += 1;
            let key = (wait_start + state.stale_age, state.sequence_number);
            let (sender, granted) = oneshot::channel();
            state.waiters.insert(key, (amount, sender));
            state.grant_permits();
            (Permit { pool: self.clone(), amount, waiter_key: Some(key) }, granted)
        };
        _ = granted.await;
        permit
    }

    /// Takes `amount` ahead of any waiters, if it is available.
    pub fn try_acquire(&self, amount: usize) -> Option<Permit> {
        self.lock().try_take(amount).then(|| Permit {
            pool: self.clone(),
            amount,
            waiter_key: None,
        })
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn try_take(&mut self, amount: usize) -> bool {
        self.available.checked_sub(amount).map(|rest| self.available = rest).is_some()
    }

    /// Stops at the first waiter that does not fit, so that small amounts cannot starve it.
    fn grant_permits(&mut self) {
        while let Some(newest) = self.waiters.last_key_value()
            && let oldest_fresh = self.waiters.range((Instant::now(), 0)..).next()
            && let (&key, &(amount, _)) = oldest_fresh.unwrap_or(newest)
            && self.try_take(amount)
            && let Some((_, sender)) = self.waiters.remove(&key)
        {
            _ = sender.send(());
        }
    }
}

impl Permit {
    pub fn shrink_to(&mut self, amount: usize) {
        let surplus = self.amount.saturating_sub(amount);
        self.amount -= surplus;
        drop(Self { pool: self.pool.clone(), amount: surplus, waiter_key: None });
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut state = self.pool.lock();
        if self.waiter_key.and_then(|key| state.waiters.remove(&key)).is_none() {
            state.available += self.amount;
        }
        state.grant_permits();
    }
}

#[cfg(test)]
mod tests {
    use std::task::{Context, Waker};

    use super::*;

    #[test]
    fn serves_fresh_waiters_oldest_first_and_then_stale_ones_newest_first() {
        let (pool, now) = (Pool::new(2, Duration::from_secs(100)), Instant::now());
        let (held, mut context) = (pool.try_acquire(1), Context::from_waker(Waker::noop()));
        let enqueue = |age| (age, Box::pin(pool.acquire(2, now - Duration::from_secs(age))));
        let mut waiters = Vec::from([103, 1, 101, 3, 102, 2, 4].map(enqueue));
        assert!(waiters.iter_mut().all(|(_, it)| it.as_mut().poll(&mut context).is_pending()));
        waiters.pop(); // A cancelled waiter takes nothing.
        drop(held);
        for expected_age in [3, 2, 1, 101, 102, 103] {
            let index = waiters.iter().position(|(age, _)| *age == expected_age).unwrap();
            assert!(waiters.remove(index).1.as_mut().poll(&mut context).is_ready());
        }
        assert!(pool.try_acquire(3).is_none() && pool.try_acquire(2).is_some());
    }
}
