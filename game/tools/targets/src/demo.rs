//! Fuzzes demos, with their embedded maps and rules. A wrong hash is only a warning, so hashes need no fixing.

use formats::File;
use pilaster::tools;

use crate::{Target, fixture};

pub const DEMO: Target = Target {
    run: |bytes| replay(bytes).is_ok(),
    seeds: || vec![fixture!("v1/fight.demo").into(), fixture!("v1/walk.demo").into()],
    words: "true \u{feff} é",
};

const MAX_TICKS: usize = 250;

fn replay(bytes: &[u8]) -> anyhow::Result<()> {
    let tools::OpenedDemo { mut playback, mut campaign, first_map: map } =
        tools::open_demo(&File::new("a.demo", bytes.into()))?;
    let mut sim = campaign.start_without_pictures(&map)?;
    for _ in 0..MAX_TICKS {
        let Some(command) = playback.next_command() else { break };
        if sim.outcome().is_some() {
            let Some(map) = campaign.advance(&sim) else { break };
            sim = campaign.start_without_pictures(&map)?;
        }
        sim.tick(&command);
        playback.check_tick(&sim);
    }
    playback.check_ending(&sim);
    Ok(())
}
