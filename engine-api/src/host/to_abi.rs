//! Turns the parts of the game's `World` into the structs of the C ABI.

use std::marker::PhantomData;

use super::FULL_OPACITY;
use super::pictures::{sky_picture_id, sprite_picture_id, texture_picture_id};
use crate::abi::{self, PILASTER_NO_ACTOR, PILASTER_NO_SECTOR, Text, own_size};
use crate::plugin_types::EventKind;
use crate::world::{self, ActorId, DecalSurface, LineId, SectorId, SurfaceInfo, SurfaceKind};
use crate::{EffectSprite, World};

pub const TICKS_PER_SECOND: f64 = 35.0;

pub fn narrow<const LENGTH: usize>(values: [f64; LENGTH]) -> [f32; LENGTH] {
    values.map(|value| value as f32)
}

fn actor_id(actor: Option<ActorId>) -> u32 {
    actor.map_or(PILASTER_NO_ACTOR, |ActorId(id)| id)
}

pub fn camera(camera: world::Camera) -> abi::Camera {
    let [angle, pitch, zoom] = narrow([camera.angle, camera.pitch, camera.zoom]);
    abi::Camera { size: own_size::<abi::Camera>(), position: narrow(camera.position), angle, pitch, zoom }
}

pub fn line(LineId(index): LineId, line: &world::Line) -> abi::Line {
    abi::Line {
        size: own_size::<abi::Line>(),
        start: narrow(line.start),
        end: narrow(line.end),
        front: line.front.sector.0,
        back: line.back.map_or(PILASTER_NO_SECTOR, |side| side.sector.0),
        blocking: line.blocks_movement || line.back.is_none(),
        index,
        blocks_sight: line.blocks_sight || line.back.is_none(),
        is_secret: line.is_secret,
    }
}

pub fn side(line: &world::Line, side: &world::Side, seconds: f64) -> abi::Side {
    let offsets = |axis: usize| {
        let shared = (side.offset[axis] + line.scroll[axis] * seconds) as f32;
        side.part_offsets.map(|part| shared + part[axis])
    };
    abi::Side {
        size: own_size::<abi::Side>(),
        textures: [side.upper, side.middle, side.lower].map(texture_picture_id),
        offset_x: offsets(0),
        offset_y: offsets(1),
        is_fixed_to_world: line.pegging.is_none(),
        upper_unpegged: line.pegging.is_some_and(|pegging| pegging.upper_unpegged),
        lower_unpegged: line.pegging.is_some_and(|pegging| pegging.lower_unpegged),
        is_middle_tiled: line.is_middle_tiled,
        scale: side.scale,
    }
}

pub fn sector(SectorId(index): SectorId, sector: &world::Sector) -> abi::Sector {
    abi::Sector {
        size: own_size::<abi::Sector>(),
        floor: sector.floor as f32,
        ceiling: sector.ceiling as f32,
        light: sector.steady_light,
        sky: sector.ceiling_texture.is_none(),
        index,
        floor_texture: texture_picture_id(sector.floor_texture),
        ceiling_texture: texture_picture_id(sector.ceiling_texture),
        floor_scroll: narrow(sector.floor_scroll),
        drawn_light: sector.light,
    }
}

pub fn sector_look(look: &world::SectorLook) -> abi::SectorLook {
    let planes = [look.floor, look.ceiling];
    abi::SectorLook {
        size: own_size::<abi::SectorLook>(),
        heights: narrow(planes.map(|plane| plane.height)),
        textures: planes.map(|plane| texture_picture_id(plane.texture)),
        offset_x: narrow(planes.map(|plane| plane.offset[0])),
        offset_y: narrow(planes.map(|plane| plane.offset[1])),
        sprite_heights: narrow(look.sprite_heights),
        sky: look.sky.map_or(0, |sky| sky_picture_id(sky.id)),
        sky_turn: look.sky.map_or(0.0, |sky| sky.turn as f32),
        sky_horizon_row: look.sky.map_or(0.0, |sky| sky.horizon_row as f32),
        is_sky_mirrored: look.sky.is_some_and(|sky| sky.is_mirrored),
        lights: planes.map(|plane| plane.light),
        wall_light: look.wall_light,
    }
}

pub fn surface(surface: Option<SurfaceInfo>) -> abi::Surface {
    let Some(SurfaceInfo { kind, sector, normal, texture, .. }) = surface else { return abi::Surface::default() };
    let texture = texture_picture_id(texture);
    let plain = abi::Surface { sector: sector.0, texture, normal: narrow(normal), ..abi::Surface::default() };
    match kind {
        SurfaceKind::Floor => abi::Surface { kind: abi::PILASTER_SURFACE_FLOOR, ..plain },
        SurfaceKind::Ceiling => abi::Surface { kind: abi::PILASTER_SURFACE_CEILING, ..plain },
        SurfaceKind::Sky => abi::Surface { kind: abi::PILASTER_SURFACE_SKY, ..plain },
        SurfaceKind::Wall { line, is_back } => {
            abi::Surface { kind: abi::PILASTER_SURFACE_WALL, line: line.0, is_back, ..plain }
        }
    }
}

