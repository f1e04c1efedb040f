//! The stored form of a game in progress: all that has changed since its map began.
//!
//! These types are a file format: version 2 of a save's `snapshot`. They are separate from the structs that the
//! simulation runs on, so that those structs can change freely. Rules are referred to by name. Sectors, lines and
//! triggers are referred to by their number in the map. A new field needs `#[serde(default)]`, and any other change
//! needs a new version of the save format.

mod capture;
mod restore;

use serde::{Deserialize, Serialize};

pub use crate::carry::Carry;

/// A snapshot has meaning only with the map and the rules that it was taken on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub ticks: u64,
    /// The state of the random number generator.
    pub random: u64,
    pub skill: String,
    pub ending: Option<SavedEnding>,
    pub kills: SavedCount,
    pub treasures: SavedCount,
    pub secrets: SavedCount,
    pub player: SavedPlayer,
    /// The actors, in the order of their slots. The first is the player's body.
    pub actors: Vec<SavedActor>,
    /// The id that was last given to an actor.
    pub last_id: u32,
    /// Every sector of the map.
    pub sectors: Vec<SavedSector>,
    /// The sectors whose floor texture or effect has changed, in the order that they changed.
    pub changed_floors: Vec<SavedFloorChange>,
    pub movers: Vec<SavedMover>,
    pub sectors_with_noise: Vec<u32>,
    pub secrets_found: Vec<u32>,
    pub lines_seen: Vec<u32>,
    pub triggers_spent: Vec<u32>,
    pub switches_on: Vec<SavedSwitch>,
    #[serde(default)]
    pub mechanisms: SavedMechanisms,
    #[serde(default)]
    pub music: SavedMusic,
    /// The state of each gameplay plugin, by its name.
    #[serde(default, skip_serializing_if = "crate::GameplayStates::is_empty")]
    pub gameplay: crate::GameplayStates,
}

/// The state of the mechanisms that came with Boom.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SavedMechanisms {
    pub changed_ceilings: Vec<SavedCeiling>,
    pub changed_lightings: Vec<SavedLighting>,
    pub triggers_reversed: Vec<u32>,
    pub control_sectors: Vec<SavedControlSector>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedCeiling {
    pub sector: u32,
    /// `None` is the sky.
    pub texture: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedLighting {
    pub sector: u32,
    pub effect: String,
}

/// A sector whose heights drive scrollers.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SavedControlSector {
    pub sector: u32,
    /// How much the sum of its two heights had grown when the scrollers last ran.
    pub rise: f64,
    /// The sum of `rise` over all ticks.
    pub summed_rise: f64,
}

/// The numbers of a map's music tracks. Track 0 is the map's own music.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct SavedMusic {
    pub playing: u8,
    /// The track that plays after `ticks_to_change` more ticks.
    pub wanted: u8,
    pub ticks_to_change: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavedEnding {
    Finished { by_secret_exit: bool, while_dead: bool },
    Restart,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SavedCount {
    pub count: u32,
    pub total: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedPlayer {
    pub carry: Carry,
    pub weapon: SavedWeapon,
    pub powers: Vec<SavedPower>,
    /// The slope of the line of sight.
    pub pitch: f64,
    /// How far the eye lags behind a step up.
    pub step_lag: f64,
    pub ticks_dead: u8,
    /// For this many more ticks, the player cannot walk.
    pub ticks_frozen: u16,
    pub was_using: bool,
    pub was_firing: bool,
}

/// The weapon that is on the screen.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedWeapon {
    pub name: Option<String>,
    pub animation: SavedAnimation,
    pub ticks_lowered: u8,
    pub is_firing: bool,
    /// The weapon's second animation, if that is running.
    #[serde(default)]
    pub flash: Option<SavedAnimation>,
    #[serde(default)]
    pub is_refiring: bool,
    #[serde(default)]
    pub is_trigger_held: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedPower {
    pub name: String,
    pub taken_at: u64,
}

/// A place in one of a thing's or a weapon's states.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedAnimation {
    /// `None` once the animation has run off the end of a state.
    pub state: Option<String>,
    /// The step within the state, from 0.
    pub step: u32,
    pub has_begun: bool,
    /// The ticks until the step begins or ends. `None` means that the step lasts for ever.
    pub ticks_left: Option<u16>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedActor {
    /// Actors take their turns in the order of their slots.
    pub slot: u32,
    /// Other actors refer to this one by its id.
    pub id: u32,
    pub kind: String,
    pub at: [f64; 2],
    pub feet: f64,
    /// The direction, anticlockwise from east. A full circle is 2^32.
    pub angle: u32,
    pub velocity: [f64; 3],
    pub sector: u32,
    /// The highest floor and the lowest ceiling that the body touches.
    pub floor: f64,
    pub ceiling: f64,
    pub health: i32,
    pub is_solid: bool,
    /// The flags that differ from those of the actor's rule, apart from `solid` and `ambush`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changed_flags: Vec<String>,
    /// The actor is not in the map until it is summoned.
    pub is_waiting: bool,
    pub animation: SavedAnimation,
    pub tag: Option<u32>,
    pub trigger: Option<u32>,
    /// The attack that a projectile or a charging monster delivers when it hits.
    pub attack: Option<String>,
    pub owner: Option<u32>,
    /// Where the map placed the actor. A spawned actor has none.
    pub start: Option<SavedPose>,
    pub ai: SavedAi,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SavedPose {
    pub at: [f64; 2],
    pub angle: u32,
}

/// Each field that ends in `_at` is a tick.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SavedAi {
    pub target: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tracer: Option<u32>,
    pub is_ambush: bool,
    pub is_blocked: bool,
    pub steers_at: u64,
    pub rested_at: u64,
    pub forgives_at: u64,
    pub died_at: u64,
    /// The damage that the last death had beyond what was needed.
    #[serde(default)]
    pub overkill: u32,
    pub things_sent: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SavedSector {
    pub floor: f64,
    pub ceiling: f64,
    pub light: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedFloorChange {
    pub sector: u32,
    pub floor: SavedFloor,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedFloor {
    /// `None` is the sky.
    pub texture: Option<String>,
    pub effect: Option<String>,
}

/// A door, lift, crusher or other moving floor or ceiling.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedMover {
    pub sector: u32,
    pub action: String,
    pub home: f64,
    pub goal: f64,
    pub phase: SavedPhase,
    pub is_paused: bool,
    pub is_crushing: bool,
    /// The mover goes the opposite way to its action.
    #[serde(default)]
    pub is_reversed: bool,
    /// The tag of the sectors whose light follows this door.
    #[serde(default)]
    pub lit_tag: Option<u32>,
    /// What the floor or ceiling becomes when the mover is done.
    pub floor_after: Option<SavedFloor>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavedPhase {
    Out,
    Waiting { ticks_left: u16 },
    Back,
    Resting { ticks_left: u16 },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SavedSwitch {
    pub trigger: u32,
    /// The tick at which the switch springs back, if it does.
    pub until: Option<u64>,
}

/// The positions in a list of flags that are set, which is how a snapshot stores such a list.
pub fn set_flags(flags: &[bool]) -> Vec<u32> {
    (0..).zip(flags).filter(|(_, is_set)| **is_set).map(|(index, _)| index).collect()
}
