//! Why a behaviour is running, and the parameters that the rules give it.

use super::data::optional_tag;
use crate::abi::{self, BehaviourCall, GameActorId as ActorId, GameTable, Parameter, Text};

/// The place in the rules that has named a behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u32)]
pub enum Cause {
    /// A step of a thing or a weapon.
    Step = abi::PILASTER_CAUSE_STEP,
    /// A map's action.
    Action = abi::PILASTER_CAUSE_ACTION,
    /// `on_start`.
    Start = abi::PILASTER_CAUSE_START,
    /// `on_tick`.
    Tick = abi::PILASTER_CAUSE_TICK,
    /// `on_damage`.
    Damage = abi::PILASTER_CAUSE_DAMAGE,
    /// `on_death`.
    Death = abi::PILASTER_CAUSE_DEATH,
    /// `on_pickup`.
    Pickup = abi::PILASTER_CAUSE_PICKUP,
    /// `on_spawn`.
    Spawn = abi::PILASTER_CAUSE_SPAWN,
}

/// One call of a behaviour: whom it is about, its parameters, and its answer.
pub struct Call<'a> {
    pub(super) table: *mut GameTable,
    pub(super) raw: &'a mut BehaviourCall,
}

impl<'a> Call<'a> {
    /// Whether the behaviour is running for this reason.
    pub fn is_caused_by(&self, cause: Cause) -> bool {
        self.raw.cause == cause as u32
    }

    /// The actor that the call is about. [The module's table](crate::gameplay) says which that is.
    pub fn actor(&self) -> ActorId {
        self.raw.actor
    }

    /// The attacker in `on_damage` and `on_death`, if there is one, and the collector in `on_pickup`.
    pub fn other(&self) -> Option<ActorId> {
        self.raw.other.if_any()
    }

    /// The tag that an action is aimed at.
    pub fn tag(&self) -> Option<u32> {
        optional_tag(self.raw.tag)
    }

    /// In `on_damage`, the damage before the skill and armour change it.
    pub fn damage(&self) -> i32 {
        self.raw.damage
    }

    /// In `on_damage`, changes the damage. 0 cancels the hit.
    pub fn set_damage(&mut self, damage: i32) {
        self.raw.damage = damage;
    }

    /// In `on_pickup`, leaves the pickup where it is. In an action, says that nothing was done, so that its switch
    /// does not flip and it is not used up.
    pub fn refuse(&mut self) {
        self.raw.is_refused = true;
    }

    /// A parameter that is a number, or `default` if the rules leave it out.
    pub fn number(&self, name: &str, default: f64) -> f64 {
        self.parameter(name).map_or(default, |parameter| parameter.number)
    }

    /// A parameter that is text, or `default` if the rules leave it out.
    pub fn text(&self, name: &str, default: &'a str) -> &'a str {
        self.parameter(name).map_or(default, |parameter| parameter.text.as_str())
    }

    /// A parameter that is true or false, or `default` if the rules leave it out.
    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.parameter(name).map_or(default, |parameter| parameter.number != 0.0)
    }

    fn parameter(&self, name: &str) -> Option<Parameter<'a>> {
        fetch!(self.table, parameter(Text::new(name)))
    }
}
