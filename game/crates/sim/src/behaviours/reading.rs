//! Describes actors, the player and the rules to behaviours.

use pilaster_api::abi::{self, GameActor, GameKind, GamePlayer, GameSpot, Text, Vector};
use world::rules::{ActionBehaviour, ActorFlags, AttackKind, StateNames, StepId, ThingId};
use world::{Tag, TypeRef};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};

pub fn tag_number(tag: Option<Tag>) -> u32 {
    tag.map_or(abi::PILASTER_NO_TAG, |tag| tag.0)
}

impl Sim {
    /// Finds a kind that can be spawned. Unlike `Rules::thing_named`, this allocates nothing.
    pub(super) fn spawnable_kind(&self, name: &str) -> Option<ThingId> {
        let index = self.rules.things[1..].binary_search_by(|thing| thing.name.as_str().cmp(name)).ok()?;
        Some(ThingId(index as u32 + 1))
    }

    pub(super) fn kind_or_player(&self, name: &str) -> Option<ThingId> {
        self.spawnable_kind(name).or((name == "player").then_some(ThingId::PLAYER))
    }

    /// The states of an actor, or of the player's weapon.
    pub(super) fn states_of(&self, actor: ActorSlot) -> Option<&StateNames> {
        match actor {
            PLAYER => Some(&self.rules[self.state.player.weapon_state.weapon?].states),
            _ => Some(&self.rules[self.actors[actor].kind].states),
        }
    }

    pub(super) fn describe_actor(&self, slot: ActorSlot) -> GameActor<'_> {
        let actor = &self.actors[slot];
        let rule = &self.rules[actor.kind];
        let step = if slot == PLAYER { self.state.player.weapon_state.step() } else { actor.step() };
        let state = step.and_then(|step| self.states_of(slot)?.locate(step));
        let id_if_present = |handle| {
            let other = self.actors.find(handle).filter(|&other| self.is_present(other));
            other.map(|other| self.id_of(other)).unwrap_or_default()
        };
        GameActor {
            id: self.id_of(slot),
            kind: Text::new(&rule.name),
            state: Text::new(state.map_or("", |(name, _)| name)),
            position: actor.position(0.0).into(),
            velocity: actor.velocity.into(),
            angle: actor.angle.radians(),
            radius: rule.radius,
            height: rule.effective_height(),
            health: actor.health,
            target: id_if_present(actor.ai.target),
            owner: id_if_present(actor.owner),
            tag: tag_number(actor.tag),
            is_monster: rule.is_monster(),
            is_on_ground: actor.is_on_ground(),
            has_trigger: actor.trigger.is_some(),
            is_needed: self.is_needed(slot),
            ..GameActor::default()
        }
    }

    pub(super) fn describe_player(&self) -> GamePlayer<'_> {
        let player = &self.state.player;
        let camera = self.camera();
        let [x, y] = camera.at.units();
        let [east, north] = camera.angle.direction();
        GamePlayer {
            id: self.id_of(PLAYER),
            weapon: Text::new(player.weapon_state.weapon.map_or("", |weapon| &self.rules[weapon].name)),
            eye: Vector::new(x, y, camera.height),
            aim: Vector::new(east, north, camera.pitch).with_length(1.0),
            is_firing: player.was_firing,
            is_using: player.was_using,
            ..GamePlayer::default()
        }
    }

    pub(super) fn describe_kind(&self, kind: ThingId) -> GameKind<'_> {
        let rules = &*self.rules;
        let rule = &rules[kind];
        let number = rules.thing_kinds.iter().find_map(|(known, &own)| match known {
            TypeRef::Number(number) if own == kind => Some(u32::from(*number)),
            _ => None,
        });
        let gift = rule.pickup.as_ref();
        let ammo = gift.and_then(|gift| gift.ammo.first());
        let mut attacks = rule.steps.clone().flat_map(|step| rules.attacks_of(&rules[StepId(step)]));
        let is_flash = |behaviour| matches!(behaviour, ActionBehaviour::Teleport { fog, .. } if fog == Some(kind));
        GameKind {
            number: number.unwrap_or(0),
            name: Text::new(&rule.name),
            gives_ammo: Text::new(ammo.map_or("", |&(ammo, _)| &rules[ammo].name)),
            gives_weapon: Text::new(gift.and_then(|gift| gift.weapon).map_or("", |weapon| &rules[weapon].name)),
            radius: rule.radius,
            height: rule.effective_height(),
            speed: rule.speed,
            health: rule.health,
            gives_health: gift.map_or(0, |gift| gift.health.amount),
            gives_armour: gift.map_or(0, |gift| gift.armour.amount),
            ammo_amount: ammo.map_or(0, |&(_, amount)| amount),
            gives_key: gift.is_some_and(|gift| gift.key.is_some()),
            gives_power: gift.is_some_and(|gift| gift.power.is_some()),
            is_pickup: gift.is_some(),
            is_monster: rule.is_monster(),
            counts_as_kill: rule.flags.has(ActorFlags::COUNTS),
            flies: rule.flags.has(ActorFlags::FLIES),
            has_melee: rule.melee.is_some(),
            has_missile: rule.missile.is_some(),
            is_boss: self.role_of(kind).is_boss,
            drops_key: self.role_of(kind).drops_key,
            spawns_monsters: attacks
                .any(|attack| matches!(rules[attack].kind, AttackKind::Spawn(_) | AttackKind::Send { .. })),
            is_teleport_flash: rules.actions.iter().any(|action| is_flash(action.behaviour)),
            has_picture: self.behaviours.has_picture.get(kind.0 as usize) == Some(&true),
            ..GameKind::default()
        }
    }

    /// A thing that the rules lack has an empty name.
    pub(super) fn describe_spot(&self, thing: &world::Thing) -> GameSpot<'_> {
        let kind = self.rules.thing_kinds.get(&thing.kind);
        GameSpot {
            kind: Text::new(kind.map_or("", |&kind| &self.rules[kind].name)),
            position: self.on_floor(thing.pose.at),
            angle: thing.pose.angle.radians(),
            ..GameSpot::default()
        }
    }
}
