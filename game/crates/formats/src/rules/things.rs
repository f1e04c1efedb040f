//! Reads `[things.NAME]` and `[player]`.

use std::ops::RangeInclusive;

use world::Point;
use world::rules::{
    ActorFlags, AmmoId, GroupId, KeyId, MapRule, NamedState, Pickup, PlayerRule, PowerId, Refill, StateAction,
    StateStep, StepId, ThingId, ThingRule, WeaponId,
};

use super::fields::{Fields, RuleValue};
use super::state_actions::Performer;
use super::{AMOUNT, DISTANCE, FRACTION, RulesReader, TICKS};
use crate::Result;

/// The flags that every thing has, unless its table turns them off.
const USUAL_FLAGS: ActorFlags = ActorFlags(ActorFlags::SHOOTABLE.0 | ActorFlags::PROVOKES.0);
const DEFAULT_REACTION_TICKS: u32 = 12;
const DEFAULT_REBOUND: f64 = 0.45;
const MAX_FAST_FACTOR: f64 = 4.0;
const GRAVITY: RangeInclusive<f64> = 0.0..=64.0;
const MASS: RangeInclusive<f64> = 1.0..=1e9;
const DEFAULT_FRAME_TICKS: u32 = 8;
const MUSIC_TRACKS: RangeInclusive<u32> = 0..=MapRule::MAX_MUSIC_TRACK as u32;
const PICKUP_RADIUS: f64 = 20.0;

