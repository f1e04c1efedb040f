//! Draws the hook and its chain. This is an ordinary effect, which reads the gameplay state and cannot change it.

use pilaster_api::gameplay::{TICKS_PER_SECOND, Vector};
use pilaster_api::plugin::{Picture, Plugin, Result, Scene, Setup, World};

use crate::hook::{Grapple, Hook};

/// These lengths are in map units.
const HOOK_WIDTH: f32 = 18.0;
const LINK_WIDTH: f32 = 2.0;
const LINK_SPACING: f64 = 1.7;
/// The chain begins this far ahead of the player's eye and below it, which is behind the weapon on the screen.
const MUZZLE_AHEAD: f64 = 22.0;
const MUZZLE_BELOW: f64 = 8.0;
/// The hook is drawn this far short of where it is, so that the wall does not hide it.
const HOOK_INSET: f64 = 6.0;

pub struct Chain {
    hook: Picture,
    link: Picture,
}

impl Plugin for Chain {
    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        Ok(Self {
            hook: setup.decode_picture("hook.png", include_bytes!("../sprites/hook.png"))?,
            link: setup.decode_picture("link.png", include_bytes!("../sprites/link.png"))?,
        })
    }

    fn update(&mut self, world: &World<'_>, scene: &mut Scene<'_>) {
        let Some(grapple) = world.gameplay::<Grapple>() else { return };
        if matches!(grapple.hook, Hook::Stowed) {
            return;
        }
        let tick_fraction = (world.seconds() * f64::from(TICKS_PER_SECOND)).fract();
        let hook = grapple.last_position + (grapple.position - grapple.last_position) * tick_fraction;
        let eye = Vector::from(world.player().eye.map(f64::from));
        let hook = hook + (eye - hook).with_length(HOOK_INSET);
        let to_muzzle = muzzle(world, eye) - hook;

        // Near the player the hook is drawn smaller, or it would fill the view while they hang from it.
        let hook_width = HOOK_WIDTH.min(0.25 * eye.distance(hook) as f32);
        let hook_scale = hook_width / self.hook.width as f32;
        scene.add_sprite(self.hook.sprite().scale(hook_scale).centred(), hook.into());
        // Links are counted from the hook, so that they run into the weapon as it winds.
        let scale = LINK_WIDTH / self.link.width as f32;
        for index in 1..=(to_muzzle.length() / LINK_SPACING) as u32 {
            let is_edge_on = index % 2 == 1;
            let link = self.link.sprite().stretch(if is_edge_on { 0.4 * scale } else { scale }, scale);
            let place = hook + to_muzzle.with_length(f64::from(index) * LINK_SPACING);
            scene.add_sprite(link.centred(), place.into());
        }
    }
}

fn muzzle(world: &World<'_>, eye: Vector) -> Vector {
    let player = world.player();
    let ahead = Vector::from_angle(player.angle.into()) + Vector::UP * f64::from(player.pitch);
    eye + ahead * MUZZLE_AHEAD - Vector::UP * MUZZLE_BELOW
}
