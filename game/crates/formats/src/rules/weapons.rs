//! `[attacks.NAME]`, `[weapons.NAME]`, `[ammo.NAME]` and `[keys.NAME]`.

use world::rules::{Ammo, AmmoId, Attack, AttackKind, Flight, Key, ThingId, Weapon};

use super::fields::{Fields, Value};
use super::states::{End, Known};
use super::{AMOUNT, DISTANCE, Reader, SPEED};
use crate::Result;

const STATES: Known = &[("ready", End::Loop), ("fire", End::Stop)];
const KINDS: [&str; 5] = ["melee", "hitscan", "projectile", "splash", "charge"];

impl<'a> Reader<'a, '_> {
    pub(super) fn attack(&mut self, fields: &mut Fields<'a>) -> Result<Attack> {
        let (things, name) =
            (&self.sections.things, KINDS[fields.required("kind", "\"hitscan\"")?.among("kind of attack", &KINDS)?]);
        let speed = |fields: &mut Fields<'_>| fields.required("speed", "12")?.number(&(1.0..=*SPEED.end()));
        let (kind, range) = match name {
            "melee" => (AttackKind::Melee, 64.0),
            "hitscan" => (AttackKind::Hitscan, 4096.0),
            "splash" => (AttackKind::Splash, 128.0),
            "charge" => (AttackKind::Charge(speed(fields)?), 0.0),
            _ => {
                let thing = ThingId(things.index(fields.required("projectile", "\"fireball\"")?)?);
                let (gravity, homing) =
                    (fields.number("gravity", 0.0..=8.0, 0.0)?, fields.number("homing", 0.0..=90.0, 0.0)?);
                (AttackKind::Projectile(thing, Flight { speed: speed(fields)?, gravity, homing }), 0.0)
            }
        };
        Ok(Attack {
            kind,
            damage: fields.required("damage", "10")?.whole(&(0..=100_000))? as i32,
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

    pub(super) fn weapon(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<Weapon> {
        let (sprite, first_step) = (fields.get("sprite"), self.placed.rules.steps.len() as u32);
        let states = self.states(fields, sprite, STATES, End::Stop)?;
        let state = |fields: &Fields<'_>, name: &str| {
            let missing =
                || format!("this weapon has no {name} state; add states.{name} = [{{ frames = \"A\", ticks = 8 }}]");
            states.get(name).copied().ok_or_else(|| fields.error(missing()))
        };
        Ok(Weapon {
            name: name.to_owned(),
            slot: fields.required("slot", "2")?.whole(&(1..=9))? as u8,
            ammo: self.sections.ammo.maybe(fields, "ammo", AmmoId)?,
            uses: fields.whole("uses", AMOUNT, 1)?,
            noise: fields.number("noise", DISTANCE, 1024.0)?,
            scale: fields.number("scale", 0.05..=8.0, 1.0)?,
            ready: state(fields, "ready")?,
            fire: state(fields, "fire")?,
            steps: first_step..self.placed.rules.steps.len() as u32,
        })
    }

    pub(super) fn ammo(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<Ammo> {
        Ok(Ammo {
            name: name.to_owned(),
            most: fields.required("most", "200")?.whole(&AMOUNT)?,
            icon: self.picture(fields, "icon")?,
        })
    }

    pub(super) fn key(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<Key> {
        let colour = |value: Value<'_>| {
            let channels =
                value.list().map(|channel| Ok(channel.whole(&(0..=255))? as u8)).collect::<Result<Vec<u8>>>()?;
            channels.try_into().map_err(|_| value.error("a colour is red, green and blue, as in [255, 200, 0]"))
        };
        Ok(Key {
            name: name.to_owned(),
            title: fields.text("title", name)?,
            icon: self.picture(fields, "icon")?,
            colour: fields.get("colour").map_or(Ok([255; 3]), colour)?,
        })
    }
}