impl<'a> RulesReader<'a, '_> {
    pub(super) fn thing(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<ThingRule> {
        let things = &self.sections.things;
        let first_step = self.located.rules.steps.len() as u32;
        fields.all("number");
        let sprite = fields.get("sprite");
        let id = ThingId(things.index_of(name));
        self.performer_name = name.to_owned();
        let mut states = self.states(fields, sprite, Performer::Thing)?;
        let written_idle = states.step("idle", 0);
        let idle = self.idle_loop(fields, sprite, written_idle)?;
        if written_idle.is_none() {
            states.0.push(NamedState { name: "idle".into(), steps: idle.0..self.located.rules.steps.len() as u32 });
        }
        let light = self.light(fields.get("light"))?;
        self.finish_step_lights(&states, light);
        let state = |name: &str| states.step(name, 0);
        let gift = self.gift(fields)?;
        let radius = fields.number("radius", 0.0..=1024.0, if gift.is_some() { PICKUP_RADIUS } else { 0.0 })?;
        let drops =
            fields.get("drops").into_iter().flat_map(RuleValue::list).map(|drop| things.index(drop).map(ThingId));
        let health = fields.integer("health", AMOUNT, 0)? as i32;
        let kin = match fields.get("kin") {
            Some(_) => things.optional_id(fields, "kin", GroupId)?,
            None => Some(GroupId(id.0)),
        };
        let mut flags = USUAL_FLAGS;
        flags.set(ActorFlags::SOLID, radius > 0.0 && gift.is_none());
        flags.set(ActorFlags::COUNTS, health > 0 && state("chase").is_some());
        flags.set(ActorFlags::COLLECTABLE, gift.is_some());
        let flags = self.thing_flags(fields, flags)?;
        let impact = fields.get("impact").map(|table| self.impact(id, Fields::new([table])?)).transpose()?;
        if flags.has(ActorFlags::MISSILE) {
            fields.required("impact", "{ damage = 10 }")?;
        }
        let speed = fields.number("speed", 0.0..=64.0, 0.0)?;
        let fast_speed = fields.optional_number("fast_speed", 0.0..=64.0)?.filter(|_| speed > 0.0);
        let rules = &self.located.rules;
        let triggers_from_step = rules.steps[first_step as usize..]
            .iter()
            .any(|step| rules.actions_of(step).any(|action| matches!(action, StateAction::ActivateTrigger)));
        Ok(ThingRule {
            triggers_at_death: fields.flag("sets_off_at_death", !triggers_from_step)?,
            name: name.to_owned(),
            drops: drops.collect::<Result<_>>()?,
            radius,
            height: fields.optional_number("height", DISTANCE)?,
            flags,
            impact,
            is_solid_when_dead: fields.flag("solid_when_dead", false)?,
            ceiling_offset: fields.optional_number("hangs", -Point::LIMIT..=Point::LIMIT)?,
            starts_at_ceiling: fields.flag("starts_at_ceiling", false)?,
            gravity: fields.number("gravity", GRAVITY, 1.0)?,
            rebound: fields.number("rebound", FRACTION, DEFAULT_REBOUND)?,
            health,
            mass: fields.number("mass", MASS, ThingRule::DEFAULT_MASS)?,
            speed,
            fast_speed_factor: fast_speed.map_or(1.0, |fast_speed| (fast_speed / speed).min(MAX_FAST_FACTOR)),
            reaction_ticks: fields.integer("reaction", TICKS, DEFAULT_REACTION_TICKS)? as u16,
            retaliates: fields.flag("retaliates", state("chase").is_some())?,
            wakes_when_hurt: fields.flag("wakes_when_hurt", true)?,
            pain_chance: fields.number("pain_chance", FRACTION, 1.0)?,
            melee_range: fields.number("reach", DISTANCE, radius + 28.0)?,
            min_missile_range: fields.number("least_range", DISTANCE, 0.0)?,
            max_missile_range: fields.number("range", DISTANCE, 2048.0)?,
            retreat_distance: fields.number("keeps_off", DISTANCE, 0.0)?,
            missile_cooldown: fields.integer("rest", TICKS, 35)? as u16,
            groups: self.groups(fields, kin)?,
            doubles_speed_when_fast: fields.flag("hurries", false)?,
            is_teleport_destination: fields.flag("landing", false)?,
            is_voodoo_doll: fields.flag("effigy", false)?,
            activates_lines: fields.flag("trips_lines", false)?,
            death_trigger: fields
                .get("sets_off")
                .map(|sequel| self.death_trigger(Fields::new([sequel])?))
                .transpose()?,
            music_track: fields.optional_integer("music_track", MUSIC_TRACKS)?.map(|track| track as u8),
            roam_sound: self.sound(fields, "roam_sound")?,
            wake_sound: self.sound(fields, "wake_sound")?,
            blood: things.optional_id(fields, "wound", ThingId)?,
            wound_mark: self.mark(fields.get("wound_mark"))?,
            shield_puff: things.optional_id(fields, "parry", ThingId)?,
            pickup: gift,
            hooks: self.hooks(fields)?,
            idle: Some(idle),
            chase: state("chase"),
            melee: state("melee"),
            missile: state("missile"),
            pain: state("pain"),
            crash: state("crash"),
            death: state("death"),
            burst: state("burst"),
            crushed: state("crushed"),
            heal: state("heal"),
            revive: state("revive"),
            steps: first_step..self.located.rules.steps.len() as u32,
            states,
        })
    }

    /// Returns the first idle step. Without a written idle state, builds one from the shorthand keys `frames`, `ticks`
    /// and `bright`.
    fn idle_loop(
        &mut self,
        fields: &mut Fields<'a>,
        sprite: Option<RuleValue<'a>>,
        written: Option<StepId>,
    ) -> Result<StepId> {
        let letters = fields.get("frames");
        let is_bright = fields.flag("bright", false)?;
        let ticks = fields.integer("ticks", 1..=*TICKS.end(), DEFAULT_FRAME_TICKS)? as u16;
        let first = self.located.rules.steps.len();
        match (written, sprite) {
            (Some(written), _) => return Ok(written),
            (None, Some(sprite)) => {
                self.add_frames(StateStep { is_bright, ticks: Some(ticks), ..StateStep::default() }, sprite, letters)?
            }
            (None, None) => self.located.rules.steps.push(StateStep::default()),
        }
        match &mut self.located.rules.steps[first..] {
            [only] => (only.ticks, only.next) = (None, None),
            steps => steps[steps.len() - 1].next = Some(StepId(first as u32)),
        }
        Ok(StepId(first as u32))
    }

    fn gift(&mut self, thing: &mut Fields<'a>) -> Result<Option<Pickup>> {
        let Some(value) = thing.get("gives") else { return Ok(None) };
        let mut fields = Fields::new([value])?;
        let mut amount_and_limit = |amount: &'static str, limit: &'static str| {
            Ok(Refill {
                amount: fields.integer(amount, AMOUNT, 0)? as i32,
                limit: fields.integer(limit, AMOUNT, 100)? as i32,
            })
        };
        let is_treasure = thing.flag("treasure", false)?;
        let gift = Pickup {
            health: amount_and_limit("health", "health_limit")?,
            armour: amount_and_limit("armour", "armour_limit")?,
            absorption: fields.number("absorbs", FRACTION, 0.5)?,
            replaces_absorption: fields.flag("replaces", false)?,
            power: self.sections.powers.optional_id(&mut fields, "power", PowerId)?,
            is_backpack: fields.flag("pack", false)?,
            ammo: self.amounts(&mut fields)?,
            weapon: self.sections.weapons.optional_id(&mut fields, "weapon", WeaponId)?,
            key: self.sections.keys.optional_id(&mut fields, "key", KeyId)?,
            is_treasure,
            is_always_taken: thing.flag("always_taken", is_treasure)?,
            message: self.player_text(thing, "message", "")?,
            sound: self.sound(thing, "sound")?,
        };
        fields.finish().map(|()| Some(gift))
    }

    fn amounts(&self, fields: &mut Fields<'a>) -> Result<Vec<(AmmoId, u32)>> {
        fields.get("ammo").map_or(Ok(Vec::new()), |table| self.sections.ammo.amounts(table, AMOUNT, AmmoId))
    }

    /// Reads `[player]`. Returns the rule for the player's body, and the other player settings.
    pub(super) fn player(&mut self, mut fields: Fields<'a>) -> Result<(ThingRule, PlayerRule)> {
        let first_step = self.located.rules.steps.len() as u32;
        self.performer_name = "[player]".into();
        let states = self.states(&mut fields, None, Performer::Thing)?;
        let body = ThingRule {
            name: "player".into(),
            radius: fields.number("radius", 1.0..=1024.0, 16.0)?,
            height: Some(fields.number("height", 1.0..=1024.0, 56.0)?),
            flags: self.thing_flags(&mut fields, USUAL_FLAGS | ActorFlags::SOLID | ActorFlags::FRIENDLY)?,
            groups: self.groups(&mut fields, None)?,
            health: fields.integer("health", 1..=*AMOUNT.end(), 100)? as i32,
            hooks: self.hooks(&mut fields)?,
            mass: fields.number("mass", MASS, ThingRule::DEFAULT_MASS)?,
            gravity: fields.number("gravity", GRAVITY, 1.0)?,
            rebound: fields.number("rebound", FRACTION, DEFAULT_REBOUND)?,
            idle: states.step("idle", 0),
            missile: states.step("missile", 0),
            pain: states.step("pain", 0),
            death: states.step("death", 0),
            burst: states.step("burst", 0),
            steps: first_step..self.located.rules.steps.len() as u32,
            states,
            ..ThingRule::default()
        };
        let weapons = fields.get("weapons").into_iter().flat_map(RuleValue::list);
        let player = PlayerRule {
            weapons: weapons.map(|weapon| self.sections.weapons.index(weapon).map(WeaponId)).collect::<Result<_>>()?,
            ammo: self.amounts(&mut fields)?,
            walking_state: body.states.0.iter().find(|state| state.name == "chase").map(|state| state.steps.clone()),
            strafe_factor: fields.number("sidestep", 0.0..=1.0, 1.0)?,
            pickup_margin: fields.number("grasp", 0.0..=64.0, 0.0)?,
            swap_ticks: fields.integer("swap_ticks", 1..=100, 7)? as u8,
            restart_clears_inventory: fields.flag("restarts_bare", false)?,
            hurt_sound: self.sound(&mut fields, "hurt_sound")?,
            death_sound: self.sound(&mut fields, "death_sound")?,
            landing_sound: self.sound(&mut fields, "landing_sound")?,
            locked_sound: self.sound(&mut fields, "locked_sound")?,
            secret_sound: self.sound(&mut fields, "secret_sound")?,
            empty_sound: self.sound(&mut fields, "empty_sound")?,
        };
        fields.finish().map(|()| (body, player))
    }
}
