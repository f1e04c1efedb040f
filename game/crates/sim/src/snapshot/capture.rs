//! Turns a running game into a [`Snapshot`].

use world::rules::StateNames;

use super::{
    SavedActor, SavedAi, SavedAnimation, SavedCount, SavedEnding, SavedFloor, SavedFloorChange, SavedMover, SavedPhase,
    SavedPlayer, SavedPose, SavedPower, SavedSector, SavedSwitch, SavedWeapon, Snapshot, set_flags,
};
use crate::actor::{Actor, Presence};
use crate::floors::Flooring;
use crate::movers::{Mover, Phase};
use crate::steps::Cursor;
use crate::{Outcome, Sim};

impl Sim {
    pub fn snapshot(&self) -> Snapshot {
        let state = &self.state;
        let actors = (0..).zip(self.actors.all()).filter(|(_, actor)| actor.presence != Presence::Gone);
        let sectors = self.map.sectors.iter();
        let floors = state.floorings.iter();
        let switches = state.pressed.iter();
        Snapshot {
            ticks: state.ticks,
            random: state.random.0,
            skill: self.rules[state.skill].name.clone(),
            ending: state.outcome.map(|outcome| match outcome {
                Outcome::Restart => SavedEnding::Restart,
                Outcome::Finished => {
                    SavedEnding::Finished { by_secret_exit: state.took_secret_exit, while_dead: state.finished_dead }
                }
            }),
            kills: save_count(state.tally.kills),
            treasures: save_count(state.tally.treasures),
            secrets: save_count(state.tally.secrets),
            player: self.save_player(),
            actors: actors.map(|(slot, actor)| self.save_actor(slot, actor)).collect(),
            last_id: self.actors.serials,
            sectors: sectors
                .map(|sector| SavedSector { floor: sector.floor, ceiling: sector.ceiling, light: sector.light })
                .collect(),
            changed_floors: floors
                .map(|&(sector, flooring)| SavedFloorChange { sector: sector.0, floor: self.save_floor(flooring) })
                .collect(),
            movers: state.movers.iter().filter_map(|mover| self.save_mover(mover)).collect(),
            sectors_with_noise: set_flags(&state.heard),
            secrets_found: set_flags(&state.found),
            lines_seen: set_flags(&state.seen),
            triggers_spent: set_flags(&state.spent),
            switches_on: switches.map(|&(trigger, until)| SavedSwitch { trigger: trigger.0, until }).collect(),
        }
    }

    fn save_player(&self) -> SavedPlayer {
        let player = &self.state.player;
        let weapon = player.hand.weapon.map(|weapon| &self.rules[weapon]);
        let powers = player
            .powers
            .iter()
            .map(|&(power, taken_at)| SavedPower { name: self.rules.names.powers[power.0 as usize].clone(), taken_at });
        SavedPlayer {
            carry: self.carry(),
            weapon: SavedWeapon {
                name: weapon.map(|weapon| weapon.name.clone()),
                animation: save_animation(player.hand.cursor, weapon.map(|weapon| &weapon.states)),
                ticks_lowered: player.hand.lowered,
                is_firing: player.hand.is_firing,
            },
            powers: powers.collect(),
            pitch: player.pitch,
            step_lag: player.step_lag,
            ticks_dead: player.dying,
            ticks_frozen: player.frozen,
            was_using: player.was_operating,
            was_firing: player.was_firing,
        }
    }

    fn save_actor(&self, slot: u32, actor: &Actor) -> SavedActor {
        let rule = &self.rules[actor.kind];
        SavedActor {
            slot,
            id: actor.serial,
            kind: rule.name.clone(),
            at: actor.body.at.units(),
            feet: actor.body.feet,
            angle: actor.angle.0,
            velocity: actor.velocity,
            sector: actor.sector.0,
            floor: actor.room.floor,
            ceiling: actor.room.ceiling,
            health: actor.health,
            is_solid: actor.is_solid,
            is_waiting: actor.presence == Presence::Waiting,
            animation: save_animation(actor.cursor, Some(&rule.states)),
            tag: actor.tag.map(|tag| tag.0),
            trigger: actor.trigger.map(|trigger| trigger.0),
            attack: actor.payload.map(|attack| self.rules.names.attacks[attack.0 as usize].clone()),
            owner: actor.owner.map(|owner| owner.serial),
            start: actor.home.map(|(at, angle)| SavedPose { at: at.units(), angle: angle.0 }),
            ai: SavedAi {
                target: actor.mind.target.map(|target| target.serial),
                is_ambush: actor.mind.ambush,
                is_blocked: actor.mind.is_blocked,
                steers_at: actor.mind.steers_at,
                rested_at: actor.mind.rested_at,
                forgives_at: actor.mind.forgives_at,
                died_at: actor.mind.died_at,
                things_sent: actor.mind.sent,
            },
        }
    }

    fn save_floor(&self, flooring: Flooring) -> SavedFloor {
        SavedFloor {
            texture: flooring.texture.map(|texture| self.map.textures[texture as usize].name.clone()),
            effect: flooring.effect.map(|effect| self.rules.names.effects[effect.0 as usize].clone()),
        }
    }

    /// Gives `None` for a mover that has finished.
    fn save_mover(&self, mover: &Mover) -> Option<SavedMover> {
        let phase = match mover.phase {
            Phase::Out => SavedPhase::Out,
            Phase::Waiting(ticks_left) => SavedPhase::Waiting { ticks_left },
            Phase::Back => SavedPhase::Back,
            Phase::Resting(ticks_left) => SavedPhase::Resting { ticks_left },
            Phase::Done => return None,
        };
        Some(SavedMover {
            sector: mover.sector.0,
            action: self.rules.names.actions[mover.action.0 as usize].clone(),
            home: mover.home,
            goal: mover.goal,
            phase,
            is_paused: mover.is_paused,
            is_crushing: mover.is_crushing,
            floor_after: mover.flooring.map(|flooring| self.save_floor(flooring)),
        })
    }
}

fn save_count([count, total]: [u32; 2]) -> SavedCount {
    SavedCount { count, total }
}

fn save_animation(cursor: Cursor, states: Option<&StateNames>) -> SavedAnimation {
    let place = cursor.step.and_then(|step| states?.locate(step));
    SavedAnimation {
        state: place.map(|(state, _)| state.to_owned()),
        step: place.map_or(0, |(_, step)| step),
        has_begun: cursor.has_begun,
        ticks_left: cursor.left,
    }
}
