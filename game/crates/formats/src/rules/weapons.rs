//! Reads `[attacks.NAME]`, `[weapons.NAME]`, `[ammo.NAME]`, `[keys.NAME]` and `[powers.NAME]`.

use world::rules::{
    AmmoId, AmmoRule, Attack, AttackId, AttackKind, BroodId, KeyId, KeyRule, PowerRule, ProjectileMotion, SmiteAttack,
    SpawnAttack, ThingId, WeaponRule,
};

use super::fields::{Fields, RuleValue};
use super::states::{BuiltInStates, StateEnd};
use super::{AMOUNT, DISTANCE, RulesReader, SPEED, TICKS};
use crate::Result;

const STATES: BuiltInStates = &[("ready", StateEnd::Loop), ("fire", StateEnd::Stop)];
const KINDS: [&str; 9] = ["melee", "hitscan", "projectile", "splash", "charge", "spray", "smite", "hatch", "send"];

impl<'a> RulesReader<'a, '_> {
    pub(super) fn attack(&mut self, fields: &mut Fields<'a>) -> Result<Attack> {
        let things = &self.sections.things;
        let name = KINDS[fields.required("kind", "\"hitscan\"")?.index_in("kind of attack", &KINDS)?];
        let speed = |fields: &mut Fields<'_>| fields.required("speed", "12")?.number(&(1.0..=*SPEED.end()));
        let thing = |fields: &mut Fields<'_>, key: &'static str| {
            things.index(fields.required(key, "\"fireball\"")?).map(ThingId)
        };
        let (kind, range) = match name {
            "melee" => (AttackKind::Melee, 64.0),
            "hitscan" => (AttackKind::Hitscan, 4096.0),
            "splash" => (AttackKind::Splash { ignores_height: fields.flag("ignores_height", false)? }, 128.0),
            "spray" => (AttackKind::Spray, 1024.0),
            "charge" => (AttackKind::Charge(speed(fields)?), 0.0),
            "smite" => {
                let smite = SmiteAttack {
                    lift: fields.number("lift", 0.0..=64.0, 0.0)?,
                    blast: fields.integer("blast", 0..=1024, 0)? as i32,
                    ignores_height: fields.flag("blast_ignores_height", false)?,
                };
                (AttackKind::Smite(smite), 0.0)
            }
            "hatch" => (AttackKind::Spawn(self.hatch(fields)?), 0.0),
            "send" => {
                let projectile = thing(fields, "projectile")?;
                let destination = thing(fields, "to")?;
                (AttackKind::Send { projectile, destination, speed: speed(fields)? }, 0.0)
            }
            _ => {
                let thing = thing(fields, "projectile")?;
                let speed = speed(fields)?;
                let flight = ProjectileMotion {
                    speed,
                    fast_speed: fields.number("fast_speed", 1.0..=*SPEED.end(), speed)?,
                    gravity: fields.number("gravity", 0.0..=8.0, 0.0)?,
                    homing: fields.number("homing", 0.0..=90.0, 0.0)?,
                    circles_back: fields.flag("circles", false)?,
                };
                (AttackKind::Projectile(thing, flight), 0.0)
            }
        };
        let is_harmless = matches!(kind, AttackKind::Spawn(_) | AttackKind::Send { .. });
        Ok(Attack {
            kind,
            damage: if is_harmless { 0 } else { fields.required("damage", "10")?.integer(&(0..=100_000))? as i32 },
            rolls: fields.integer("rolls", 1..=100, 1)?,
            dice: fields.integer("dice", 1..=100, 1)?,
            count: fields.integer("count", 1..=100, 1)?,
            spread: [fields.number("spread", 0.0..=180.0, 0.0)?, fields.number("spread_up", 0.0..=45.0, 0.0)?],
            angle_offset: fields.number("turn", -360.0..=360.0, 0.0)?,
            range: if range > 0.0 { fields.number("range", 1.0..=*DISTANCE.end(), range)? } else { range },
            pierces: fields.flag("pierces", false)?,
            puff: things.optional_id(fields, "puff", ThingId)?,
            mark: self.mark(fields.get("mark"))?,
            hit_sound: self.sound(fields, "hit_sound")?,
        })
    }

    fn hatch(&mut self, fields: &mut Fields<'a>) -> Result<SpawnAttack> {
        let young = fields.required("young", "{ imp = 3, bat = 1 }")?;
        let broods = &mut self.located.rules.broods;
        broods.push(self.sections.things.amounts(young, 1..=1000, ThingId)?);
        Ok(SpawnAttack {
            brood: BroodId(broods.len() as u32 - 1),
            distance_ahead: fields.number("ahead", 0.0..=256.0, 0.0)?,
            max_alive: fields.integer("most", AMOUNT, *AMOUNT.end())?,
            telefrags: fields.flag("crushes", false)?,
            attacks_at_once: fields.flag("attacks", false)?,
        })
    }

    pub(super) fn weapon(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<WeaponRule> {
        let sprite = fields.get("sprite");
        let first_step = self.located.rules.steps.len() as u32;
        let states = self.states(fields, sprite, STATES, StateEnd::Stop)?;
        let light = self.light(fields.get("light"))?;
        self.finish_step_lights(&states, light);
        let state = |fields: &Fields<'_>, name: &str| {
            let missing =
                || format!("this weapon has no {name} state; add states.{name} = [{{ frames = \"A\", ticks = 8 }}]");
            states.step(name, 0).ok_or_else(|| fields.error(missing()))
        };
        Ok(WeaponRule {
            name: name.to_owned(),
            slot: fields.required("slot", "2")?.integer(&(1..=9))? as u8,
            ammo: self.sections.ammo.optional_id(fields, "ammo", AmmoId)?,
            ammo_per_shot: fields.integer("uses", AMOUNT, 1)?,
            noise_range: fields.number("noise", DISTANCE, 1024.0)?,
            scale: fields.number("scale", 0.05..=8.0, 1.0)?,
            origin: fields.get("origin").map_or(Ok([0.0; 2]), |origin| origin.pair(&(-1000.0..=1000.0)))?,
            priority: fields.integer("rank", AMOUNT, 0)?,
            raise_sound: self.sound(fields, "raise_sound")?,
            ready: state(fields, "ready")?,
            fire: state(fields, "fire")?,
            steps: first_step..self.located.rules.steps.len() as u32,
            states,
        })
    }

    pub(super) fn ammo(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<AmmoRule> {
        let most = fields.required("most", "200")?.integer(&AMOUNT)?;
        Ok(AmmoRule {
            name: name.to_owned(),
            capacity: most,
            backpack_capacity: fields.integer("most_with_pack", most..=*AMOUNT.end(), most)?,
            icon: self.picture(fields, "icon")?,
        })
    }

    pub(super) fn key(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<KeyRule> {
        let usual = format!("You need the {}", self.player_text(fields, "title", name)?);
        Ok(KeyRule {
            name: name.to_owned(),
            message: self.player_text(fields, "message", &usual)?,
            also_opens: self.sections.keys.optional_id(fields, "fits", KeyId)?,
            icon: self.picture(fields, "icon")?,
            colour: fields.get("colour").map_or(Ok([255; 3]), RuleValue::colour)?,
        })
    }

    pub(super) fn power(&mut self, fields: &mut Fields<'a>) -> Result<PowerRule> {
        let boosted = self.sections.attacks.optional_id(fields, "boosts", AttackId)?;
        let boost = fields.integer("boost", 1..=100, 2)?;
        let [lasts, shows] = ["lasts", "shows"].map(|key| fields.optional_integer(key, TICKS));
        let [palette, table] = ["palette", "colour_table"].map(|key| fields.optional_integer(key, 0..=255));
        Ok(PowerRule {
            duration: lasts?.map(|ticks| ticks as u16),
            makes_invulnerable: fields.flag("protects", false)?,
            blocks_floor_damage: fields.flag("insulates", false)?,
            monster_aim_error: fields.number("hides", 0.0..=180.0, 0.0)?,
            reveals_map: fields.flag("reveals_map", false)?,
            amplifies_light: fields.flag("lights", false)?,
            damage_boost: boosted.map(|attack| (attack, boost)),
            tint: fields.get("tint").map(RuleValue::colour).transpose()?,
            palette: palette?.map(|number| number as u8),
            colormap: table?.map(|number| number as u8),
            visible_ticks: shows?.map(|ticks| ticks as u16),
        })
    }
}
