//! Reads `[things.NAME]` and `[player]`.

use std::ops::RangeInclusive;

use world::Point;
use world::rules::{
    AmmoId, KeyId, MapRule, NamedState, Pickup, PlayerRule, PowerId, Refill, StateAction, StateStep, StepId, ThingId,
    ThingRule, WeaponId,
};

use super::fields::{Fields, RuleValue};
use super::states::{BuiltInStates, StateEnd};
use super::{AMOUNT, DISTANCE, FRACTION, RulesReader, TICKS};
use crate::Result;

const STATES: BuiltInStates = &[
    ("idle", StateEnd::Loop),
    ("chase", StateEnd::Loop),
    ("melee", StateEnd::Resume),
    ("missile", StateEnd::Resume),
    ("pain", StateEnd::Resume),
    ("crash", StateEnd::Resume),
    ("death", StateEnd::Stop),
    ("burst", StateEnd::Stop),
    ("crushed", StateEnd::Stop),
    ("heal", StateEnd::Resume),
    ("revive", StateEnd::Resume),
];
const DEFAULT_FRAME_TICKS: u32 = 8;
const MUSIC_TRACKS: RangeInclusive<u32> = 0..=MapRule::MAX_MUSIC_TRACK as u32;
const PICKUP_RADIUS: f64 = 20.0;

impl<'a> RulesReader<'a, '_> {
    pub(super) fn thing(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<ThingRule> {
        let things = &self.sections.things;
        let first_step = self.located.rules.steps.len() as u32;
        fields.all("number");
        let sprite = fields.get("sprite");
        let mut states = self.states(fields, sprite, STATES, StateEnd::Resume)?;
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
        let steps = &self.located.rules.steps[first_step as usize..];
        let kin = match fields.get("kin") {
            Some(_) => things.optional_id(fields, "kin", ThingId)?,
            None => Some(ThingId(things.index_of(name))),
        };
        Ok(ThingRule {
            triggers_from_step: steps.iter().any(|step| step.action == Some(StateAction::ActivateTrigger)),
            name: name.to_owned(),
            drops: drops.collect::<Result<_>>()?,
            radius,
            height: fields.optional_number("height", DISTANCE)?,
            is_solid: fields.flag("solid", radius > 0.0 && gift.is_none())?,
            ceiling_offset: fields.optional_number("hangs", -Point::LIMIT..=Point::LIMIT)?,
            flies: fields.flag("flies", false)?,
            health,
            mass: fields.number("mass", 1.0..=1e9, ThingRule::DEFAULT_MASS)?,
            speed: fields.number("speed", 0.0..=64.0, 0.0)?,
            pain_chance: fields.number("pain_chance", FRACTION, 1.0)?,
            melee_range: fields.number("reach", DISTANCE, radius + 28.0)?,
            min_missile_range: fields.number("least_range", DISTANCE, 0.0)?,
            max_missile_range: fields.number("range", DISTANCE, 2048.0)?,
            retreat_distance: fields.number("keeps_off", DISTANCE, 0.0)?,
            missile_cooldown: fields.integer("rest", TICKS, 35)? as u16,
            ignores_splash: fields.flag("ignores_splash", false)?,
            counts_as_kill: fields.flag("counts", health > 0 && state("chase").is_some())?,
            species: kin,
            provokes_infighting: fields.flag("provokes", true)?,
            doubles_speed_when_fast: fields.flag("hurries", false)?,
            is_shadow: fields.flag("shadow", false)?,
            is_loud: fields.flag("loud", false)?,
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
            is_treasure: thing.flag("treasure", false)?,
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
        let body = ThingRule {
            name: "player".into(),
            radius: 16.0,
            height: Some(56.0),
            is_solid: true,
            health: fields.integer("health", 1..=*AMOUNT.end(), 100)? as i32,
            mass: ThingRule::DEFAULT_MASS,
            provokes_infighting: true,
            hooks: self.hooks(&mut fields)?,
            ..ThingRule::default()
        };
        let weapons = fields.get("weapons").into_iter().flat_map(RuleValue::list);
        let player = PlayerRule {
            weapons: weapons.map(|weapon| self.sections.weapons.index(weapon).map(WeaponId)).collect::<Result<_>>()?,
            ammo: self.amounts(&mut fields)?,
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
