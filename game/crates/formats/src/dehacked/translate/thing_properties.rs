//! The properties of a translated thing, apart from its states.

use super::actions::sound_family;
use super::flags::{Bits, bits_of};
use super::frame_graph::{NO_FRAME, following_frames};
use super::limits::{MAX_AMOUNT, MAX_DAMAGE, MAX_TICKS, MAX_WALK_SPEED, SIZE};
use super::machine::{Context, MachineWriter, Usage};
use super::numbers::*;
use super::pickups::pickup;
use super::text::{Table, from_fixed};
use super::thing_attacks::reach;
use super::thing_source::ThingSource;
use crate::dehacked::bits::mbf21;
use crate::dehacked::bits::thing::*;
use crate::dehacked::pointers::Pointer;
use crate::dehacked::tables::{BARON_GROUP, Thing};

const SCENERY_HEIGHT: f64 = 16.0;
const USUAL_REACTION_TIME: i32 = 8;
/// A bouncing thing of this mass falls as fast as other things do.
const MASS_OF_FULL_GRAVITY: f64 = 256.0;
/// Every other missile activates the lines that monsters can activate.
const MISSILES_THAT_IGNORE_LINES: [i32; 6] = [BARON_BALL, IMP_BALL, CACODEMON_BALL, ROCKET, PLASMA, BIG_BALL];
const BOSS_BITS: u32 = mbf21::MAP07BOSS1
    | mbf21::MAP07BOSS2
    | mbf21::E1M8BOSS
    | mbf21::E2M8BOSS
    | mbf21::E3M8BOSS
    | mbf21::E4M6BOSS
    | mbf21::E4M8BOSS;

