//! Turns a running game into a [`Snapshot`].

use world::rules::{ActorFlags, StateNames};

use super::{
    SavedActor, SavedAi, SavedAnimation, SavedCeiling, SavedControlSector, SavedCount, SavedEnding, SavedFloor,
    SavedFloorChange, SavedLighting, SavedMechanisms, SavedMover, SavedMusic, SavedPhase, SavedPlayer, SavedPose,
    SavedPower, SavedSector, SavedSwitch, SavedWeapon, Snapshot, set_flags,
};
use crate::actor::{Presence, SimActor};
use crate::floor_style::FloorStyle;
use crate::movers::{Mover, MoverPhase};
use crate::state_cursor::StateCursor;
use crate::{Outcome, Sim};

impl Sim {
    pub fn snapshot(&self) -> Snapshot {
        let state = &self.state;
        let actors = (0..).zip(self.actors.all()).filter(|(_, actor)| actor.presence != Presence::Gone);
        let sectors = self.map.sectors.iter();
        let floors = state.changed_floors.iter();
        let switches = state.switches_on.iter();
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
            last_id: self.actors.last_serial,
            sectors: sectors
                .map(|sector| SavedSector { floor: sector.floor, ceiling: sector.ceiling, light: sector.light })
                .collect(),
            changed_floors: floors
                .map(|&(sector, floor_style)| SavedFloorChange {
                    sector: sector.0,
                    floor: self.save_floor(floor_style),
                })
                .collect(),
            movers: state.movers.iter().filter_map(|mover| self.save_mover(mover)).collect(),
            sectors_with_noise: set_flags(&state.sectors_with_noise),
            secrets_found: set_flags(&state.secrets_found),
            music: SavedMusic {
                playing: state.music.playing,
                wanted: state.music.wanted,
                ticks_to_change: state.music.ticks_to_change,
            },
            lines_seen: set_flags(&state.lines_seen),
            triggers_spent: set_flags(&state.triggers_spent),
            switches_on: switches
                .map(|switch| SavedSwitch { trigger: switch.trigger.0, until: switch.until })
                .collect(),
            mechanisms: self.save_mechanisms(),
            gameplay: self.gameplay_states(),
        }
    }

    fn save_mechanisms(&self) -> SavedMechanisms {
        let mut saved = SavedMechanisms::default();
        for (sector, (now, &initial)) in (0..).zip(self.map.sectors.iter().zip(&self.tables.initial_ceilings)) {
            if now.ceiling_surface != initial {
                let texture = self.save_floor(FloorStyle::new(now.ceiling_surface, None)).texture;
                saved.changed_ceilings.push(SavedCeiling { sector, texture });
            }
        }
        for (sector, effect) in &self.state.changed_lightings {
            let effect = self.rules.names.effects[effect.0 as usize].clone();
            saved.changed_lightings.push(SavedLighting { sector: sector.0, effect });
        }
        for control in &self.state.control_sectors {
            let sector = control.sector.0;
            saved.control_sectors.push(SavedControlSector {
                sector,
                rise: control.rise,
                summed_rise: control.summed_rise,
            });
        }
        saved.triggers_reversed = set_flags(&self.state.triggers_reversed);
        saved
    }

    fn save_player(&self) -> SavedPlayer {
        let player = &self.state.player;
        let weapon = player.weapon_state.weapon.map(|weapon| &self.rules[weapon]);
        let flash = player.weapon_state.flash_cursor;
        let powers = player.powers.iter().map(|held| SavedPower {
            name: self.rules.names.powers[held.power.0 as usize].clone(),
            taken_at: held.taken_at,
        });
        SavedPlayer {
            carry: self.carry(),
            weapon: SavedWeapon {
                name: weapon.map(|weapon| weapon.name.clone()),
                animation: save_animation(player.weapon_state.cursor, weapon.map(|weapon| &weapon.states)),
                ticks_lowered: player.weapon_state.ticks_lowered,
                is_firing: player.weapon_state.is_firing,
                flash: flash.step.map(|_| save_animation(flash, weapon.map(|weapon| &weapon.states))),
                is_refiring: player.weapon_state.is_refiring,
                is_trigger_held: player.weapon_state.is_trigger_held,
            },
            powers: powers.collect(),
            pitch: player.pitch,
            step_lag: player.step_lag,
            ticks_dead: player.ticks_dead,
            ticks_frozen: player.ticks_frozen,
            was_using: player.was_using,
            was_firing: player.was_firing,
        }
    }

    fn save_actor(&self, slot: u32, actor: &SimActor) -> SavedActor {
        let rule = &self.rules[actor.kind];
        let changed = self.changed_flags(actor);
        let changed_flags = self.rules.flags().filter(|&(_, flag)| changed.has(flag));
        SavedActor {
            slot,
            id: actor.serial,
            kind: rule.name.clone(),
            at: actor.body.at.units(),
            feet: actor.body.feet,
            angle: actor.angle.0,
            velocity: actor.velocity,
            sector: actor.sector.0,
            floor: actor.headroom.floor,
            ceiling: actor.headroom.ceiling,
            health: actor.health,
            is_solid: actor.is_solid(),
            changed_flags: changed_flags.map(|(name, _)| name.to_owned()).collect(),
            is_waiting: actor.presence == Presence::Waiting,
            animation: save_animation(actor.cursor, Some(&rule.states)),
            tag: actor.tag.map(|tag| tag.0),
            trigger: actor.trigger.map(|trigger| trigger.0),
            attack: actor.contact_attack.map(|attack| self.rules.names.attacks[attack.0 as usize].clone()),
            owner: actor.owner.map(|owner| owner.serial),
            start: actor.home.map(|home| SavedPose { at: home.at.units(), angle: home.angle.0 }),
            ai: SavedAi {
                target: actor.ai.target.map(|target| target.serial),
                tracer: actor.ai.tracer.map(|tracer| tracer.serial),
                is_ambush: actor.flags.has(ActorFlags::AMBUSH),
                is_blocked: actor.ai.is_blocked,
                steers_at: actor.ai.next_steer_tick,
                rested_at: actor.ai.next_missile_tick,
                forgives_at: actor.ai.next_retarget_tick,
                died_at: actor.ai.died_at,
                overkill: actor.ai.overkill.unsigned_abs(),
                things_sent: actor.ai.things_sent,
            },
        }
    }

    fn save_floor(&self, floor_style: FloorStyle) -> SavedFloor {
        SavedFloor {
            texture: floor_style.texture.map(|texture| self.map.textures[texture as usize].name.clone()),
            effect: floor_style.effect.map(|effect| self.rules.names.effects[effect.0 as usize].clone()),
        }
    }

    /// Gives `None` for a mover that has finished.
    fn save_mover(&self, mover: &Mover) -> Option<SavedMover> {
        let phase = match mover.phase {
            MoverPhase::Out => SavedPhase::Out,
            MoverPhase::Waiting(ticks_left) => SavedPhase::Waiting { ticks_left },
            MoverPhase::Back => SavedPhase::Back,
            MoverPhase::Resting(ticks_left) => SavedPhase::Resting { ticks_left },
            MoverPhase::Done => return None,
        };
        Some(SavedMover {
            sector: mover.sector.0,
            action: self.rules.names.actions[mover.action.0 as usize].clone(),
            home: mover.home,
            goal: mover.goal,
            phase,
            is_paused: mover.is_paused,
            is_crushing: mover.is_crushing,
            is_reversed: mover.is_reversed,
            lit_tag: mover.lit_tag.map(|tag| tag.0),
            floor_after: mover.floor_style.map(|floor_style| self.save_floor(floor_style)),
        })
    }
}

fn save_count(world::Progress { count, total }: world::Progress) -> SavedCount {
    SavedCount { count, total }
}

fn save_animation(cursor: StateCursor, states: Option<&StateNames>) -> SavedAnimation {
    let place = cursor.step.and_then(|step| states?.locate(step));
    SavedAnimation {
        state: place.map(|(state, _)| state.to_owned()),
        step: place.map_or(0, |(_, step)| step),
        has_begun: cursor.has_begun,
        ticks_left: cursor.ticks_left,
    }
}
