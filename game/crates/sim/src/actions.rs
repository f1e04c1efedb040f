//! Runs an action on its targets, whatever set it off.

use world::rules::{ActionBehaviour, ActionId, ExitKind, FloorTextureSource, LightTarget};
use world::{SectorId, TriggerTarget};

use crate::actor::PLAYER;
use crate::cause::Cause;
use crate::floor_style::FloorStyle;
use crate::mover_goals::height;
use crate::{Outcome, Sim, SimEvent};

impl Sim {
    /// Runs an action, and then its chained actions. Returns whether any of them had an effect.
    pub(crate) fn run_action_chain(&mut self, first: ActionId, target: TriggerTarget, cause: Cause) -> bool {
        let mut next = Some(first);
        let mut has_worked = false;
        while let Some(id) = next {
            has_worked |= self.run_action(id, target, cause);
            next = self.rules[id].chained_action;
        }
        has_worked
    }

    fn run_action(&mut self, id: ActionId, target: TriggerTarget, cause: Cause) -> bool {
        let has_worked = match self.rules[id].behaviour {
            ActionBehaviour::Teleport { kind, fog, freeze_ticks } => {
                self.teleport(cause, target, kind, fog, freeze_ticks)
            }
            ActionBehaviour::Summon(flash) => self.summon(target, flash),
            ActionBehaviour::Exit(exit) => self.finish_map(exit, self.rules[id].is_for_the_dead),
            ActionBehaviour::Plugin(behaviour) => self.run_action_behaviour(behaviour, target, cause.activator),
            _ => {
                let mut has_worked = false;
                for place in 0..self.tables.sectors(&target).len() {
                    let sector = self.tables.sectors(&target)[place];
                    has_worked |= self.run_action_on_sector(id, sector, cause);
                }
                has_worked
            }
        };
        if has_worked && cause.activator == PLAYER && !self.rules[id].message.is_empty() {
            self.events.push(SimEvent::Done(id));
        }
        has_worked
    }

    /// Runs an action on one of its target sectors. Returns whether the action counts as done.
    fn run_action_on_sector(&mut self, id: ActionId, sector: SectorId, cause: Cause) -> bool {
        let response = self.rules[id].behaviour;
        if matches!(response, ActionBehaviour::Move(movement) if !self.is_ready_for(sector, &movement)) {
            return false;
        }
        let is_busy = || matches!(response, ActionBehaviour::Move(movement) if self.is_busy(sector, &movement));
        // This is tested first, because the action itself may set the sector moving.
        let counts_anyway = self.rules[id].succeeds_without_change && !is_busy();
        let has_changed = match response {
            ActionBehaviour::Move(movement) => self.start_movement(sector, id, &movement, cause),
            ActionBehaviour::ChangeFloor(change) => {
                let model = match change.source {
                    FloorTextureSource::Goal => {
                        self.neighbour_at(sector, change.plane, height(&self.map[sector], change.plane))
                    }
                    FloorTextureSource::Line | FloorTextureSource::LineOnArrival => cause.front,
                };
                model.is_some_and(|model| {
                    self.change_plane(sector, change.plane, self.copied_style(sector, model, change))
                })
            }
            ActionBehaviour::Light(brightness) => self.set_light(sector, brightness),
            ActionBehaviour::Effect(effect) => {
                let is_new = self.change_floor(sector, FloorStyle { effect: Some(effect), ..self.floor_style(sector) });
                self.change_lighting(sector, effect);
                is_new
            }
            ActionBehaviour::LightEffect(effect) => self.change_lighting(sector, effect),
            ActionBehaviour::Pause(plane) => self.pause_movers(sector, plane),
            ActionBehaviour::Stop => self.stop_mover(sector),
            _ => false,
        };
        counts_anyway || has_changed
    }

    /// Ends the map, unless the player is dead and the exit is not for the dead. Returns whether the exit worked.
    pub(crate) fn finish_map(&mut self, exit: ExitKind, is_for_the_dead: bool) -> bool {
        let is_dead = !self.actors[PLAYER].is_alive();
        if is_dead && !is_for_the_dead {
            return false;
        }
        if self.state.outcome.is_none() {
            self.state.outcome = Some(Outcome::Finished);
            self.state.took_secret_exit = exit == ExitKind::Secret;
            self.state.finished_dead = is_dead;
        }
        true
    }

    /// Sets a sector's light level. Returns whether the level changed.
    fn set_light(&mut self, sector: SectorId, brightness: LightTarget) -> bool {
        let own = self.map[sector].light;
        let around = || self.neighbours(sector).map(|other| self.map[other].light);
        let light = match brightness {
            LightTarget::Level(light) => light,
            LightTarget::Brightest => around().max().unwrap_or(own),
            LightTarget::Dimmest => around().fold(own, u8::min),
        };
        self.map.sectors[sector.0 as usize].light = light;
        light != own
    }
}
