//! Changes the music when the player enters the sector of a thing with a `music_track`, like MUSINFO's things.

use std::collections::BTreeMap;

use world::SectorId;

use crate::Sim;
use crate::actor::PLAYER;

/// The music changes this long after the player enters a sector, even if the player has left it again.
const DELAY_TICKS: u8 = 30;

/// No other part of the simulation reads this, and it is not in the hash.
#[derive(Clone, Copy, Debug, Default)]
pub struct MusicState {
    pub playing: u8,
    /// The track of the last sector that the player has been in and that has one.
    pub wanted: u8,
    pub ticks_to_change: u8,
}

impl Sim {
    /// The number of the map's track that is playing. Track 0 is the map's own music.
    pub fn music_track(&self) -> u8 {
        self.state.music.playing
    }

    /// The track of each sector in which the map begins with a thing that changes the music.
    pub(crate) fn find_music_sectors(&self) -> BTreeMap<SectorId, u8> {
        self.actors().filter_map(|actor| Some((actor.sector, self.rules[actor.kind].music_track?))).collect()
    }

    pub(crate) fn change_music(&mut self) {
        let music = &mut self.state.music;
        match self.music_sectors.get(&self.actors[PLAYER].sector) {
            Some(&track) if track != music.wanted => {
                music.wanted = track;
                music.ticks_to_change = DELAY_TICKS;
            }
            _ => music.ticks_to_change = music.ticks_to_change.saturating_sub(1),
        }
        if music.ticks_to_change == 0 {
            music.playing = music.wanted;
        }
    }
}