pub fn floor_at(world: World<'_>, point: [f64; 2]) -> Option<abi::Surface> {
    let sector = world.sector_at(point)?;
    let texture = world.sector(sector)?.floor_texture;
    let kind = if texture.is_some() { SurfaceKind::Floor } else { SurfaceKind::Sky };
    Some(surface(Some(SurfaceInfo { kind, sector, normal: [0.0, 0.0, 1.0], texture, _more: () })))
}

pub fn hit(hit: &world::TraceHit, from: [f64; 3]) -> abi::Hit {
    let squared_distance: f64 = (0..3).map(|axis| (hit.position[axis] - from[axis]).powi(2)).sum();
    abi::Hit {
        size: own_size::<abi::Hit>(),
        position: narrow(hit.position),
        distance: squared_distance.sqrt() as f32,
        normal: narrow(hit.normal),
        actor: actor_id(hit.actor),
        surface: surface(hit.surface),
    }
}

pub fn actor<'a>(actor: &world::Actor<'a>) -> abi::Actor<'a> {
    abi::Actor {
        size: own_size::<abi::Actor<'_>>(),
        id: actor.id.0,
        kind: Text::new(actor.kind),
        position: narrow(actor.position),
        angle: actor.angle as f32,
        radius: if actor.is_solid { actor.radius as f32 } else { 0.0 },
        height: actor.height as f32,
        state: Text::new(actor.state),
        picture: sprite_picture_id(Some(actor.sprite.id)),
        health: actor.health,
        full_health: actor.full_health,
        sector: actor.sector.0,
        is_monster: actor.is_monster,
        is_pickup: actor.is_pickup,
        is_awake: actor.is_awake,
    }
}

pub fn player<'a>(player: &world::Player<'a>) -> abi::Player<'a> {
    let weapon = player.held_weapon;
    abi::Player {
        size: own_size::<abi::Player<'_>>(),
        id: player.id.0,
        position: narrow(player.position),
        eye: narrow(player.eye),
        angle: player.angle as f32,
        pitch: player.pitch as f32,
        velocity: narrow(player.velocity.map(|speed| speed * TICKS_PER_SECOND)),
        speed: (player.speed * TICKS_PER_SECOND) as f32,
        sector: player.sector.0,
        health: player.health,
        full_health: player.full_health,
        armour: player.armour,
        weapon: Text::new(weapon.map_or("", |weapon| weapon.name)),
        ammo: Text::new(weapon.and_then(|weapon| weapon.ammo).map_or("", |ammo| ammo.name)),
        weapon_picture: sprite_picture_id(weapon.and_then(|weapon| weapon.sprite)),
        flash_picture: sprite_picture_id(weapon.and_then(|weapon| weapon.flash)),
        weapon_lowered: weapon.map_or(1.0, |weapon| weapon.lowered as f32),
        weapon_light: weapon.map_or(0, |weapon| weapon.light),
        is_firing: weapon.is_some_and(|weapon| weapon.is_firing),
        is_on_ground: player.is_on_ground,
    }
}