impl ThingSource<'_> {
    /// The properties that the player has too.
    pub fn body(&self, context: &Context<'_>) -> Table {
        let thing = self.thing;
        let smallest = if self.number == PLAYER { 1.0 } else { 0.0 };
        let height = from_fixed(thing.height, SIZE).max(smallest);
        // All of Doom's things block walkers at any height, and its scenery is low enough for missiles to pass over. A
        // thing with no height does the same in our rules.
        let is_fixed = self.has(SOLID) && !self.has(MISSILE) && !self.has_health() && thing.see_frame == NO_FRAME;
        let is_scenery = is_fixed && (height <= SCENERY_HEIGHT || self.has(SPAWNCEILING));
        let mut table = Table::default()
            .with("radius", from_fixed(thing.radius, SIZE).max(smallest))
            .with_some("height", (!is_scenery || self.number == PLAYER).then_some(height))
            .with("mass", thing.mass.clamp(1, 1_000_000_000));
        table.extend(context.flag_names.properties(self.first_bits()));
        if self.can_have(BOUNCES) {
            let gravity =
                f64::from(thing.mass) / MASS_OF_FULL_GRAVITY + f64::from(self.has(FLOAT) && thing.see_frame != 0);
            let rebound = match [self.has(FLOAT), self.has(DROPOFF)] {
                [true, true] => 0.85,
                [true, false] => 0.7,
                [false, _] => 0.45,
            };
            table = table.with("gravity", gravity.clamp(0.0, 64.0)).with("rebound", rebound);
        }
        table.with("groups", self.groups())
    }

    /// The bits that a new actor of this kind has.
    fn first_bits(&self) -> Bits {
        let mut thing = Thing { name: String::new(), ..*self.thing };
        if self.has(NOBLOCKMAP) && !self.changes(Pointer::RemoveFlags, NOBLOCKMAP) {
            thing.bits &= !(SOLID | SHOOTABLE | SPECIAL);
        }
        if self.has_mbf21(mbf21::BOSS) {
            thing.mbf21_bits |= mbf21::NORADIUSDMG | mbf21::FULLVOLSOUNDS;
        }
        if self.number == PLAYER {
            thing.bits = thing.bits & !(MISSILE | SPECIAL) | FRIEND;
        }
        bits_of(&thing)
    }

    fn groups(&self) -> Table {
        let thing = self.thing;
        let name =
            |group: Option<i64>| group.map(|group| if group < 0 { String::new() } else { format!("doom_{group}") });
        // Monsters that charge hurt their own kind.
        let hurts_own_kind = self.tables.misc.monsters_infight || self.runs(Pointer::SkullAttack);
        let projectile_group = match thing.projectile_group {
            _ if hurts_own_kind && thing.see_frame != NO_FRAME => Some(-1),
            group => group.filter(|&group| group != BARON_GROUP),
        };
        Table::default()
            .with_some("infighting", name(thing.infighting_group))
            .with_some("projectiles", name(projectile_group))
            .with_some("blasts", name(thing.splash_group))
            .with_some("touch", matches!(self.number, LOST_SOUL | PAIN_ELEMENTAL).then_some("souls"))
    }

    pub fn properties(&self, writer: &mut MachineWriter<'_>) -> Table {
        let thing = self.thing;
        let mut table = Table::default()
            .with_some("number", self.own_editor_number())
            .with_some("kin", (thing.projectile_group == Some(BARON_GROUP)).then_some("baron"))
            .with_some("landing", (self.number == TELEPORT_LANDING).then_some(true));
        table.extend(self.body(writer.context));
        let never_falls =
            thing.see_frame == NO_FRAME && !self.has_health() && !self.changes(Pointer::RemoveFlags, NOGRAVITY);
        match self.has(SPAWNCEILING) {
            true if self.has(NOGRAVITY) && never_falls => table.set("hangs", from_fixed(thing.height, SIZE)),
            true => table.set("starts_at_ceiling", true),
            false => {}
        }
        if self.has_health() {
            table.extend(self.wounds(writer));
        }
        if thing.see_frame != NO_FRAME {
            table.extend(self.hunting());
        }
        if self.can_have(MISSILE) {
            table.set("impact", self.impact(writer));
            table.set("trips_lines", !MISSILES_THAT_IGNORE_LINES.contains(&self.number));
        }
        if let Some(properties) = writer.pickup_sprite.and_then(|sprite| pickup(sprite, self.tables, false)) {
            table.extend(properties.with("treasure", self.has(COUNTITEM)));
        }
        table
    }

    /// As in dsda-doom, a number that several things have belongs to the last of them.
    fn own_editor_number(&self) -> Option<i32> {
        let number = Some(self.thing.editor_number).filter(|number| (1..=MAX_TICKS).contains(number))?;
        let mut later_things = self.tables.things.range(self.number as u32..).skip(1);
        later_things.all(|(_, thing)| thing.editor_number != number).then_some(number)
    }

    fn wounds(&self, writer: &mut MachineWriter<'_>) -> Table {
        let thing = self.thing;
        let dropped = writer.use_thing(thing.dropped_item as i32, Usage::Drops);
        Table::default()
            .with("health", thing.health.min(MAX_AMOUNT))
            .with("pain_chance", f64::from(thing.pain_chance.clamp(0, 256)) / 256.0)
            .with("solid_when_dead", true)
            .with("retaliates", true)
            .with_some("wakes_when_hurt", (!self.wakes_when_hurt()).then_some(false))
            .with("wound", if self.has(NOBLOOD) { "puff" } else { "blood" })
            .with_some("wound_mark", (!self.has(NOBLOOD)).then_some("blood"))
            .with_some("drops", dropped.map(|name| format!("dropped_{name}")))
            // A boss that does not run `BossDeath` sets nothing off.
            .with_some("sets_off_at_death", self.has_mbf21(BOSS_BITS).then_some(false))
    }

    /// In Doom, damage wakes a thing only in its first frame. One that goes on to look for enemies soon wakes anyway.
    fn wakes_when_hurt(&self) -> bool {
        let mut frames = following_frames(self.thing.spawn_frame, self.tables);
        let keeps_watch =
            |frame: u32| frame == self.thing.spawn_frame || self.tables.frame(frame).pointer == Some(Pointer::Look);
        self.thing.see_frame != NO_FRAME
            && (self.tables.frame(self.thing.spawn_frame).duration <= 0 || frames.any(keeps_watch))
    }

    /// The properties of a monster's AI.
    fn hunting(&self) -> Table {
        let thing = self.thing;
        let ticks_per_step = self.tables.frame(thing.see_frame).duration.clamp(1, MAX_TICKS);
        let speed = |step: i32| (f64::from(step) / f64::from(ticks_per_step)).clamp(0.0, MAX_WALK_SPEED);
        let reaction = thing.reaction_time.saturating_mul(ticks_per_step).clamp(0, MAX_TICKS);
        let rest = match () {
            _ if self.has_mbf21(mbf21::HIGHERMPROB) => 25,
            _ if self.has_mbf21(mbf21::RANGEHALF) => 30,
            _ => 50,
        };
        Table::default()
            .with("speed", speed(thing.speed))
            .with_some("fast_speed", thing.fast_speed.map(speed))
            .with_some("reaction", (thing.reaction_time != USUAL_REACTION_TIME).then_some(reaction))
            .with("reach", reach(thing.melee_range))
            .with("range", if self.has_mbf21(mbf21::SHORTMRANGE) { 896 } else { 4096 })
            .with_some("least_range", self.has_mbf21(mbf21::LONGMELEE).then_some(196))
            .with("rest", rest)
            .with_some("wake_sound", sound_family(self.tables, thing.see_sound))
            .with_some("roam_sound", self.tables.sound(thing.active_sound))
    }

    fn impact(&self, writer: &MachineWriter<'_>) -> Table {
        let damage = self.thing.damage.clamp(0, MAX_DAMAGE);
        let mark = match damage {
            _ if matches!(self.number, PLASMA | ARACHNOTRON_PLASMA) => Some("small_burn"),
            0 => None,
            100.. => Some("large_burn"),
            _ => Some("burn"),
        };
        let impact = Table::default().with("damage", damage).with_some("mark", mark);
        match self.has_mbf21(mbf21::RIP) {
            true => {
                impact.with("dice", 4).with("plus", 1).with_some("hit_sound", writer.sound_name(self.thing.rip_sound))
            }
            false => impact.with("dice", 8),
        }
    }
}
