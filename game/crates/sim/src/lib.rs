//! The simulation: one [`Command`] in, 35 times a second.
//!
//! It has no clock, files, libm or hash order, and its floats use only the operations that IEEE 754
//! fixes, so the same commands give the same result on every platform.

mod collision;
mod player;

use collision::{Post, Space};
pub use player::Player;
use world::{Angle, Art, Grid, Map, Pose, Sprite, Thing};

/// What the player asks for in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    /// 127 is a run, and half that a walk.
    pub forward: i8,
    pub right: i8,
    /// Anticlockwise.
    pub turn: Angle,
    /// The change in the slope of the line of sight, in steps of [`Command::PITCH_STEP`].
    pub look: i16,
    /// Walk through walls and things.
    pub no_clip: bool,
}

impl Command {
    pub const PITCH_STEP: f64 = 1.0 / 16384.0;
}

pub struct Sim {
    map: Map,
    grid: Grid,
    sprites: Vec<Sprite>,
    posts: Vec<Post>,
    player: Player,
    ticks: u64,
}

impl Sim {
    /// Things outside the map are left out.
    pub fn new(map: Map, art: &Art) -> Self {
        let grid = Grid::new(&map.lines);
        let place = |thing: &Thing| {
            let (look, sector) = (art.things.get(&thing.kind)?, &map[map.sector_at(&grid, thing.pose.at)?]);
            let height = look.hangs.map_or(sector.floor, |drop| sector.ceiling - drop);
            Some(Sprite { pose: thing.pose, height, light: sector.light, look: look.clone() })
        };
        let sprites: Vec<Sprite> = map.things.iter().filter_map(place).collect();
        let posts = sprites.iter().filter_map(Post::of).collect();
        let player = Player::standing_at(map.start, &map, &grid);
        Self { map, grid, sprites, posts, player, ticks: 0 }
    }

    pub fn tick(&mut self, command: &Command) {
        self.player.tick(command, &Space { map: &self.map, grid: &self.grid, posts: &self.posts });
        self.ticks += 1;
    }

    /// Puts the player there, at rest on the floor.
    pub fn place_player(&mut self, pose: Pose) {
        self.player = Player::standing_at(pose, &self.map, &self.grid);
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn sprites(&self) -> &[Sprite] {
        &self.sprites
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    /// Of all that changes in play. It is FNV-1a, which no platform or release does differently.
    pub fn hash(&self) -> u64 {
        let bytes = [self.ticks].into_iter().chain(self.player.state()).flat_map(u64::to_le_bytes);
        bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }
}
