//! The room, the player and the actors that a test sets up in a [`Harness`](super::Harness).

use std::sync::Arc;

use super::test_services::WHITE;
use super::{Camera, Sector};
use crate::abi::own_size;
use crate::host::{ColourTables, SceneChanges};
use crate::world::hud::HudLayout;
use crate::world::{self, ActorId, Animation, Decal, Light, Phase, Picture, Tally};

/// The player in a [`Harness`](super::Harness). The rules there have one weapon, one kind of ammunition and one key.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestPlayer {
    /// The health that is left, of 100.
    pub health: i32,
    /// The armour that is left.
    pub armour: i32,
    /// The name of the weapon in the player's hands.
    pub weapon: String,
    /// How many `bolts` the player has for the weapon, of at most 200.
    pub ammo: u32,
    /// Whether the weapon is in the middle of an attack.
    pub is_firing: bool,
    /// Whether the player has the key, which is yellow and is called `sun`.
    pub has_key: bool,
    /// East, north and up, in map units a second. This does not move the player.
    pub velocity: [f32; 3],
    /// The name of each power-up that the player has, with its seconds left. These do not count down.
    pub powers: Vec<(String, f32)>,
}

impl TestPlayer {
    /// The player's id, for events.
    pub const ID: u32 = 1_000_000;
}

/// An actor in a [`Harness`](super::Harness). Its sprite has the name of its kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestActor {
    /// The name of the actor's kind.
    pub kind: String,
    /// The position of the actor's feet.
    pub position: [f32; 3],
    /// The direction that the actor faces.
    pub angle: f32,
    /// The health that is left, of 100.
    pub health: i32,
    /// The name of the actor's state.
    pub state: String,
    /// The letter of its sprite's frame.
    pub letter: char,
    /// Whether the actor is a monster. It is at first.
    pub is_monster: bool,
}

impl TestActor {
    pub(super) fn new(kind: &str, position: [f32; 3]) -> Self {
        let kind = kind.to_owned();
        Self { kind, position, angle: 0.0, health: 100, state: "idle".into(), letter: 'a', is_monster: true }
    }
}

pub struct TestRoom {
    pub gameplay_state: Option<Vec<u8>>,
    pub colours: Arc<ColourTables>,
    /// The player's own view.
    pub camera: Camera,
    /// The camera that the plugin has asked for, during a frame.
    pub plugin_camera: Option<world::Camera>,
    pub sector: Sector,
    pub floor_texture_name: String,
    pub seen_walls: [bool; 4],
    pub player: TestPlayer,
    pub actors: Vec<TestActor>,
    pub phase: Phase,
    pub tally: Tally,
    pub seconds: f64,
    pub delta_seconds: f32,
    /// The picture of every texture and every actor.
    pub white_block: Arc<Animation>,
    pub hud_layout: HudLayout,
    pub hidden_hud_parts: u32,
    pub restyled_actors: Vec<ActorId>,
    pub lights: Vec<Light>,
    pub lasting_decals: Vec<Decal>,
    pub decals: Vec<Decal>,
}

impl TestRoom {
    /// The distance from the room's centre to each wall.
    pub const HALF_WIDTH: f64 = 512.0;

    pub fn new(colours: Arc<ColourTables>) -> Self {
        Self {
            gameplay_state: None,
            colours,
            camera: Camera { zoom: 1.0, ..Camera::new([0.0, 0.0, 41.0], 0.0) },
            plugin_camera: None,
            sector: Sector {
                size: own_size::<Sector>(),
                floor: 0.0,
                ceiling: 128.0,
                light: 255,
                sky: true,
                index: 0,
                floor_texture: 0,
                ceiling_texture: 0,
                floor_scroll: [0.0; 2],
                drawn_light: 255,
            },
            floor_texture_name: "floor".into(),
            seen_walls: [true; 4],
            player: TestPlayer {
                health: 100,
                armour: 0,
                weapon: "repeater".into(),
                ammo: 50,
                is_firing: false,
                has_key: false,
                velocity: [0.0; 3],
                powers: Vec::new(),
            },
            actors: Vec::new(),
            phase: Phase::Playing,
            tally: Tally::default(),
            seconds: 0.0,
            delta_seconds: 0.0,
            white_block: Arc::new(Animation::still(Picture::from_fn(32, 56, |_, _| WHITE))),
            hud_layout: HudLayout::default(),
            hidden_hud_parts: 0,
            restyled_actors: Vec::new(),
            lights: Vec::new(),
            lasting_decals: Vec::new(),
            decals: Vec::new(),
        }
    }

    /// Lets some time pass, and undoes the last frame's changes.
    pub fn begin_frame(&mut self, seconds: f32) {
        self.delta_seconds = seconds;
        self.seconds += f64::from(seconds);
        self.apply_changes(&SceneChanges::default());
    }

    pub fn apply_changes(&mut self, changes: &SceneChanges) {
        self.hidden_hud_parts = changes.hidden_hud_parts;
        self.restyled_actors.clone_from(&changes.restyled_actors);
        self.lights.clone_from(&changes.lights);
        self.decals.clone_from(&changes.decals);
        self.lasting_decals.extend(&changes.lasting_decals);
    }
}
