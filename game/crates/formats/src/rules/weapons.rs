//! `[attacks.NAME]`, `[weapons.NAME]`, `[ammo.NAME]`, `[keys.NAME]` and `[powers.NAME]`.

use world::rules::{
    Ammo, AmmoId, Attack, AttackId, AttackKind, BroodId, Flight, Hatch, Key, KeyId, Power, Smite, ThingId, Weapon,
};

use super::fields::{Fields, Value};
use super::states::{End, Known};
use super::{AMOUNT, DISTANCE, Reader, SPEED, TICKS};
use crate::Result;

const STATES: Known = &[("ready", End::Loop), ("fire", End::Stop)];
const KINDS: [&str; 9] = ["melee", "hitscan", "projectile", "splash", "charge", "spray", "smite", "hatch", "send"];

impl<'a> Reader<'a, '_> {
    pub(super) fn attack(&mut self, fields: &mut Fields<'a>) -> Result<Attack> {
        let (things, name) =
            (&self.sections.things, KINDS[fields.required("kind", "\"hitscan\"")?.among("kind of attack", &KINDS)?]);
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
                let smite = Smite {
                    lift: fields.number("lift", 0.0..=64.0, 0.0)?,
                    blast: fields.whole("blast", 0..=1024, 0)? as i32,
                    ignores_height: fields.flag("blast_ignores_height", false)?,
                };
                (AttackKind::Smite(smite), 0.0)
            }
            "hatch" => (AttackKind::Hatch(self.hatch(fields)?), 0.0),
            "send" => (AttackKind::Send([thing(fields, "projectile")?, thing(fields, "to")?], speed(fields)?), 0.0),
            _ => {
                let (thing, speed) = (thing(fields, "projectile")?, speed(fields)?);
                let flight = Flight {
                    speed,
                    fast_speed: fields.number("fast_speed", 1.0..=*SPEED.end(), speed)?,
                    gravity: fields.number("gravity", 0.0..=8.0, 0.0)?,
                    homing: fields.number("homing", 0.0..=90.0, 0.0)?,
                    circles: fields.flag("circles", false)?,
                };
                (AttackKind::Projectile(thing, flight), 0.0)
            }
        };
        let is_harmless = matches!(kind, AttackKind::Hatch(_) | AttackKind::Send(..));
        Ok(Attack {
            kind,
            damage: if is_harmless { 0 } else { fields.required("damage", "10")?.whole(&(0..=100_000))? as i32 },
            rolls: fields.whole("rolls", 1..=100, 1)?,
            dice: fields.whole("dice", 1..=100, 1)?,
            count: fields.whole("count", 1..=100, 1)?,
            spread: [fields.number("spread", 0.0..=180.0, 0.0)?, fields.number("spread_up", 0.0..=45.0, 0.0)?],
            turn: fields.number("turn", -360.0..=360.0, 0.0)?,
            range: if range > 0.0 { fields.number("range", 1.0..=*DISTANCE.end(), range)? } else { range },
            pierces: fields.flag("pierces", false)?,
            puff: things.maybe(fields, "puff", ThingId)?,
            hit_sound: self.sound(fields, "hit_sound")?,
        })
    }

    fn hatch(&mut self, fields: &mut Fields<'a>) -> Result<Hatch> {
        let (young, broods) = (fields.required("young", "{ imp = 3, bat = 1 }")?, &mut self.placed.rules.broods);
        broods.push(self.sections.things.amounts(young, 1..=1000, ThingId)?);
        Ok(Hatch {
            brood: BroodId(broods.len() as u32 - 1),
            ahead: fields.number("ahead", 0.0..=256.0, 0.0)?,
            most: fields.whole("most", AMOUNT, *AMOUNT.end())?,
            crushes: fields.flag("crushes", false)?,
            attacks: fields.flag("attacks", false)?,
        })
    }

    pub(super) fn weapon(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<Weapon> {
        let (sprite, first_step) = (fields.get("sprite"), self.placed.rules.steps.len() as u32);
        let states = self.states(fields, sprite, STATES, End::Stop)?;
        let state = |fields: &Fields<'_>, name: &str| {
            let missing =
                || format!("this weapon has no {name} state; add states.{name} = [{{ frames = \"A\", ticks = 8 }}]");
            states.step(name, 0).ok_or_else(|| fields.error(missing()))
        };
        Ok(Weapon {
            name: name.to_owned(),
            slot: fields.required("slot", "2")?.whole(&(1..=9))? as u8,
            ammo: self.sections.ammo.maybe(fields, "ammo", AmmoId)?,
            uses: fields.whole("uses", AMOUNT, 1)?,
            noise: fields.number("noise", DISTANCE, 1024.0)?,
            scale: fields.number("scale", 0.05..=8.0, 1.0)?,
            origin: fields.get("origin").map_or(Ok([0.0; 2]), |origin| origin.pair(&(-1000.0..=1000.0)))?,
            rank: fields.whole("rank", AMOUNT, 0)?,
            raise_sound: self.sound(fields, "raise_sound")?,
            ready: state(fields, "ready")?,
            fire: state(fields, "fire")?,
            steps: first_step..self.placed.rules.steps.len() as u32,
            states,
        })
    }

    pub(super) fn ammo(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<Ammo> {
        let most = fields.required("most", "200")?.whole(&AMOUNT)?;
        Ok(Ammo {
            name: name.to_owned(),
            most: [most, fields.whole("most_with_pack", most..=*AMOUNT.end(), most)?],
            icon: self.picture(fields, "icon")?,
        })
    }

    pub(super) fn key(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<Key> {
        let usual = format!("You need the {}", self.words(fields, "title", name)?);
        Ok(Key {
            name: name.to_owned(),
            message: self.words(fields, "message", &usual)?,
            fits: self.sections.keys.maybe(fields, "fits", KeyId)?,
            icon: self.picture(fields, "icon")?,
            colour: fields.get("colour").map_or(Ok([255; 3]), Value::colour)?,
        })
    }

    pub(super) fn power(&mut self, fields: &mut Fields<'a>) -> Result<Power> {
        let (boosted, boost) =
            (self.sections.attacks.maybe(fields, "boosts", AttackId)?, fields.whole("boost", 1..=100, 2)?);
        let [lasts, shows] = ["lasts", "shows"].map(|key| fields.maybe_whole(key, TICKS));
        let [palette, table] = ["palette", "colour_table"].map(|key| fields.maybe_whole(key, 0..=255));
        Ok(Power {
            lasts: lasts?.map(|ticks| ticks as u16),
            protects: fields.flag("protects", false)?,
            insulates: fields.flag("insulates", false)?,
            hides: fields.number("hides", 0.0..=180.0, 0.0)?,
            reveals_map: fields.flag("reveals_map", false)?,
            lights: fields.flag("lights", false)?,
            boosts: boosted.map(|attack| (attack, boost)),
            tint: fields.get("tint").map(Value::colour).transpose()?,
            palette: palette?.map(|number| number as u8),
            table: table?.map(|number| number as u8),
            shows: shows?.map(|ticks| ticks as u16),
        })
    }
}
