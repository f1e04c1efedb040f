//! Carries out the cheats that change the simulation.

use anyhow::{Context, Result, ensure};
use formats::interface::{AssetName, Cheat, CheatEffect};
use pilaster_api::world::Phase;
use sim::Sim;
use world::rules::{PowerId, WeaponId};

use super::Session;

fn find_power(sim: &Sim, name: &AssetName) -> Option<PowerId> {
    let name = name.folded();
    sim.rules().names.powers.iter().position(|own| *own == name).map(|index| PowerId(index as u32))
}

#[doc(hidden)]
impl Session {
    /// Gives the player what a cheat holds. Returns false if the cheat has turned its power off.
    ///
    /// The effects that reach outside the simulation, such as a warp, are left to the application.
    pub fn apply_cheat(&mut self, cheat: &Cheat) -> Result<bool> {
        ensure!(self.demos.recorder.is_none(), "Cheats are off while a demo is recorded");
        ensure!(self.level.sim.player_actor().is_alive(), "It is too late for that");
        let rules = self.level.sim.rules().clone();
        // A save carries its own rules, which may be older than the cheat.
        let unavailable = "This map's rules do not have that cheat";

        let mut is_on = true;
        if let Some(name) = &cheat.power {
            let power = find_power(&self.level.sim, name).context(unavailable)?;
            is_on = !self.level.sim.has_power(power);
            self.level.sim.set_power(power, is_on);
        }
        self.saves.is_saved = false;
        if !is_on {
            return Ok(false);
        }
        for name in &cheat.gives {
            self.level.sim.give_pickup(rules.thing_named(&name.folded()).context(unavailable)?);
        }
        for effect in &cheat.effects {
            match effect {
                CheatEffect::Heal => self.level.sim.heal_player(),
                CheatEffect::Weapons => self.give_every_weapon(),
                CheatEffect::Keys => self.level.sim.give_every_key(),
                CheatEffect::NoClip | CheatEffect::Warp | CheatEffect::Music | CheatEffect::Position => {}
            }
        }
        Ok(true)
    }

    /// Begins a map with a fresh inventory, on the present skill. The map's autosave is left as it is.
    pub fn warp(&mut self, map: &str) -> Result<()> {
        let saved = self.save_before_leaving();
        self.restart(self.campaign.options.clone(), Some(map), Phase::Playing)?;
        self.report(saved);
        Ok(())
    }

    /// A weapon that has no pictures is left out. For example, the first Doom lacks the double-barrelled shotgun.
    fn give_every_weapon(&mut self) {
        let rules = self.level.sim.rules().clone();
        for (id, weapon) in (0..).map(WeaponId).zip(&rules.weapons) {
            if rules[weapon.ready].frame.is_none_or(|frame| self.level.art().front_sprite(frame).is_some()) {
                self.level.sim.give_weapon(id);
            }
        }
        self.level.sim.fill_ammo();
    }

    /// The powers that are on, and that a cheat keeps on from map to map. A demo never has any.
    pub(super) fn kept_powers(&self) -> Vec<AssetName> {
        if self.demos.playback.is_some() || self.demos.recorder.is_some() {
            return Vec::new();
        }
        let sim = &self.level.sim;
        let keeping = self.files.library.interface().cheats.values().filter(|cheat| cheat.keeps_power);
        let is_on = |name: &&AssetName| find_power(sim, name).is_some_and(|power| sim.has_power(power));
        keeping.flat_map(|cheat| &cheat.power).filter(is_on).cloned().collect()
    }

    pub(super) fn set_powers(&mut self, names: &[AssetName], is_on: bool) {
        for name in names {
            if let Some(power) = find_power(&self.level.sim, name) {
                self.level.sim.set_power(power, is_on);
            }
        }
    }

    /// A floor that ends the map by hurting the player must be able to hurt a cheating player too.
    pub(super) fn drop_cheats_on_exit_floor(&mut self) {
        if self.level.sim.is_in_exit_sector() {
            self.set_powers(&self.kept_powers(), false);
        }
    }
}
