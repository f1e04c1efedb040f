//! Checks the structs that a plugin passes in, and turns them into the game's own.

use super::FULL_OPACITY;
use crate::World;
use crate::abi::{self, Sprite};
use crate::plugin_types::{DECAL_SHAPES, SurfaceKind};
use crate::world::{Camera, Decal, DecalShape, DecalSurface, Light, LineId, Picture};

/// Below this scale a sprite is too small to see, and the drawing arithmetic would overflow.
const MIN_SCALE: f32 = 1.0 / 1024.0;
/// Above this scale only one texel of a sprite is visible, and the drawing arithmetic would overflow.
const MAX_SCALE: f32 = 8192.0;
/// No map reaches farther than this from the origin, in map units.
const MAX_COORDINATE: f64 = 32768.0;
const MAX_PITCH: f64 = 1.0;
const MIN_ZOOM: f64 = 0.25;
const MAX_ZOOM: f64 = 8.0;

pub fn are_finite(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.is_finite())
}

/// Rounds a share from 0 to 1 to one of the steps from 0 to [`FULL_OPACITY`].
pub fn blend_steps(share: f32) -> u8 {
    ((share * f32::from(FULL_OPACITY) + 0.5) as u8).min(FULL_OPACITY)
}

pub fn rgb(colour: u32) -> [u8; 3] {
    let [_, channels @ ..] = colour.to_be_bytes();
    channels
}

/// Gives `None` if the sprite is too small or too faint to be seen.
pub fn visible_scale(sprite: &Sprite) -> Option<[f32; 2]> {
    let is_visible = blend_steps(sprite.opacity) > 0 && sprite.scale.iter().all(|&scale| scale >= MIN_SCALE);
    is_visible.then(|| sprite.scale.map(|scale| scale.min(MAX_SCALE)))
}

/// The point of the picture that goes on the sprite's position. `usual` is that point for a sprite with no flags, as
/// fractions of the picture's width and height.
pub fn anchor(sprite: &Sprite, picture: &Picture, usual: [f32; 2]) -> [f32; 2] {
    let at_fractions = |[across, down]: [f32; 2]| [across * picture.width as f32, down * picture.height as f32];
    if sprite.flags & abi::PILASTER_CENTRED != 0 {
        at_fractions([0.5; 2])
    } else if sprite.flags & abi::PILASTER_ANCHORED != 0 {
        picture.anchor.map(|pixels| pixels as f32)
    } else {
        at_fractions(usual)
    }
}

/// `present` supplies the pixels' shape, and the zoom if the plugin has given none.
pub fn camera(camera: &abi::Camera, present: Camera) -> Option<Camera> {
    if !are_finite(&camera.position) || !are_finite(&[camera.angle, camera.pitch, camera.zoom]) {
        return None;
    }
    Some(within_limits(Camera {
        position: camera.position.map(f64::from),
        angle: camera.angle.into(),
        pitch: camera.pitch.into(),
        zoom: if camera.zoom == 0.0 { present.zoom } else { camera.zoom.into() },
        ..present
    }))
}

/// The nearest camera that the renderers can draw from.
pub fn within_limits(camera: Camera) -> Camera {
    Camera {
        position: camera.position.map(|along| along.clamp(-MAX_COORDINATE, MAX_COORDINATE)),
        angle: camera.angle.rem_euclid(std::f64::consts::TAU),
        pitch: camera.pitch.clamp(-MAX_PITCH, MAX_PITCH),
        zoom: camera.zoom.clamp(MIN_ZOOM, MAX_ZOOM),
        ..camera
    }
}

/// Whether a position is somewhere that a map can reach. A number that is not finite is nowhere.
pub fn is_in_reach(position: [f32; 3]) -> bool {
    position.iter().all(|&along| f64::from(along).abs() <= MAX_COORDINATE)
}

/// Gives `None` for a light that would not be seen.
pub fn light(light: &abi::Light) -> Option<Light> {
    let is_usable = is_in_reach(light.position) && are_finite(&light.colour) && light.radius > 0.0;
    let radius = f64::from(light.radius).min(Light::MAX_RADIUS);
    is_usable.then(|| Light::new(light.position.map(f64::from), light.colour.map(|strength| strength.max(0.0)), radius))
}

/// Gives `None` for a decal that would not be seen, or whose surface is not in this map.
pub fn decal(decal: &abi::Decal, world: World<'_>) -> Option<Decal> {
    if !(is_in_reach(decal.position) && decal.radius > 0.0 && decal.opacity > 0.0) {
        return None;
    }
    let [x, y, z] = decal.position.map(f64::from);
    let sector = || world.sector(world.sector_at([x, y])?);
    let (surface, z) = match decal.surface.kind() {
        SurfaceKind::Floor => (DecalSurface::Floor, sector()?.floor),
        SurfaceKind::Ceiling => (DecalSurface::Ceiling, sector()?.ceiling),
        SurfaceKind::Wall => {
            let line = LineId(decal.surface.line);
            let is_back = decal.surface.is_back;
            world.line(line).filter(|line| !is_back || line.back.is_some())?;
            (DecalSurface::Wall { line, is_back }, z)
        }
        _ => return None,
    };
    let shape = DECAL_SHAPES.get(decal.shape as usize).copied().unwrap_or(DecalShape::Stain);
    let radius = f64::from(decal.radius).min(Decal::MAX_RADIUS);
    let plain = Decal::new(surface, [x, y, z], radius, shape, decal.colour);
    Some(Decal { opacity: decal.opacity.min(1.0), seed: decal.seed, ..plain })
}
