//! Decides when a line or a thing sets off its action: using, shooting, locks and switches.

use world::rules::{ActionBehaviour, ActionId, ActionRule};
use world::{Edge, FaceId, LineId, TriggerId, TriggerTarget};

use crate::actor::{ActorSlot, PLAYER};
use crate::cause::Cause;
use crate::trace::FaceCrossing;
use crate::{Sim, SimEvent};

/// The ticks until a reusable switch turns off again.
const SWITCH_RESET_TICKS: u64 = 35;

#[derive(Clone, Copy, Debug)]
pub struct PressedSwitch {
    pub trigger: TriggerId,
    /// The tick at which the switch turns off again. `None` means that it stays on.
    pub until: Option<u64>,
}

impl Sim {
    /// A trigger's action, unless it has been used up or is not in the rules.
    pub fn live_action(&self, trigger: TriggerId) -> Option<&ActionRule> {
        let action = self.tables.actions[trigger.0 as usize]?;
        if self.state.triggers_spent[trigger.0 as usize] { None } else { Some(&self.rules[action]) }
    }

    /// The trigger on a face, if the actor may activate it and `is_wanted` accepts its action.
    pub(crate) fn trigger_on(
        &self,
        face: FaceId,
        activator: ActorSlot,
        is_wanted: impl Fn(&ActionRule) -> bool,
    ) -> Option<TriggerId> {
        let trigger = self.map.sides(face)?.0.trigger?;
        let action = self.live_action(trigger)?;
        let is_for_actor = if self.counts_as_player(activator) { action.is_for_player } else { action.is_for_monsters };
        (is_for_actor && is_wanted(action)).then_some(trigger)
    }

    /// Whether the action on a face can be activated from that side of its line.
    pub(crate) fn works_from(&self, action: &ActionRule, face: FaceId) -> bool {
        let trigger = self.map.sides(face).and_then(|(side, _)| side.trigger);
        !action.is_front_only || trigger.is_some_and(|trigger| self.front_face(face.line(), trigger) == face)
    }

    /// The face that is a trigger's front. A TOML wall may face either way, unless it is `directed`.
    pub(crate) fn front_face(&self, line: LineId, trigger: TriggerId) -> FaceId {
        let is_only_on_back = self.map[line].front.trigger != Some(trigger);
        FaceId::new(line, is_only_on_back && self.revision.lone_side_is_front())
    }

    pub(crate) fn counts_as_player(&self, actor: ActorSlot) -> bool {
        actor == PLAYER || self.rules[self.actors[actor].kind].is_voodoo_doll
    }

    pub(crate) fn is_acting_doll(&self, actor: ActorSlot) -> bool {
        self.rules[self.actors[actor].kind].is_voodoo_doll && self.revision.dolls_act_for_player()
    }

    /// The player uses the first line ahead that can be used, unless a wall comes first.
    pub(crate) fn use_line_ahead(&mut self) {
        let at = self.actors[PLAYER].body.at;
        let direction = self.actors[PLAYER].angle.direction();
        self.find_crossings(Edge { start: at, end: at.moved(direction, ActionRule::DEFAULT_USE_RANGE) });
        for crossing in 0..self.crossings.len() {
            let FaceCrossing { distance, face } = self.crossings[crossing];
            let passes_on = self.passes_use_on(face);
            let stops_here = !passes_on && (!self.is_line_open(face.line()) || self.blocks_use(face));
            // If the action also works by crossing, and the player can walk across the line, "use" does not activate
            // it.
            let is_walkable = self.is_walkable(face.line(), self.actors[PLAYER].body.feet);
            let is_usable = |action: &ActionRule| {
                action.activation.on_use
                    && !(is_walkable && action.activation.on_cross)
                    && self.works_from(action, face)
                    && action.use_range.is_none_or(|reach| distance <= reach)
            };
            if let Some(trigger) = self.trigger_on(face, PLAYER, is_usable)
                && self.activate_trigger(trigger, PLAYER, Some(face))
                && !passes_on
            {
                return;
            }
            if stops_here {
                return;
            }
        }
    }

    /// Whether "use" goes on to the next line whatever this one does, even if this one is a wall.
    fn passes_use_on(&self, face: FaceId) -> bool {
        let has_action = || self.map.sides(face).and_then(|(side, _)| self.live_action(side.trigger?)).is_some();
        self.map[face.line()].flags.passes_use && self.revision.passes_use_after_success() && has_action()
    }

    /// Whether the action on a face stops the player from using any line beyond it.
    pub fn blocks_use(&self, face: FaceId) -> bool {
        let action = self.map.sides(face).and_then(|(side, _)| self.live_action(side.trigger?));
        action.is_some_and(|action| action.blocks_use) && !self.map[face.line()].flags.passes_use
    }

    /// Makes a monster use the line that blocks it. Returns whether that activated an action.
    pub(crate) fn monster_uses(&mut self, monster: ActorSlot, line: LineId) -> bool {
        let face = FaceId::new(line, self.map[line].edge.side(self.actors[monster].body.at) < 0);
        let is_usable = |action: &ActionRule| action.activation.on_use && self.works_from(action, face);
        match self.trigger_on(face, monster, is_usable) {
            Some(trigger) if !self.map[line].flags.is_secret => self.activate_trigger(trigger, monster, Some(face)),
            _ => false,
        }
    }

