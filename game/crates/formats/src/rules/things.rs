//! `[things.NAME]` and `[player]`.

use world::Point;
use world::rules::{
    AmmoId, Deed, Gift, KeyId, NamedState, PlayerRule, PowerId, Step, StepId, ThingId, ThingRule, WeaponId,
};

use super::fields::{Fields, Value};
use super::states::{End, Known};
use super::{AMOUNT, DISTANCE, Reader, SHARE, TICKS};
use crate::Result;

const STATES: Known = &[
    ("idle", End::Loop),
    ("chase", End::Loop),
    ("melee", End::BackToWork),
    ("missile", End::BackToWork),
    ("pain", End::BackToWork),
    ("crash", End::BackToWork),
    ("death", End::Stop),
    ("burst", End::Stop),
    ("crushed", End::Stop),
    ("heal", End::BackToWork),
    ("revive", End::BackToWork),
];
const USUAL_FRAME_TICKS: u32 = 8;
const PICKUP_RADIUS: f64 = 20.0;

impl<'a> Reader<'a, '_> {
    pub(super) fn thing(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<ThingRule> {
        let (things, first_step) = (&self.sections.things, self.placed.rules.steps.len() as u32);
        fields.all("number");
        let sprite = fields.get("sprite");
        let mut states = self.states(fields, sprite, STATES, End::BackToWork)?;
        let written_idle = states.step("idle", 0);
        let idle = self.idle_loop(fields, sprite, written_idle)?;
        if written_idle.is_none() {
            states.0.push(NamedState { name: "idle".into(), steps: idle.0..self.placed.rules.steps.len() as u32 });
        }
        let state = |name: &str| states.step(name, 0);
        let gift = self.gift(fields)?;
        let radius = fields.number("radius", 0.0..=1024.0, if gift.is_some() { PICKUP_RADIUS } else { 0.0 })?;
        let drops = fields.get("drops").into_iter().flat_map(Value::list).map(|drop| things.index(drop).map(ThingId));
        let (health, steps) =
            (fields.whole("health", AMOUNT, 0)? as i32, &self.placed.rules.steps[first_step as usize..]);
        let kin = match fields.get("kin") {
            Some(_) => things.maybe(fields, "kin", ThingId)?,
            None => Some(ThingId(things.index_of(name))),
        };
        Ok(ThingRule {
            sets_off_late: steps.iter().any(|step| step.deed == Some(Deed::SetOff)),
            name: name.to_owned(),
            drops: drops.collect::<Result<_>>()?,
            radius,
            height: fields.maybe_number("height", DISTANCE)?,
            is_solid: fields.flag("solid", radius > 0.0 && gift.is_none())?,
            hangs: fields.maybe_number("hangs", -Point::LIMIT..=Point::LIMIT)?,
            flies: fields.flag("flies", false)?,
            health,
            mass: fields.number("mass", 1.0..=1e9, ThingRule::USUAL_MASS)?,
            speed: fields.number("speed", 0.0..=64.0, 0.0)?,
            pain_chance: fields.number("pain_chance", SHARE, 1.0)?,
            reach: fields.number("reach", DISTANCE, radius + 28.0)?,
            range: [fields.number("least_range", DISTANCE, 0.0)?, fields.number("range", DISTANCE, 2048.0)?],
            keeps_off: fields.number("keeps_off", DISTANCE, 0.0)?,
            rest: fields.whole("rest", TICKS, 35)? as u16,
            ignores_splash: fields.flag("ignores_splash", false)?,
            counts: fields.flag("counts", health > 0 && state("chase").is_some())?,
            kin,
            provokes: fields.flag("provokes", true)?,
            hurries: fields.flag("hurries", false)?,
            is_shadow: fields.flag("shadow", false)?,
            is_loud: fields.flag("loud", false)?,
            is_landing: fields.flag("landing", false)?,
            is_effigy: fields.flag("effigy", false)?,
            trips_lines: fields.flag("trips_lines", false)?,
            sequel: fields.get("sets_off").map(|sequel| self.sequel(Fields::new([sequel])?)).transpose()?,
            roam_sound: self.sound(fields, "roam_sound")?,
            wake_sound: self.sound(fields, "wake_sound")?,
            wound: things.maybe(fields, "wound", ThingId)?,
            parry: things.maybe(fields, "parry", ThingId)?,
            gift,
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
            steps: first_step..self.placed.rules.steps.len() as u32,
            states,
        })
    }

    /// `frames`, `ticks` and `bright` are a short way to write an idle state.
    fn idle_loop(
        &mut self,
        fields: &mut Fields<'a>,
        sprite: Option<Value<'a>>,
        written: Option<StepId>,
    ) -> Result<StepId> {
        let (letters, is_bright) = (fields.get("frames"), fields.flag("bright", false)?);
        let ticks = fields.whole("ticks", 1..=*TICKS.end(), USUAL_FRAME_TICKS)? as u16;
        let first = self.placed.rules.steps.len();
        match (written, sprite) {
            (Some(written), _) => return Ok(written),
            (None, Some(sprite)) => {
                self.add_frames(Step { is_bright, ticks: Some(ticks), ..Step::default() }, sprite, letters)?
            }
            (None, None) => self.placed.rules.steps.push(Step::default()),
        }
        match &mut self.placed.rules.steps[first..] {
            [only] => (only.ticks, only.next) = (None, None),
            steps => steps[steps.len() - 1].next = Some(StepId(first as u32)),
        }
        Ok(StepId(first as u32))
    }

    fn gift(&mut self, thing: &mut Fields<'a>) -> Result<Option<Gift>> {
        let Some(value) = thing.get("gives") else { return Ok(None) };
        let mut fields = Fields::new([value])?;
        let mut topping = |amount: &'static str, limit: &'static str| {
            Ok([fields.whole(amount, AMOUNT, 0)? as i32, fields.whole(limit, AMOUNT, 100)? as i32])
        };
        let gift = Gift {
            health: topping("health", "health_limit")?,
            armour: topping("armour", "armour_limit")?,
            absorbs: fields.number("absorbs", SHARE, 0.5)?,
            replaces: fields.flag("replaces", false)?,
            power: self.sections.powers.maybe(&mut fields, "power", PowerId)?,
            is_pack: fields.flag("pack", false)?,
            ammo: self.amounts(&mut fields)?,
            weapon: self.sections.weapons.maybe(&mut fields, "weapon", WeaponId)?,
            key: self.sections.keys.maybe(&mut fields, "key", KeyId)?,
            is_treasure: thing.flag("treasure", false)?,
            message: self.words(thing, "message", "")?,
            sound: self.sound(thing, "sound")?,
        };
        fields.finish().map(|()| Some(gift))
    }

    fn amounts(&self, fields: &mut Fields<'a>) -> Result<Vec<(AmmoId, u32)>> {
        fields.get("ammo").map_or(Ok(Vec::new()), |table| self.sections.ammo.amounts(table, AMOUNT, AmmoId))
    }

    /// The player's body, and the rest.
    pub(super) fn player(&mut self, mut fields: Fields<'a>) -> Result<(ThingRule, PlayerRule)> {
        let body = ThingRule {
            name: "player".into(),
            radius: 16.0,
            height: Some(56.0),
            is_solid: true,
            health: fields.whole("health", 1..=*AMOUNT.end(), 100)? as i32,
            mass: ThingRule::USUAL_MASS,
            provokes: true,
            ..ThingRule::default()
        };
        let weapons = fields.get("weapons").into_iter().flat_map(Value::list);
        let player = PlayerRule {
            weapons: weapons.map(|weapon| self.sections.weapons.index(weapon).map(WeaponId)).collect::<Result<_>>()?,
            ammo: self.amounts(&mut fields)?,
            sidestep: fields.number("sidestep", 0.0..=1.0, 1.0)?,
            grasp: fields.number("grasp", 0.0..=64.0, 0.0)?,
            swap_ticks: fields.whole("swap_ticks", 1..=100, 7)? as u8,
            restarts_bare: fields.flag("restarts_bare", false)?,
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
