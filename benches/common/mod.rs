//! Shared by the benchmarks.
#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod peers;
pub mod tuned;
pub mod workloads;

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The same allocator as the server's, for gridstep and its peers alike.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The median time of each task in milliseconds. They run round-robin, so that noise affects all
/// equally.
pub fn measure_median_ms<const N: usize>(mut tasks: [&mut dyn FnMut(); N]) -> [f64; N] {
    const TIME_SLICE: Duration = Duration::from_millis(8);
    let mut times = [(); N].map(|()| Vec::new());
    let start = Instant::now();
    // Slow tasks get only three rounds.
    for _ in (0..25).take_while(|&round| round < 3 || start.elapsed().as_secs() < 2) {
        for (task, times) in tasks.iter_mut().zip(&mut times) {
            let slice_start = Instant::now();
            while slice_start.elapsed() < TIME_SLICE {
                let call_start = Instant::now();
                black_box(&mut *task)();
                times.push(call_start.elapsed());
            }
        }
    }
    times.map(|mut times| get_percentile_ms(&mut times, 50))
}

pub fn get_percentile_ms(times: &mut [Duration], percent: usize) -> f64 {
    times.sort_unstable();
    times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3
}

/// `SEED` gives other inputs.
pub fn create_rng() -> fastrand::Rng {
    let seed = std::env::var("SEED").map_or(1, |seed| seed.parse().expect("SEED is a number"));
    fastrand::Rng::with_seed(seed)
}

/// Whether the command line names this part of a benchmark, or names none.
pub fn matches_filter(part: &str) -> bool {
    let mut names = std::env::args().skip(1).filter(|name| !name.starts_with('-')).peekable();
    names.peek().is_none() || names.any(|name| part.contains(&name))
}
