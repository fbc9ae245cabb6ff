//! Divides the memory budget into pools, and derives the limits that fit in them.

use std::fmt;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::api::PuzzleApi;
use crate::api::cost::{Cost, MAX_SMALL_BODY_BYTES};
use crate::api::operation::Operation;
use crate::api::operations::{batch::Batch, replay::Replay, solve::Solve};
use crate::http::settings::{
    DEFAULT_MAX_BODY_BYTES, DEFAULT_MAX_CELLS, DEFAULT_MEMORY_MIB, KIB, MAX_BODY_BYTES_CEILING,
    MAX_CELLS_CEILING, MEMORY_MIB_CEILING, MIB, Settings, SettingsError,
};
use crate::{BoxDelivery, TwoCoins};

pub const MAX_HEADER_BYTES: usize = 32 * KIB;
/// A body or response of up to this size is counted in its connection's memory.
pub const INLINE_BYTES: usize = 4 * KIB;
/// A connection's memory apart from its buffers.
const CONNECTION_STATE_BYTES: usize = INLINE_BYTES + 12 * KIB;
const MIB_PER_WIDE_CONNECTION: usize = 64;

const PROGRAM_BYTES: usize = 12 * MIB;
/// The allocator may keep this fraction of the budget for reuse.
const SPARE_DIVISOR: usize = 32;
/// Enough for a solve of the longest small body.
const MAX_SMALL_JOB_BYTES: usize = 13 * MIB;
/// The limits shrink in steps of this fraction of their defaults.
const SHRINK_STEPS: usize = 1024;

/// A connection's receive buffers. The kernel's limits an upload's bytes for each round trip.
#[derive(Clone, Copy)]
pub struct BufferSizes {
    pub hyper_bytes: usize,
    pub kernel_bytes: usize,
}

impl BufferSizes {
    /// For the first few connections, so that a lightly loaded server receives large bodies fast.
    pub const WIDE: Self = Self { hyper_bytes: 256 * KIB, kernel_bytes: MIB };

    /// hyper's buffer can grow to twice its configured size.
    const fn count_connection_bytes(self) -> usize {
        2 * self.hyper_bytes + self.kernel_bytes + CONNECTION_STATE_BYTES
    }
}

#[derive(Clone, Copy)]
pub struct Budget {
    pub mib: usize,
    pub max_body_bytes: usize,
    pub max_cells: usize,
    pub connections: usize,
    pub wide_connections: usize,
    /// For the connections that are not wide.
    pub buffer_sizes: BufferSizes,
    pub small_body_bytes: usize,
    pub overflow_body_bytes: usize,
    pub large_body_bytes: usize,
    pub small_job_bytes: usize,
    pub large_job_bytes: usize,
    pub spare_bytes: usize,
}

impl Budget {
    /// Divides the memory, shrinking the limits that were not set until the largest request fits.
    pub fn fit(settings: &Settings) -> Result<Self, SettingsError> {
        let try_fit = |mib, steps: usize| {
            let resolve_limit = |set: Option<usize>, default, ceiling: usize| {
                set.map_or(default / SHRINK_STEPS * steps, |set| set.min(ceiling))
            };
            let max_body_bytes = resolve_limit(
                settings.max_body_bytes,
                DEFAULT_MAX_BODY_BYTES,
                MAX_BODY_BYTES_CEILING,
            );
            let max_cells = resolve_limit(settings.max_cells, DEFAULT_MAX_CELLS, MAX_CELLS_CEILING);
            Some(Self::divide_memory(mib, max_body_bytes, max_cells))
                .filter(Self::fits_largest_request)
        };
        let mib = settings.memory_mib.unwrap_or_else(detect_default_mib).min(MEMORY_MIB_CEILING);
        (1..=SHRINK_STEPS).rev().find_map(|steps| try_fit(mib, steps)).ok_or_else(|| {
            let required_mib = (mib..=MEMORY_MIB_CEILING)
                .find(|&mib| try_fit(mib, 1).is_some())
                .unwrap_or(MEMORY_MIB_CEILING);
            SettingsError(format!(
                "the largest allowed request needs --memory-mib of at least {required_mib}, but the \
                 budget is {mib}; raise it, or lower --max-body-bytes and --max-cells"
            ))
        })
    }

