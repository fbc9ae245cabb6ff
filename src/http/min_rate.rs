//! The timeout and minimum rate of a transfer. Memory is reserved before the bytes move, so a
//! transfer that is not going to finish must release it early.
//!
//! A transfer starts with a grace period, and each byte extends its deadline by the time that a
//! byte takes at the minimum rate.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep_until};

/// The grace period is this fraction of the transfer timeout, and at least `MIN_GRACE_PERIOD`.
const GRACE_PERIOD_DIVISOR: u32 = 12;
const MIN_GRACE_PERIOD: Duration = Duration::from_secs(5);
const MIN_BYTES_PER_GRACE_PERIOD: u128 = 4096;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TransferError {
    #[error("did not arrive within the transfer timeout of {} ms", .0.as_millis())]
    Timeout(Duration),
    #[error("arrived below the minimum rate of {0} bytes per second")]
    BelowMinRate(u128),
}

pub struct MinRateMonitor {
    timeout: Duration,
    min_bytes_per_second: u128,
    /// How far `rate_deadline` may be ahead of the last progress.
    max_credit: Duration,
    rate_deadline: Instant,
    timeout_deadline: Instant,
    /// Most transfers never wait, and need no timer.
    timer: Option<Pin<Box<Sleep>>>,
}

impl MinRateMonitor {
    /// An upload earns at most one grace period of credit, so a stall is detected within that.
    /// `total_bytes` is 0 if it is unknown.
    pub fn for_upload(total_bytes: usize, timeout: Duration, now: Instant) -> Self {
        let grace_period = (timeout / GRACE_PERIOD_DIVISOR).max(MIN_GRACE_PERIOD);
        let rate_to_finish = total_bytes as u128 * 1000 / timeout.as_millis().max(1);
        let rate_floor = (MIN_BYTES_PER_GRACE_PERIOD * 1000).div_ceil(grace_period.as_millis());
        Self {
            timeout,
            min_bytes_per_second: rate_to_finish.max(rate_floor),
            max_credit: grace_period,
            rate_deadline: now + grace_period,
            timeout_deadline: now + timeout,
            timer: None,
        }
    }

    /// A download keeps all of its credit, because TCP reopens the window of a steady reader in
    /// steps that can be more than a grace period apart.
    pub fn for_download(total_bytes: usize, timeout: Duration, now: Instant) -> Self {
        Self { max_credit: timeout, ..Self::for_upload(total_bytes, timeout, now) }
    }

    pub fn record_progress(&mut self, bytes: usize, now: Instant) {
        let credit =
            Duration::from_nanos_u128(bytes as u128 * 1_000_000_000 / self.min_bytes_per_second);
        self.rate_deadline = (self.rate_deadline + credit).min(now + self.max_credit);
    }

    /// Excludes time for which the server, and not the client, delayed the transfer.
    pub fn extend_deadlines(&mut self, delay: Duration) {
        self.rate_deadline += delay;
        self.timeout_deadline += delay;
    }

    /// Polled while the transfer waits for its client.
    pub fn poll_expired(&mut self, context: &mut Context) -> Poll<TransferError> {
        let (deadline, error) = self.find_next_deadline();
        let timer = self.timer.get_or_insert_with(|| Box::pin(sleep_until(deadline)));
        if timer.deadline() != deadline {
            timer.as_mut().reset(deadline);
        }
        ready!(timer.as_mut().poll(context));
        Poll::Ready(error)
    }

    fn find_next_deadline(&self) -> (Instant, TransferError) {
        if self.rate_deadline < self.timeout_deadline {
            (self.rate_deadline, TransferError::BelowMinRate(self.min_bytes_per_second))
        } else {
            (self.timeout_deadline, TransferError::Timeout(self.timeout))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::TransferError::{BelowMinRate, Timeout};
    use super::*;

    #[test]
    fn a_download_keeps_its_credit_and_an_upload_only_a_grace_period() {
        let (start, timeout) = (Instant::now(), Duration::from_mins(1));
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut upload = MinRateMonitor::for_upload(600_000, timeout, start);
        let mut download = MinRateMonitor::for_download(600_000, timeout, start);
        for (second, bytes, upload_deadline, download_deadline) in
            [(0, 0, 5, 5), (4, 10_000, 6, 6), (5, 300_000, 10, 36)]
        {
            upload.record_progress(bytes, at(second));
            download.record_progress(bytes, at(second));
            assert_eq!(upload.find_next_deadline(), (at(upload_deadline), BelowMinRate(10_000)));
            assert_eq!(download.find_next_deadline().0, at(download_deadline));
        }
        download.record_progress(280_000, at(35));
        download.extend_deadlines(Duration::from_secs(2));
        assert_eq!(download.find_next_deadline(), (at(62), Timeout(timeout)));
    }
}
