//! Demos, with the maps and rules that they carry. A wrong hash is only a warning, so none needs mending.

use formats::File;
use pilaster::tools;

use crate::{Target, fixture};

pub const DEMO: Target = Target {
    run: |bytes| replay(bytes).is_ok(),
    seeds: || vec![fixture!("v1/fight.demo").into(), fixture!("v1/walk.demo").into()],
    words: "true \u{feff} é",
};

const MOST_TICKS: usize = 250;

fn replay(bytes: &[u8]) -> anyhow::Result<()> {
    let (mut playback, mut course, map) = tools::open_demo(&File::new("a.demo", bytes.into()))?;
    let mut sim = course.begin_unseen(&map)?;
    for _ in 0..MOST_TICKS {
        let Some(command) = playback.next_command() else { break };
        if sim.outcome().is_some() {
            let Some(map) = course.follow(&sim) else { break };
            sim = course.begin_unseen(&map)?;
        }
        sim.tick(&command);
        playback.check_tick(&sim);
    }
    playback.check_ending(&sim);
    Ok(())
}
