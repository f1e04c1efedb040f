//! Translates a thing.

use super::actions::{play, sound_family};
use super::flags::{Bits, bits_in_arguments, bits_of};
use super::frame_graph::{NO_FRAME, ReachedFrames};
use super::limits::{MAX_AMOUNT, MAX_DAMAGE, MAX_TICKS, MAX_WALK_SPEED, SIZE};
use super::machine::{Context, EntryState, MachineWriter, Translated, Usage};
use super::numbers::*;
use super::pickups::{is_pickup_sprite, pickup};
use super::text::{Table, from_fixed};
use super::thing_pointers::reach;
use crate::dehacked::bits::mbf21;
use crate::dehacked::bits::thing::*;
use crate::dehacked::pointers::Pointer;
use crate::dehacked::tables::{BARON_GROUP, Tables, Thing};

/// The frame of a crushed corpse.
const GIBS_FRAME: u32 = 895;
const SCENERY_HEIGHT: f64 = 16.0;
const USUAL_REACTION_TIME: i32 = 8;
/// A bouncing thing of this mass falls as fast as other things do.
const MASS_OF_FULL_GRAVITY: f64 = 256.0;
/// Every other missile activates the lines that monsters can activate.
const MISSILES_THAT_IGNORE_LINES: [i32; 6] = [BARON_BALL, IMP_BALL, CACODEMON_BALL, ROCKET, PLASMA, BIG_BALL];
pub const BOSS_BITS: u32 = mbf21::MAP07BOSS1
    | mbf21::MAP07BOSS2
    | mbf21::E1M8BOSS
    | mbf21::E2M8BOSS
    | mbf21::E3M8BOSS
    | mbf21::E4M6BOSS
    | mbf21::E4M8BOSS;

/// A thing, with what its frames can do.
struct ThingSource<'a> {
    number: i32,
    thing: &'a Thing,
    tables: &'a Tables,
    reached: ReachedFrames,
}

/// Returns `None` if the thing can reach more than `most_frames` frames.
pub fn thing(context: &Context<'_>, number: u32, most_frames: usize) -> Option<Translated> {
    let tables = context.tables;
    let thing = &tables.things[&number];
    let entries = entry_frames(thing, tables);
    let starts = Vec::from_iter(entries.iter().map(|&(_, frame)| frame));
    let reached = ReachedFrames::from(&starts, tables, None, most_frames)?;
    let source = ThingSource { number: number as i32, thing, tables, reached };
    let mut writer = MachineWriter::new(context, thing, &source.reached);
    writer.has_health = source.has_health();
    writer.pickup_sprite = pickup_sprite(thing, &source.reached.frames, tables).filter(|_| source.can_have(SPECIAL));
    let mut table = match source.number {
        PLAYER => {
            writer.sprite = None;
            source.body(context)
        }
        _ => source.properties(&mut writer),
    };
    let mut states = Vec::new();
    for (name, frame) in entries {
        let entry = source.entry_state(name, frame, &mut writer);
        // A state that begins with frame 0 is absent, unless something happens as it begins.
        states.extend(entry.filter(|entry| entry.frame != NO_FRAME || entry.first_step.is_some()));
    }
    if thing.spawn_frame == NO_FRAME {
        table.set("states.idle", Table::default().with("ticks", "forever"));
    }
    table.extend(writer.states(states, &source.reached));
    let uses = writer.uses;
    Some(Translated { table, uses, frames: source.reached.frames })
}

/// The frame at which each of the engine's states goes on.
fn entry_frames(thing: &Thing, tables: &Tables) -> Vec<(&'static str, u32)> {
    let first = tables.frame(thing.spawn_frame);
    let idle = match skips_first_frame(thing, tables) {
        true if first.duration <= 0 => NO_FRAME,
        true => first.next,
        false => thing.spawn_frame,
    };
    let can_die = thing.bits & SHOOTABLE != 0;
    vec![
        ("idle", idle),
        ("chase", thing.see_frame),
        ("missile", thing.missile_frame),
        ("melee", thing.melee_frame),
        ("pain", thing.pain_frame),
        ("death", thing.death_frame),
        ("burst", thing.gib_frame),
        ("revive", if can_die { thing.raise_frame } else { NO_FRAME }),
        ("crushed", if can_die && thing.name != "player" { GIBS_FRAME } else { NO_FRAME }),
    ]
}

