//! Changes an actor's flags, and keeps all that depends on them in step.

use world::rules::ActorFlags;

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER, SimActor};

impl Sim {
    /// Clears the flags in `clear`, and then sets those in `set`.
    pub(crate) fn change_flags(&mut self, actor: ActorSlot, set: ActorFlags, clear: ActorFlags) {
        let data = &self.actors[actor];
        let becomes_obstacle =
            set.has(ActorFlags::SOLID) && !data.is_solid() && !data.is_alive() && data.home.is_none();
        let set = if becomes_obstacle && !self.actors.admit_obstacle() { set.without(ActorFlags::SOLID) } else { set };
        let data = &mut self.actors[actor];
        let old = data.flags;
        let counted = data.counts_as_kill() && data.is_alive();
        data.flags = old.without(clear) | set;
        if actor == PLAYER {
            data.flags = data.flags.without(ActorFlags::MISSILE | ActorFlags::COLLECTABLE) | ActorFlags::FRIENDLY;
        }
        let changed = ActorFlags(old.0 ^ data.flags.0);
        if changed.has(ActorFlags::MISSILE) {
            data.contact_attack = self.rules[data.kind].impact.filter(|_| data.flags.has(ActorFlags::MISSILE));
        }
        let counts = data.counts_as_kill() && data.is_alive();
        let total = &mut self.state.tally.kills.total;
        *total = (*total + u32::from(counts)).saturating_sub(u32::from(counted));
        if changed.has_any(ActorFlags::SOLID | ActorFlags::FRIENDLY) {
            self.actors.relink(actor);
        }
    }

    pub(crate) fn set_flags(&mut self, actor: ActorSlot, flags: ActorFlags, is_on: bool) {
        self.change_flags(actor, if is_on { flags } else { ActorFlags::NONE }, flags);
    }

    /// The flags in which an actor differs from its rule, apart from `solid` and `ambush`, which saves store apart.
    pub(crate) fn changed_flags(&self, actor: &SimActor) -> ActorFlags {
        ActorFlags(actor.flags.0 ^ self.rules[actor.kind].flags.0).without(ActorFlags::SOLID | ActorFlags::AMBUSH)
    }

    /// Puts `actor` on the same side as `leader`.
    pub(crate) fn take_side_of(&mut self, actor: ActorSlot, leader: ActorSlot) {
        self.set_flags(actor, ActorFlags::FRIENDLY, self.actors[leader].is_friendly());
    }
}
