//! The player's figure, which is cut from a sprite sheet. The sheet has a column for each rotation and a row for each pose.

use pilaster_api::plugin::{Picture, Result, Setup, Sprite, World};

const CELL_SIZE: u32 = 64;
const ROTATIONS: u32 = 8;
/// Below this speed, in map units a second, the hero stands still.
const WALKING_SPEED: f32 = 30.0;
const SECONDS_PER_WALK_FRAME: f32 = 0.14;

pub struct Hero {
    standing: Picture,
    walking: Picture,
    firing: Picture,
    dead: Picture,
}

impl Hero {
    pub fn new(setup: &mut Setup<'_>) -> Result<Self> {
        let sheet = setup.decode_picture("hero.png", include_bytes!("../hero.png"))?;
        let mut pose = |row: u32| {
            let mut rotations = Vec::new();
            for column in 0..ROTATIONS {
                rotations.push(setup.crop_picture(sheet, [column * CELL_SIZE, row * CELL_SIZE, CELL_SIZE, CELL_SIZE])?);
            }
            setup.make_rotations(&rotations)
        };
        let standing = pose(0)?;
        let steps = [pose(1)?, pose(2)?, pose(3)?, pose(4)?];
        let firing = pose(5)?;
        let dead = pose(6)?;
        Ok(Self { standing, walking: setup.make_animation(&steps, SECONDS_PER_WALK_FRAME)?, firing, dead })
    }

    pub fn sprite(&self, world: &World<'_>) -> Sprite {
        let player = world.player();
        let pose = if player.health == 0 {
            self.dead
        } else if player.is_firing {
            self.firing
        } else if player.speed > WALKING_SPEED && player.is_on_ground {
            self.walking
        } else {
            self.standing
        };
        pose.sprite()
    }
}