    fn divide_memory(mib: usize, max_body_bytes: usize, max_cells: usize) -> Self {
        let spare_bytes = mib * MIB / SPARE_DIVISOR;
        let pooled_bytes = (mib * MIB).saturating_sub(PROGRAM_BYTES + spare_bytes);
        let take_percent = |percent| pooled_bytes / 100 * percent;
        let wide_connections = mib / MIB_PER_WIDE_CONNECTION;
        let wide_bytes = wide_connections * BufferSizes::WIDE.count_connection_bytes();
        // The minimum holds the 64 KiB window that Linux offers before the connection is accepted.
        let kernel_bytes = (mib / 8).clamp(80, 256) * KIB;
        let buffer_sizes = BufferSizes { hyper_bytes: MAX_HEADER_BYTES, kernel_bytes };
        Self {
            mib,
            max_body_bytes,
            max_cells,
            connections: (take_percent(41) - wide_bytes) / buffer_sizes.count_connection_bytes(),
            wide_connections,
            buffer_sizes,
            small_body_bytes: take_percent(4),
            overflow_body_bytes: take_percent(2),
            large_body_bytes: take_percent(9),
            small_job_bytes: take_percent(9),
            large_job_bytes: take_percent(35),
            spare_bytes,
        }
    }

    /// Whether any solve, replay or batch within the limits fits. Its job needs four times its
    /// body, so the body then fits `large_body_bytes` too.
    fn fits_largest_request(&self) -> bool {
        let bytes_per_cell = BoxDelivery::BYTES_PER_CELL.max(TwoCoins::BYTES_PER_CELL);
        let estimate_bytes = |cost: &Cost| {
            cost.estimate_peak_bytes(self.max_body_bytes, self.max_cells, bytes_per_cell)
        };
        self.connections > 0
            && [
                Solve::estimate_cost::<TwoCoins>(),
                Replay::estimate_cost::<TwoCoins>(),
                Batch::estimate_cost::<TwoCoins>(),
            ]
            .iter()
            .all(|cost| estimate_bytes(cost) <= self.large_job_bytes)
    }

    /// A small body must fit every body pool, of which the overflow pool is the smallest.
    pub fn max_small_body_bytes(&self) -> usize {
        MAX_SMALL_BODY_BYTES.min(self.max_body_bytes).min(self.overflow_body_bytes)
    }

    /// Unsent responses may hold the other half of `small_job_bytes`.
    pub fn max_small_job_bytes(&self) -> usize {
        MAX_SMALL_JOB_BYTES.min(self.small_job_bytes / 2)
    }
}

fn detect_default_mib() -> usize {
    let limits = read_memory_limits().into_iter().flatten().flatten();
    limits
        .filter_map(|bytes| (bytes / MIB as u64).try_into().ok())
        .fold(DEFAULT_MEMORY_MIB, usize::min)
}

/// A container's limit is on the root cgroup, and systemd's is on the process's own. A virtual
/// machine or gVisor shows its limit as the total memory.
fn read_memory_limits() -> Option<[Option<u64>; 3]> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let own_cgroup = sysinfo::get_current_pid().ok().and_then(|pid| {
        let (process, details) = (ProcessesToUpdate::Some(&[pid]), ProcessRefreshKind::nothing());
        system.refresh_processes_specifics(process, false, details);
        system.process(pid)?.cgroup_limits()
    });
    let [root, own] = [system.cgroup_limits(), own_cgroup].map(|limits| Some(limits?.total_memory));
    Some([root, own, Some(system.total_memory()).filter(|&bytes| bytes > 0)])
}

impl fmt::Display for Budget {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { mib, max_body_bytes, max_cells, connections, .. } = self;
        write!(
            formatter,
            "up to {mib} MiB of memory, {max_body_bytes} bytes in a body, {max_cells} cells in a \
             grid and {connections} connections"
        )
    }
}
