//! The JSON of a version 1 save. The field and variant names are the stored keys, and must never change.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::embedded::EmbeddedContent;

#[derive(Deserialize)]
pub struct Save {
    pub summary: [String; 2],
    #[serde(rename = "luggage")]
    pub embedded: EmbeddedContent,
    pub entry: Option<Carry>,
    pub snapshot: Snapshot,
}

#[derive(Deserialize)]
pub struct Carry {
    pub health: i32,
    pub armour: i32,
    pub absorbs: f64,
    pub ammo: BTreeMap<String, u32>,
    pub weapons: Vec<String>,
    pub in_hand: Option<String>,
    pub keys: Vec<String>,
    #[serde(default)]
    pub has_pack: bool,
}

#[derive(Deserialize)]
pub struct Snapshot {
    pub state: State,
    pub actors: Vec<Actor>,
    pub serials: u32,
    /// Each sector's floor, ceiling and light.
    pub sectors: Vec<(f64, f64, u8)>,
}

#[derive(Deserialize)]
pub struct State {
    pub ticks: u64,
    pub random: u64,
    pub skill: usize,
    pub player: Player,
    pub movers: Vec<Mover>,
    pub heard: Vec<bool>,
    pub found: Vec<bool>,
    pub spent: Vec<bool>,
    pub seen: Vec<bool>,
    pub pressed: Vec<(u32, Option<u64>)>,
    pub tally: Tally,
    pub outcome: Option<Outcome>,
    #[serde(default)]
    pub took_secret_exit: bool,
    #[serde(default)]
    pub floorings: Vec<(u32, FloorV1)>,
}

#[derive(Deserialize)]
pub struct Tally {
    pub kills: [u32; 2],
    pub treasures: [u32; 2],
    pub secrets: [u32; 2],
}

#[derive(Clone, Copy, Deserialize)]
pub enum Outcome {
    Finished,
    Restart,
}

#[derive(Deserialize)]
pub struct Player {
    pub inventory: Inventory,
    pub hand: WeaponStateV1,
    pub pitch: f64,
    pub step_lag: f64,
    pub dying: u8,
    pub was_operating: bool,
    pub was_firing: bool,
    #[serde(default)]
    pub frozen: u16,
    #[serde(default)]
    pub powers: Vec<(usize, u64)>,
}

#[derive(Deserialize)]
pub struct Inventory {
    pub armour: i32,
    pub absorbs: f64,
    pub ammo: Vec<u32>,
    pub weapons: Vec<bool>,
    pub keys: Vec<bool>,
    #[serde(default)]
    pub has_pack: bool,
}

#[derive(Deserialize)]
pub struct WeaponStateV1 {
    pub weapon: Option<usize>,
    pub wanted: Option<usize>,
    pub lowered: u8,
    pub is_firing: bool,
    pub cursor: AnimationV1,
}

#[derive(Deserialize)]
pub struct AnimationV1 {
    pub step: Option<u32>,
    pub has_begun: bool,
    pub left: Option<u16>,
}

#[derive(Deserialize)]
pub struct Actor {
    pub kind: usize,
    pub serial: u32,
    pub angle: u32,
    pub health: i32,
    pub sector: u32,
    pub tag: Option<u32>,
    pub presence: Presence,
    pub body: Body,
    pub room: Headroom,
    pub velocity: [f64; 3],
    pub cursor: AnimationV1,
    pub is_solid: bool,
    pub trigger: Option<u32>,
    pub payload: Option<usize>,
    pub owner: Option<ActorIdV1>,
    pub mind: AiStateV1,
    #[serde(default)]
    pub home: Option<(Point, u32)>,
}

#[derive(PartialEq, Deserialize)]
pub enum Presence {
    Here,
    Waiting,
    Gone,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Deserialize)]
pub struct Body {
    pub at: Point,
    pub feet: f64,
}

#[derive(Deserialize)]
pub struct Headroom {
    pub floor: f64,
    pub ceiling: f64,
}

#[derive(Clone, Copy, Deserialize)]
pub struct ActorIdV1 {
    pub serial: u32,
}

#[derive(Deserialize)]
pub struct AiStateV1 {
    pub target: Option<ActorIdV1>,
    pub ambush: bool,
    pub is_blocked: bool,
    pub steers_at: u64,
    pub rested_at: u64,
    pub forgives_at: u64,
    #[serde(default)]
    pub died_at: u64,
    #[serde(default)]
    pub sent: u32,
}

#[derive(Deserialize)]
pub struct Mover {
    pub sector: u32,
    pub action: usize,
    pub home: f64,
    pub goal: f64,
    pub phase: Phase,
    #[serde(default)]
    pub is_paused: bool,
    #[serde(default)]
    pub is_crushing: bool,
    #[serde(default)]
    pub flooring: Option<FloorV1>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Phase {
    Out,
    Waiting(u16),
    Back,
    Resting(u16),
    Done,
}

#[derive(Clone, Copy, Deserialize)]
pub struct FloorV1 {
    pub texture: Option<usize>,
    pub effect: Option<usize>,
}