pub fn ammo(world::Ammo { name, count, limit, icon, .. }: world::Ammo<'_>) -> abi::Ammo<'_> {
    abi::Ammo { size: own_size::<abi::Ammo<'_>>(), icon: sprite_picture_id(icon), name: Text::new(name), count, limit }
}

pub fn weapon(weapon: world::Weapon<'_>) -> abi::Weapon<'_> {
    abi::Weapon {
        size: own_size::<abi::Weapon<'_>>(),
        slot: weapon.slot.into(),
        name: Text::new(weapon.name),
        ammo: Text::new(weapon.ammo.unwrap_or_default()),
        is_owned: weapon.is_owned,
    }
}

pub fn key(world::Key { name, is_owned, colour, icon, .. }: world::Key<'_>) -> abi::Key<'_> {
    abi::Key {
        size: own_size::<abi::Key<'_>>(),
        icon: sprite_picture_id(icon),
        name: Text::new(name),
        colour,
        is_owned,
    }
}

pub fn power(power: world::Power<'_>) -> abi::Power<'_> {
    let seconds_left = power.ticks_left.map_or(f32::INFINITY, |ticks| (ticks as f64 / TICKS_PER_SECOND) as f32);
    abi::Power { size: own_size::<abi::Power<'_>>(), seconds_left, name: Text::new(power.name) }
}

pub fn tally(world::Tally { kills, treasures, secrets, .. }: world::Tally) -> abi::Tally {
    abi::Tally {
        size: own_size::<abi::Tally>(),
        kills: kills.count,
        total_kills: kills.total,
        treasures: treasures.count,
        total_treasures: treasures.total,
        secrets: secrets.count,
        total_secrets: secrets.total,
    }
}

pub fn light(light: world::Light) -> abi::Light {
    let position = narrow(light.position);
    abi::Light { size: own_size::<abi::Light>(), position, colour: light.colour, radius: light.radius as f32 }
}

pub fn decal(decal: world::Decal) -> abi::Decal {
    let surface = match decal.surface {
        DecalSurface::Floor => abi::Surface::FLOOR,
        DecalSurface::Ceiling => abi::Surface::CEILING,
        DecalSurface::Wall { line, is_back } => {
            abi::Surface { kind: abi::PILASTER_SURFACE_WALL, line: line.0, is_back, ..abi::Surface::default() }
        }
    };
    let plain = abi::Decal::new(surface, narrow(decal.position), decal.radius as f32, decal.shape, decal.colour);
    abi::Decal { opacity: decal.opacity, seed: decal.seed, ..plain }
}

pub fn pixels(picture: Option<&world::Picture>) -> abi::Pixels<'_> {
    abi::Pixels {
        width: picture.map_or(0, |picture| picture.width as u32),
        height: picture.map_or(0, |picture| picture.height as u32),
        indices: picture.map_or(std::ptr::null(), |picture| picture.indices.as_ptr()),
        opaque: picture.map_or(std::ptr::null(), |picture| picture.opaque.as_ptr()),
        borrow: PhantomData,
    }
}

pub fn effect_sprite(sprite: &EffectSprite) -> abi::SceneSprite<'_> {
    abi::SceneSprite {
        size: own_size::<abi::SceneSprite<'_>>(),
        actor: actor_id(sprite.actor),
        pixels: pixels(Some(sprite.animation.frame(sprite.frame))),
        position: narrow(sprite.position),
        anchor: sprite.anchor,
        scale: sprite.scale,
        opacity: f32::from(sprite.opacity) / f32::from(FULL_OPACITY),
        light: sprite.light,
        is_shadow: sprite.is_shadow,
    }
}

/// `picture` is the frame and rotation that the sprite shows.
pub fn actor_sprite<'a>(sprite: &world::Sprite, picture: Option<&'a world::Picture>) -> abi::SceneSprite<'a> {
    abi::SceneSprite {
        size: own_size::<abi::SceneSprite<'_>>(),
        actor: sprite.actor.0,
        pixels: pixels(picture),
        position: narrow(sprite.position),
        anchor: picture.map_or([0.0; 2], |picture| picture.anchor.map(|pixels| pixels as f32)),
        scale: picture.map_or([1.0; 2], |picture| picture.scale.map(|units| units as f32)),
        opacity: if sprite.is_translucent {
            f32::from(world::Sprite::TRANSLUCENT_OPACITY) / f32::from(FULL_OPACITY)
        } else {
            1.0
        },
        light: sprite.light,
        is_shadow: sprite.is_shadow,
    }
}

/// Gives `None` for an event that plugins receive in another way. An event with no place is put at `eye`.
pub fn event<'a>(event: &world::Event<'a>, eye: [f32; 3]) -> Option<abi::Event<'a>> {
    let kind = event_kind(event.kind)?;
    let is_speed = matches!(kind, EventKind::Footstep | EventKind::Landing);
    let position = event.position.map_or(eye, narrow);
    Some(abi::Event {
        message: Text::new(event.message),
        source_kind: Text::new(event.source.map_or("", |source| source.kind)),
        source: actor_id(event.source.map(|source| source.id)),
        target: actor_id(event.target.map(|target| target.id)),
        amount: if is_speed { event.amount * TICKS_PER_SECOND } else { event.amount } as f32,
        direction: narrow(event.direction.unwrap_or_default()),
        origin: event.origin.map_or(position, narrow),
        surface: surface(event.surface),
        ..abi::Event::new(kind, event.name, position)
    })
}

fn event_kind(kind: world::EventKind) -> Option<EventKind> {
    use world::EventKind as InWorld;
    Some(match kind {
        // The host sends each instance its own `MapStart`, and `Damage` tells all that `PlayerHurt` does.
        InWorld::MapStart | InWorld::PlayerHurt => return None,
        InWorld::MapEnd => EventKind::MapEnd,
        InWorld::Sound => EventKind::Sound,
        InWorld::Shot => EventKind::Shot,
        InWorld::Attack => EventKind::Attack,
        InWorld::Hit => EventKind::Hit,
        InWorld::Damage => EventKind::Damage,
        InWorld::Explosion => EventKind::Explosion,
        InWorld::Pickup => EventKind::Pickup,
        InWorld::Death => EventKind::Death,
        InWorld::Footstep => EventKind::Footstep,
        InWorld::Landing => EventKind::Landing,
        InWorld::Teleport => EventKind::Teleport,
        InWorld::MoveStart => EventKind::MoveStart,
        InWorld::MoveStop => EventKind::MoveStop,
        InWorld::Secret => EventKind::Secret,
        InWorld::WeaponChange => EventKind::WeaponChange,
        InWorld::Message => EventKind::Message,
        InWorld::Pause => EventKind::Pause,
        InWorld::Resume => EventKind::Resume,
        InWorld::Save => EventKind::Save,
        InWorld::Load => EventKind::Load,
    })
}
