//! Translates a thing, and decides how each of its states begins.

use super::actions::play;
use super::frame_graph::{NO_FRAME, ReachedFrames, following_frames};
use super::limits::MAX_TICKS;
use super::machine::{Context, EntryState, MachineWriter, Translated};
use super::numbers::{CUBE, PLAYER, TELEPORT_FOG};
use super::pickups::is_pickup_sprite;
use super::text::Table;
use super::thing_source::ThingSource;
use crate::dehacked::bits::thing::{MISSILE, SHOOTABLE, SPECIAL};
use crate::dehacked::pointers::Pointer;
use crate::dehacked::tables::{Tables, Thing};

/// The frame of a crushed corpse.
const GIBS_FRAME: u32 = 895;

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
            // The player's frames play these sounds.
            source.body(context).with("hurt_sound", "").with("death_sound", "")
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

/// The first sprite of a thing that makes it a pickup.
pub fn pickup_sprite<'a>(thing: &Thing, frames: &[u32], tables: &'a Tables) -> Option<&'a str> {
    let frames = [thing.spawn_frame].into_iter().chain(frames.iter().copied());
    let mut sprites = frames.filter_map(|frame| tables.sprite(tables.frame(frame).sprite));
    sprites.find(|sprite| is_pickup_sprite(sprite))
}

impl ThingSource<'_> {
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
}
