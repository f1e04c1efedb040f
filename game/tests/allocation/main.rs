//! The memory that play takes, counted over every thread.

mod hour;
mod steady;
#[path = "../support/mod.rs"]
pub mod support;

use std::alloc::System;

use libtest_mimic::{Arguments, Trial};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use steady::allocations;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Each frame on several threads is one job for rayon, whose queue takes a new block after this many jobs.
const JOBS_PER_QUEUE_BLOCK: usize = 63;

fn main() {
    let trials = [("bsp", 1), ("bsp", 3), ("grid", 1), ("grid", 3)].map(|(renderer, threads)| {
        Trial::test(format!("a_steady_frame_allocates_nothing_with_{renderer}_on_{threads}_threads"), move || {
            let of_rayon = if threads == 1 { 0 } else { steady::FRAMES.div_ceil(JOBS_PER_QUEUE_BLOCK) };
            for plugins in [&[][..], &["minimap", "screen", "compass"]] {
                let count = allocations(renderer, threads, plugins);
                assert!(count <= of_rayon, "{count} allocations with {plugins:?}");
            }
            Ok(())
        })
    });
    let hour = Trial::test("an_hour_of_exits_saves_and_reloads_keeps_memory_flat", || {
        let held = hour::bytes_held_each_minute();
        let [early, late] = [&held[4..14], &held[50..]].map(|minutes| *minutes.iter().max().unwrap());
        println!("{early} bytes early on, and {late} at the end");
        assert!(late <= early + 4096, "{held:?}");
        Ok(())
    });
    let trials = Vec::from_iter(trials.into_iter().chain([hour]));
    libtest_mimic::run(&Arguments { test_threads: Some(1), ..Arguments::from_args() }, trials).exit();
}
