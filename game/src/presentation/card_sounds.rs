//! The sounds that each card makes.

use std::time::Duration;

use formats::interface::{AssetName, InterfaceSounds};
use session::cards::Card;
use ui::cards::{Stamps, TallyCard};

/// How many times the tally ticks while it counts.
const COUNTING_TICKS: u32 = 8;

/// The name of each sound, with the card's age at which it is played.
pub fn card_sounds(card: &Card, sounds: &InterfaceSounds) -> Vec<(Duration, String)> {
    let at = |time: Duration, name: &Option<AssetName>| Some((time, name.as_ref()?.folded()));
    match card {
        Card::Tally => {
            let tick = |index: u32| at(TallyCard::COUNT_TIME * index / COUNTING_TICKS, &sounds.count);
            (0..COUNTING_TICKS).filter_map(tick).chain(at(TallyCard::COUNT_TIME, &sounds.counted)).collect()
        }
        Card::Journey { .. } => Vec::new(),
        Card::Page(page) => {
            // The first stamp appears in silence.
            let stamp = |index: usize| at(Stamps::time_of(index, page.pans_to.is_some()), &page.stamp_sound);
            (1..page.stamps.len()).filter_map(stamp).collect()
        }
        Card::Cast(cast) => cast.timed_steps().filter_map(|(time, step)| Some((time, step.sound.clone()?))).collect(),
    }
}
