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

fn main() {
    let trials = [("bsp", 1), ("bsp", 3), ("grid", 1), ("grid", 3)].map(|(renderer, threads)| {
        Trial::test(format!("a_steady_frame_allocates_nothing_with_{renderer}_on_{threads}_threads"), move || {
            for plugins in [&[][..], &["minimap", "screen", "compass"]] {
                let count = allocations(renderer, threads, plugins);
                assert_eq!(count, 0, "with {plugins:?}");
            }
            Ok(())
        })
    });
    let automap = Trial::test("a_steady_frame_allocates_nothing_under_the_automap", || {
        assert_eq!(steady::allocations_under_the_automap(), 0);
        Ok(())
    });
    let hour = Trial::test("an_hour_of_exits_saves_and_reloads_keeps_memory_flat", || {
        let held = hour::bytes_held_each_minute();
        let [early, late] = [&held[4..14], &held[50..]].map(|minutes| *minutes.iter().max().unwrap());
        println!("{early} bytes early on, and {late} at the end");
        assert!(late <= early + 4096, "{held:?}");
        Ok(())
    });
    let trials = Vec::from_iter(trials.into_iter().chain([automap, hour]));
    libtest_mimic::run(&Arguments { test_threads: Some(1), ..Arguments::from_args() }, trials).exit();
}