/// A new thing's first frame is special in Doom: its pointer does not run, it is a tick shorter, and it lasts for ever if
/// it has no duration. So it needs a step of its own, unless it begins a short loop in which none of that shows.
fn skips_first_frame(thing: &Thing, tables: &Tables) -> bool {
    let first = tables.frame(thing.spawn_frame);
    let mut following = following_frames(thing.spawn_frame, tables);
    let is_plain = first.duration != 0 && matches!(first.pointer, None | Some(Pointer::Look));
    let stays_idle = first.lasts_for_ever() || following.any(|frame| frame == thing.spawn_frame);
    thing.spawn_frame != NO_FRAME && !(is_plain && stays_idle)
}

/// The first few frames after `first`, if no pointer jumps.
fn following_frames(first: u32, tables: &Tables) -> impl Iterator<Item = u32> {
    const COUNT: usize = 16;
    std::iter::successors(Some(first), |&frame| Some(tables.frame(frame).next)).skip(1).take(COUNT)
}

/// The first sprite of a thing that makes it a pickup.
pub fn pickup_sprite<'a>(thing: &Thing, frames: &[u32], tables: &'a Tables) -> Option<&'a str> {
    let frames = [thing.spawn_frame].into_iter().chain(frames.iter().copied());
    let mut sprites = frames.filter_map(|frame| tables.sprite(tables.frame(frame).sprite));
    sprites.find(|sprite| is_pickup_sprite(sprite))
}

impl ThingSource<'_> {
    fn has(&self, bits: u32) -> bool {
        self.thing.bits & bits != 0
    }

    fn has_mbf21(&self, bits: u32) -> bool {
        self.thing.mbf21_bits & bits != 0
    }

    fn runs(&self, pointer: Pointer) -> bool {
        self.reached.frames.iter().any(|&frame| self.tables.frame(frame).pointer == Some(pointer))
    }

    fn chases(&self) -> bool {
        self.reached.frames.iter().any(|&frame| self.tables.frame(frame).pointer.is_some_and(Pointer::chases))
    }

    /// Whether one of the thing's frames sets or clears one of `bits` with `pointer`.
    fn changes(&self, pointer: Pointer, bits: u32) -> bool {
        let mut frames = self.reached.frames.iter().map(|&frame| self.tables.frame(frame));
        frames.any(|frame| frame.pointer == Some(pointer) && bits_in_arguments(&frame, 0) & Bits::from(bits) != 0)
    }

    fn can_have(&self, bits: u32) -> bool {
        self.has(bits) || self.changes(Pointer::AddFlags, bits)
    }

    /// Every thing has health in Doom. In our rules, a thing has it only if it can be hurt, or if others of its
    /// kind wait for its death.
    fn has_health(&self) -> bool {
        let is_grenade = self.has(BOUNCES) && !self.has(MISSILE) && (!self.has(NOBLOCKMAP) || self.runs(Pointer::Die));
        let waits_for_others = self.runs(Pointer::KeenDie) || self.runs(Pointer::BossDeath);
        self.thing.health > 0 && (self.can_have(SHOOTABLE | TOUCHY) || is_grenade || waits_for_others)
    }

    fn entry_state(&self, name: &'static str, frame: u32, writer: &mut MachineWriter<'_>) -> Option<EntryState> {
        let sound = |number: u32| Vec::from_iter(writer.sound_name(number).map(play));
        let is_fog = self.number == TELEPORT_FOG;
        let actions = match name {
            "idle" if self.thing.spawn_frame == NO_FRAME => return None,
            "idle" if skips_first_frame(self.thing, self.tables) => {
                let step = writer.picture(self.thing.spawn_frame).with_some("sound", is_fog.then_some("DSTELEPT"));
                let first_step = Some(match self.tables.frame(self.thing.spawn_frame).duration {
                    ..=0 => step.with("ticks", "forever"),
                    // `chase` can return to this step, and must not be reached again in the same tick.
                    1 if self.chases() => step.with("ticks", 1),
                    ticks => step.with("ticks", (ticks - 1).min(MAX_TICKS)),
                });
                return Some(EntryState { name, frame, first_step });
            }
            "idle" if is_fog => vec![play("DSTELEPT")],
            // A thing that wakes goes to its moving frame, even if that is frame 0.
            "chase" if frame == NO_FRAME && self.runs(Pointer::Look) => vec![Table::action("remove")],
            "melee" if frame != NO_FRAME => sound(self.thing.attack_sound),
            "death" if self.number == CUBE => writer.hatch_cube(),
            "death" if self.can_have(MISSILE) => sound(self.thing.death_sound),
            _ => Vec::new(),
        };
        let first_step = (!actions.is_empty()).then(|| writer.instant_step(frame, actions));
        Some(EntryState { name, frame, first_step })
    }

    /// The properties that the player has too.
    fn body(&self, context: &Context<'_>) -> Table {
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

    fn properties(&self, writer: &mut MachineWriter<'_>) -> Table {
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
