//! The grapple plugin's weapon: a winch that throws a hook on a chain.

use super::hand::fist;
use super::{aimed, band, wood_grain};
use crate::sprites::fire::smoke;
use crate::sprites::sculpture::*;

/// The frames are: loaded, firing, and two with the hook away, between which the winch turns.
pub fn first_person(frame: usize) -> Model {
    let recoil = [0.0, 4.0, 0.6, 0.0][frame];
    let spin = [0.0, 8.0, 0.0, 15.0][frame];
    let hand = fist(v(0.65, -0.45, 0.7)).scaled(0.9).rolled(-16.0).yawed(180.0).at(v(-11.5, -0.5, 12));
    let gun = winch(spin)
        .and(hand)
        .and_if(frame == 0, hook().scaled(0.9).at(FRONT * 36.0))
        .and_if(frame == 1, smoke(v(0, 2, 38), 5.0, 2.6, DUST, 41));
    aimed(gun.at(FRONT * -recoil), v(0, -18, -50))
}

/// A hook with four prongs. It points at the viewer.
pub fn hook() -> Model {
    let prong = Model::of(curved_capsule([v(0, 1, 0), v(0, 1, 12), v(0, 10, 8)], 1.6, 0.15), SILVER)
        .with(capsule(v(0, 3, 7.6), 1.0, v(0, -2.5, 10), 0.1), SILVER);
    prong
        .radial_copies(5)
        .yawed(180.0)
        .with(capsule(UP * -8.0, 1.1, UP * 5.0, 1.3), STEEL)
        .with(sphere(UP, 2.4), GOLD)
        .with(capsule(UP * 5.0, 1.8, UP * 13.0, 0.1), SILVER)
        .with(torus(1.9, 0.6).facing(RIGHT).at(UP * -9.5), GOLD)
        .facing(FRONT)
}

/// One link of the chain, seen from its open side.
pub fn link() -> Model {
    Model::of(torus(7.0, 2.8).facing(FRONT), SILVER)
}

/// `spin` is how far the winch's drum has turned, in degrees.
fn winch(spin: f32) -> Model {
    let profile = [(3.0, 7.0), (3.8, 9.0), (3.8, 14.0), (2.9, 17.0), (2.7, 28.0), (4.0, 31.0)];
    let link = |index: usize| Model::of(torus(0.95, 0.38).rolled(90.0 * (index % 2) as f32), SILVER);
    let turn_of_chain = Model::from_fn(18, |index| link(index).at(UP * 4.0).pitched(20.0 * index as f32 + spin));
    let coil = Model::from_fn(4, |turn| {
        turn_of_chain.clone().pitched(20.0 * turn as f32).at(RIGHT * (2.1 * turn as f32 - 3.15))
    });
    let cheek = Model::of(gear(6.0, 0.55, 12), GOLD).with(sphere(ORIGIN, 1.5), RUBY).yawed(spin).facing(RIGHT);
    let drum = coil
        .with(cylinder(3.3, 4.6).facing(RIGHT), IRON)
        .and(cheek.at(RIGHT * 5.0).with_mirror_copy())
        .at(v(0, 1.6, 5));
    let lead = Model::from_fn(11, |index| link(index).at(v(0, 5.6 - 0.2 * index as f32, 7.0 + 1.5 * index as f32)));
    Model::of(lathe(&profile).facing(FRONT), VERDIGRIS.toned(0.85))
        .painted(rounded_box(v(0, -4, 8), v(2.6, 2.0, 16), 0.8), wood_grain)
        .and(band(4.1, 14.0))
        .and(band(3.2, 24.0))
        .and(band(4.2, 31.0))
        .and(drum)
        .and(lead)
        .with(curved_capsule([v(-2, -3, 12), v(-10, -8, 12), v(-10.6, -3, 12)], 1.0, 1.0), BRONZE)
        .with(capsule(v(-10.6, -3, 12), 1.2, v(-12.5, 3.4, 12), 1.2), BRONZE)
}