    pub(crate) fn shoot_face(&mut self, attacker: ActorSlot, face: FaceId, is_projectile: bool) {
        let is_shot = |action: &ActionRule| {
            action.activation.on_shot && self.works_from(action, face) && (action.is_for_projectiles || !is_projectile)
        };
        if let Some(trigger) = self.trigger_on(face, attacker, is_shot) {
            self.activate_trigger(trigger, attacker, Some(face));
        }
    }

    /// Activates the shootable lines that the last trace passed through before `distance`.
    pub(crate) fn shoot_through(&mut self, attacker: ActorSlot, distance: f64) {
        let mut next = 0;
        while let Some(&crossing) = self.crossings.get(next)
            && crossing.distance < distance
        {
            self.shoot_face(attacker, crossing.face, false);
            next += 1;
        }
    }

    /// Called when a thing is killed or picked up. Activates the thing's trigger if no other thing still has it.
    pub(crate) fn activate_thing_trigger(&mut self, actor: ActorSlot) {
        self.run_boss_actions(actor);
        let Some(trigger) = self.actors.take_trigger(actor) else { return };
        if !self.is_boss_trigger(trigger) && !self.actors.is_held(trigger) {
            // This trigger cannot be activated again, so any mover in a target sector is stopped to make way for it.
            let target = self.map.triggers[trigger.0 as usize].target;
            let action = self.live_action(trigger);
            if action.is_some_and(|action| matches!(action.behaviour, ActionBehaviour::Move(_))) {
                for place in 0..self.tables.sectors(&target).len() {
                    self.stop_mover(self.tables.sectors(&target)[place]);
                }
            }
            self.activate_trigger(trigger, PLAYER, None);
        }
    }

    /// Whether an actor has the keys that an action needs. A player who lacks them is told so.
    fn try_lock(&mut self, id: ActionId, activator: ActorSlot) -> bool {
        let Some(lock) = &self.rules[id].lock else { return true };
        let has_keys = activator == PLAYER || self.is_acting_doll(activator);
        let opens = has_keys && self.state.player.inventory.opens(lock, &self.rules);
        if !opens && activator == PLAYER {
            self.events.push(SimEvent::Locked(id));
            self.play_sound(self.rules.player.locked_sound, None);
        }
        opens
    }

    /// Activates a trigger for an actor, which has used, crossed or shot `activated`. Returns whether the action had any
    /// effect.
    pub(crate) fn activate_trigger(
        &mut self,
        trigger: TriggerId,
        activator: ActorSlot,
        activated: Option<FaceId>,
    ) -> bool {
        let Some(id) = self.tables.actions[trigger.0 as usize] else { return false };
        let &ActionRule { is_once, has_one_try, switch_sound, behaviour, .. } = &self.rules[id];
        let has_one_try = has_one_try && !self.map.is_for_boom;
        let target = self.map.triggers[trigger.0 as usize].target;
        if !self.try_lock(id, activator) {
            return false;
        }
        let first_line = self.tables.trigger_lines[trigger.0 as usize].first();
        let face = first_line.map(|&line| self.front_face(line, trigger));
        let front = face.and_then(|face| Some(self.map.sides(face)?.0.sector));
        // The map loader sets the target of a `targets_back_sector` action only if the action is on the front of its
        // line.
        let target = match face.filter(|face| face.is_back() && self.rules[id].targets_back_sector) {
            Some(face) => TriggerTarget::Sector(self.map[face.line()].front.sector),
            None => target,
        };
        let is_reversed = self.state.triggers_reversed[trigger.0 as usize];
        let has_worked = self.run_action_chain(id, target, Cause { activator, face: activated, front, is_reversed });
        if has_worked && matches!(behaviour, ActionBehaviour::Move(movement) if movement.alternates) {
            self.state.triggers_reversed[trigger.0 as usize] = !is_reversed;
        }
        self.state.triggers_spent[trigger.0 as usize] |= is_once && (has_worked || has_one_try);
        if has_worked && self.flip_switch(trigger, true) {
            let until = (!is_once).then_some(self.state.ticks + SWITCH_RESET_TICKS);
            self.state.switches_on.push(PressedSwitch { trigger, until });
            self.play_sound(switch_sound, Some(self.centre_of(activator)));
        }
        has_worked
    }

    /// Turns the switch textures on a trigger's lines on or off. Returns whether there was any to change.
    pub(crate) fn flip_switch(&mut self, trigger: TriggerId, is_on: bool) -> bool {
        let mut has_flipped = false;
        for line in &self.tables.trigger_lines[trigger.0 as usize] {
            let line = &mut self.map.lines[line.0 as usize];
            for side in [Some(&mut line.front), line.back.as_mut()].into_iter().flatten() {
                for texture in [&mut side.upper, &mut side.middle, &mut side.lower].into_iter().flatten() {
                    if let Some(pair) = self.map.switches.iter().find(|pair| pair[usize::from(!is_on)] == *texture) {
                        *texture = pair[usize::from(is_on)];
                        has_flipped = true;
                    }
                }
            }
        }
        has_flipped
    }

    pub(crate) fn release_switches(&mut self) {
        let ticks = self.state.ticks;
        let is_due = |switch: &PressedSwitch| switch.until.is_some_and(|until| until <= ticks);
        while let Some(place) = self.state.switches_on.iter().position(is_due) {
            let switch = self.state.switches_on.remove(place);
            self.flip_switch(switch.trigger, false);
        }
    }
}
