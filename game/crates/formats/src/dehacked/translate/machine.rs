//! Turns the frames that one thing or weapon can reach into named states.

use std::collections::{BTreeMap, BTreeSet};

use super::flags::FlagNames;
use super::frame_graph::{NO_FRAME, ReachedFrames};
use super::limits::{MAX_TICKS, MAX_WALK_SPEED};
use super::pickups::is_pickup_sprite;
use super::text::{Lines, Table};
use crate::dehacked::bits;
use crate::dehacked::pointers::Pointer;
use crate::dehacked::tables::{Frame, Tables, Thing, Weapon};

/// The state that stands for frame 0.
const GONE: &str = "gone";
/// A weapon's frame that gives a position has this `Unknown 2` when the weapon is fully raised.
const RAISED_WEAPON_Y: i32 = 32;

/// What all the things and weapons of one translation share.
pub struct Context<'a> {
    pub tables: &'a Tables,
    pub flag_names: &'a FlagNames,
    /// Frames of no duration that are given one tick, so that their loop cannot hang. See `frame_graph::endless_loops`.
    pub slowed_frames: &'a BTreeSet<u32>,
}

/// A state that the engine enters by itself.
pub struct EntryState {
    pub name: &'static str,
    pub frame: u32,
    /// A step that comes before `frame`.
    pub first_step: Option<Table>,
}

/// How a thing or a weapon makes use of another thing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    /// The other thing is fired in an attack, usually as a projectile.
    Fires,
    Spawns,
    Drops,
}

/// The translation of one thing or weapon.
#[derive(Default)]
pub struct Translated {
    pub table: Table,
    pub uses: BTreeSet<(u32, Usage)>,
    pub frames: Vec<u32>,
}

pub struct MachineWriter<'a> {
    pub context: &'a Context<'a>,
    /// The thing that runs the frames. For a weapon, this is the player.
    pub thing: &'a Thing,
    pub weapon: Option<&'a Weapon>,
    /// Whether the thing has health in the rules.
    pub has_health: bool,
    /// The sprite of the steps that name none. With `None`, the steps have no pictures.
    pub sprite: Option<&'a str>,
    /// For a pickup, the sprite whose gift its table has.
    pub pickup_sprite: Option<&'a str>,
    pub uses: BTreeSet<(u32, Usage)>,
    state_names: BTreeMap<u32, String>,
    has_gone_state: bool,
}

impl<'a> MachineWriter<'a> {
    pub fn new(context: &'a Context<'a>, thing: &'a Thing, reached: &ReachedFrames) -> Self {
        let mut sprites = reached.frames.iter().map(|&frame| context.tables.frame(frame).sprite);
        Self {
            context,
            thing,
            weapon: None,
            has_health: true,
            pickup_sprite: None,
            sprite: Some(sprites.find_map(|sprite| context.tables.sprite(sprite)).unwrap_or("TNT1")),
            uses: BTreeSet::new(),
            state_names: BTreeMap::new(),
            has_gone_state: false,
        }
    }

    /// Returns the `sprite` and `states` properties.
    pub fn states(&mut self, entries: Vec<EntryState>, reached: &ReachedFrames) -> Table {
        for entry in entries.iter().filter(|entry| entry.first_step.is_none() && entry.frame != NO_FRAME) {
            self.state_names.entry(entry.frame).or_insert_with(|| entry.name.to_owned());
        }
        for &junction in &reached.junctions {
            self.state_names.entry(junction).or_insert_with(|| format!("frame_{junction}"));
        }
        let mut table = Table::default().with_some("sprite", self.sprite);
        for (frame, name) in self.state_names.clone() {
            table.set(&format!("states.{name}"), Lines(self.sequence(frame)));
        }
        for EntryState { name, frame, first_step } in entries {
            if self.state_names.get(&frame).is_some_and(|own| own == name) {
                continue;
            }
            let first_step = first_step.unwrap_or_else(|| self.instant_step(frame, Vec::new()));
            let steps = if frame == NO_FRAME || self.state_names.contains_key(&frame) {
                vec![first_step.with("goto", self.state_name(frame))]
            } else {
                [vec![first_step], self.sequence(frame)].concat()
            };
            table.set(&format!("states.{name}"), Lines(steps));
        }
        if self.has_gone_state {
            table.set(&format!("states.{GONE}"), Table::action("remove"));
        }
        table
    }

