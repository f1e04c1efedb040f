//! Reads `fast_monsters` and `respawning_monsters`, which change every skill level.

use world::rules::Skill;

use super::fields::Fields;
use crate::Result;

/// How long a corpse waits in a game that has no skill level with `respawns`: twelve seconds.
const DEFAULT_RESPAWN_TICKS: u16 = 420;

#[derive(Clone, Copy)]
pub struct MonsterOptions {
    are_fast: bool,
    respawn: bool,
}

impl MonsterOptions {
    pub fn read(top: &mut Fields<'_>) -> Result<Self> {
        Ok(Self { are_fast: top.flag("fast_monsters", false)?, respawn: top.flag("respawning_monsters", false)? })
    }

    /// Monsters respawn as they do on the first skill level that has `respawns`.
    pub fn apply_to(self, mut skills: Vec<Skill>) -> Vec<Skill> {
        let (ticks, flash) = skills
            .iter()
            .find_map(|skill| Some((skill.respawn_ticks?, skill.respawn_flash)))
            .unwrap_or((DEFAULT_RESPAWN_TICKS, None));
        for skill in &mut skills {
            skill.is_fast |= self.are_fast;
            if self.respawn && skill.respawn_ticks.is_none() {
                skill.respawn_ticks = Some(ticks);
                skill.respawn_flash = skill.respawn_flash.or(flash);
            }
        }
        skills
    }
}
