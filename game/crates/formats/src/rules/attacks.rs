//! Reads `[attacks.NAME]`, and the attacks that are written in place in a step or as a thing's `impact`.

use std::ops::RangeInclusive;

use world::Angle;
use world::rules::{
    Attack, AttackId, AttackKind, BroodId, PowerId, ProjectileMotion, SmiteAttack, SpawnAttack, ThingId,
};

use super::fields::Fields;
use super::{AMOUNT, DISTANCE, RulesReader, SPEED};
use crate::Result;

pub const ATTACK_KINDS: [&str; 9] =
    ["melee", "hitscan", "projectile", "splash", "charge", "spray", "smite", "hatch", "send"];
const ATTACK_SPEED: RangeInclusive<f64> = 0.0..=*SPEED.end();

impl<'a> RulesReader<'a, '_> {
    pub(super) fn named_attack(&mut self, fields: &mut Fields<'a>) -> Result<Attack> {
        let kind = ATTACK_KINDS[fields.required("kind", "\"hitscan\"")?.index_in("kind of attack", &ATTACK_KINDS)?];
        self.attack(kind, fields)
    }

    /// Reads an attack that a step of `state` gives in place.
    pub(super) fn attack_in_place(&mut self, kind: &str, state: &str, fields: &mut Fields<'a>) -> Result<AttackId> {
        let attack = self.attack(kind, fields)?;
        Ok(self.add_attack(state, attack))
    }

    /// Reads the attack that a thing delivers as a missile.
    pub(super) fn impact(&mut self, thing: ThingId, mut fields: Fields<'a>) -> Result<AttackId> {
        let flight = ProjectileMotion::default();
        let attack = self.attack_of_kind(AttackKind::Projectile(thing, flight), 0.0, &mut fields)?;
        fields.finish()?;
        Ok(self.add_attack("impact", attack))
    }

    /// Adds an attack that has no table of its own. Saves need a name for it, so it is named after where it is written.
    fn add_attack(&mut self, place: &str, attack: Attack) -> AttackId {
        let name = format!("{}.{place}", self.performer_name);
        let count = self.attacks_by_place.entry(name.clone()).or_default();
        *count += 1;
        let rules = &mut self.located.rules;
        rules.names.attacks.push(format!("{name}#{count}"));
        rules.attacks.push(attack);
        AttackId(rules.attacks.len() as u32 - 1)
    }

    fn attack(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<Attack> {
        let things = &self.sections.things;
        let speed = |fields: &mut Fields<'_>| fields.required("speed", "12")?.number(&(1.0..=*SPEED.end()));
        let thing = |fields: &mut Fields<'_>, key: &'static str| {
            things.index(fields.required(key, "\"fireball\"")?).map(ThingId)
        };
        let (kind, range) = match name {
            "melee" => (AttackKind::Melee, 64.0),
            "hitscan" => (AttackKind::Hitscan, 4096.0),
            "splash" => {
                let ignores_height = fields.flag("ignores_height", false)?;
                (AttackKind::Splash { ignores_height, hurts_self: fields.flag("hurts_self", false)? }, 128.0)
            }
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
            _ => (AttackKind::Projectile(thing(fields, "projectile")?, flight(fields)?), 0.0),
        };
        self.attack_of_kind(kind, range, fields)
    }

    /// Reads the properties that all kinds share. A kind whose default `range` is 0 has no such property.
    fn attack_of_kind(&mut self, kind: AttackKind, range: f64, fields: &mut Fields<'a>) -> Result<Attack> {
        let is_harmless = match kind {
            AttackKind::Projectile(_, flight) => flight.is_throw,
            _ => matches!(kind, AttackKind::Spawn(_) | AttackKind::Send { .. }),
        };
        let power = self.sections.powers.optional_id(fields, "boosted_by", PowerId)?;
        let boost = fields.number("boost", 0.0..=1000.0, 2.0)?;
        let [cosine, sine] = Angle::from_degrees(fields.number("pitch", -89.0..=89.0, 0.0)?).direction();
        Ok(Attack {
            kind,
            damage: if is_harmless { 0 } else { fields.required("damage", "10")?.integer(&(0..=100_000))? as i32 },
            rolls: fields.integer("rolls", 1..=100, 1)?,
            dice: fields.integer("dice", 1..=100_000, 1)?,
            bonus: fields.integer("plus", 0..=100_000, 0)?,
            boost: power.map(|power| (power, boost)),
            count: fields.integer("count", 1..=Attack::MAX_COUNT, 1)?,
            spread: [fields.number("spread", 0.0..=180.0, 0.0)?, fields.number("spread_up", 0.0..=45.0, 0.0)?],
            angle_offset: fields.number("turn", -360.0..=360.0, 0.0)?,
            slope_offset: sine / cosine,
            muzzle_offset: fields.get("muzzle").map_or(Ok([0.0; 2]), |offset| offset.pair(&(-1024.0..=1024.0)))?,
            range: if range > 0.0 { fields.number("range", 1.0..=*DISTANCE.end(), range)? } else { range },
            pierces: fields.flag("pierces", false)?,
            puff: self.sections.things.optional_id(fields, "puff", ThingId)?,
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
}

fn flight(fields: &mut Fields<'_>) -> Result<ProjectileMotion> {
    let speed = fields.required("speed", "12")?.number(&ATTACK_SPEED)?;
    let is_throw = fields.flag("throws", false)?;
    if let Some(damage) = fields.own("damage").filter(|_| is_throw) {
        return Err(damage.error(
            "an attack that `throws` has no damage; give the thrown thing an `impact`, or a death state that explodes",
        ));
    }
    Ok(ProjectileMotion {
        speed,
        fast_speed: fields.number("fast_speed", ATTACK_SPEED, speed)?,
        gravity: fields.number("gravity", 0.0..=8.0, 0.0)?,
        homing: fields.number("homing", 0.0..=90.0, 0.0)?,
        circles_back: fields.flag("circles", false)?,
        is_throw,
    })
}