    /// The name of the state that begins at a junction.
    pub fn state_name(&mut self, frame: u32) -> String {
        self.has_gone_state |= frame == NO_FRAME;
        self.state_names.get(&frame).map_or(GONE, String::as_str).to_owned()
    }

    /// The steps from `first` up to the next frame that begins a state.
    fn sequence(&mut self, first: u32) -> Vec<Table> {
        let mut steps = Vec::new();
        let mut number = first;
        let mut shift = None;
        loop {
            let frame = self.context.tables.frame(number);
            shift = self.weapon_shift(&frame, shift);
            let step = self.step(number, &frame).with_some("shift", shift.map(Vec::from));
            if frame.lasts_for_ever() {
                steps.push(step);
                return steps;
            }
            if frame.next == NO_FRAME || self.state_names.contains_key(&frame.next) {
                steps.push(step.with("goto", self.state_name(frame.next)));
                return steps;
            }
            steps.push(step);
            number = frame.next;
        }
    }

    /// Where a weapon is drawn during a frame. It stays where the frame `before` put it until it is ready again.
    fn weapon_shift(&self, frame: &Frame, before: Option<[i32; 2]>) -> Option<[i32; 2]> {
        let [x, y] = frame.misc;
        match frame.pointer {
            _ if self.weapon.is_none() => None,
            Some(Pointer::WeaponReady | Pointer::Lower | Pointer::Raise) => None,
            Some(Pointer::RandomJump | Pointer::PlaySound) => before,
            _ if x == 0 => before,
            _ => Some([x, y.saturating_sub(RAISED_WEAPON_Y)].map(|pixels| pixels.clamp(-1000, 1000))),
        }
    }

    fn step(&mut self, number: u32, frame: &Frame) -> Table {
        let ticks = if self.context.slowed_frames.contains(&number) { 1 } else { frame.duration.min(MAX_TICKS) };
        let mut step = self.picture(number);
        match frame.lasts_for_ever() {
            true => step.set("ticks", "forever"),
            false => step.set("ticks", ticks),
        }
        let Some(pointer) = frame.pointer else { return self.with_hurry(step, frame) };
        let actions = match self.weapon {
            Some(weapon) => self.weapon_actions(pointer, number, frame, weapon),
            None => self.thing_actions(pointer, number, frame),
        };
        if self.weapon.is_none() && pointer.chases() {
            // Doom moves a monster by its whole speed when the frame begins. We spread that over the frame's ticks.
            let speed =
                if frame.lasts_for_ever() { 0.0 } else { f64::from(self.thing.speed) / f64::from(ticks.max(1)) };
            step.set("walks", speed.clamp(-MAX_WALK_SPEED, MAX_WALK_SPEED));
        }
        self.with_hurry(step, frame).with_some("do", (!actions.is_empty()).then_some(actions))
    }

    fn with_hurry(&self, step: Table, frame: &Frame) -> Table {
        step.with_some("hurries", (frame.mbf21_bits & bits::frame::SKILL5FAST != 0).then_some(true))
    }

    /// A step that takes no time. It shows `frame`, because a state can be drawn once before it begins.
    pub fn instant_step(&self, frame: u32, actions: Vec<Table>) -> Table {
        self.picture(frame).with("ticks", 0).with_some("do", (!actions.is_empty()).then_some(actions))
    }

    /// The properties that say how a frame looks, and so what it gives.
    pub fn picture(&self, number: u32) -> Table {
        let frame = self.context.tables.frame(number);
        let sprite = self.context.tables.sprite(frame.sprite).filter(|_| number != NO_FRAME && self.sprite.is_some());
        let Some(sprite) = sprite else { return Table::default() };
        let original = Tables::original().frame(number);
        let looks_as_before = frame.sprite == original.sprite && frame.is_bright >= original.is_bright;
        let is_other_pickup = self.pickup_sprite.is_some_and(|own| own != sprite) && is_pickup_sprite(sprite);
        Table::default()
            .with("frames", char::from(b'A' + frame.subframe as u8).to_string())
            .with_some("sprite", Some(sprite).filter(|_| Some(sprite) != self.sprite))
            .with_some("bright", frame.is_bright.then_some(true))
            .with_some("light", frame.light.filter(|_| looks_as_before))
            .with_some("gives_as", is_other_pickup.then(|| format!("pickup_{sprite}")))
    }
}
