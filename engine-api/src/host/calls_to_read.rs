//! The host functions that read the world.

use std::ptr::null;

use super::call::{CallbackPhase, HostCall};
use super::from_abi::are_finite;
use super::game_text::GameText;
use super::pictures::{ChosenFrame, PictureStore, sprite_of, sprite_picture_id, texture_of, texture_picture_id};
use super::{PluginContext, to_abi};
use crate::World;
use crate::abi::{
    self, Actor, Ammo, Decal, Hit, Host, Key, Light, Line, Picture, Pixels, Player, Power, Projection, SceneSprite,
    Sector, SectorLook, Side, Sprite, Surface, Tally, Text, Weapon,
};
use crate::world::{ActorId, LineAction, LineId, SectorId, SpriteId, TextureId};

/// Returns the struct that `find` gives, or null.
#[inline]
fn look_up_with<'a, T: Copy>(
    host: *mut Host,
    function: &str,
    find: impl FnOnce(&'a PluginContext<'a>, &'a PictureStore) -> Option<T>,
) -> *const T {
    // SAFETY: only the host functions below call this, with the `host` that the plugin passed back.
    let Some((call, context)) = (unsafe { HostCall::with_context(host, function) }) else { return null() };
    // SAFETY: a plugin's pictures change only in `create` and between callbacks, so they outlive this callback.
    let pictures = unsafe { &*std::ptr::from_ref(&call.declared.pictures) };
    match find(context, pictures) {
        Some(value) => call.store_result(value),
        None => null(),
    }
}

#[inline]
fn look_up<'a, T: Copy>(host: *mut Host, function: &str, find: impl FnOnce(World<'a>) -> Option<T>) -> *const T {
    look_up_with(host, function, |context, _| find(context.world))
}

/// For a function that returns a plain value.
#[inline]
fn world_of<'a>(host: *mut Host, function: &str) -> Option<World<'a>> {
    // SAFETY: only the host functions below call this, with the `host` that the plugin passed back.
    unsafe { HostCall::with_context(host, function) }.map(|(_, context)| context.world)
}

/// # Safety
/// `point` must be null, or point to three numbers.
unsafe fn read_point(point: *const f32) -> Option<[f64; 3]> {
    // SAFETY: the caller guarantees the pointer.
    let point = unsafe { point.cast::<[f32; 3]>().as_ref() }?;
    are_finite(point).then(|| point.map(f64::from))
}

pub unsafe extern "C" fn project(host: *mut Host, x: f32, y: f32, z: f32) -> *const Projection {
    look_up_with(host, "project", |context, _| context.project([x, y, z]))
}

pub unsafe extern "C" fn line(host: *mut Host, index: u32) -> *const Line {
    look_up(host, "line", |world| Some(to_abi::line(LineId(index), &world.line(LineId(index))?)))
}

pub unsafe extern "C" fn side(host: *mut Host, line: u32, is_back: bool) -> *const Side {
    look_up(host, "side", |world| {
        let line = world.line(LineId(line))?;
        Some(to_abi::side(&line, &if is_back { line.back? } else { line.front }, world.seconds()))
    })
}

pub unsafe extern "C" fn line_is_seen(host: *mut Host, line: u32) -> bool {
    world_of(host, "line_is_seen").is_some_and(|world| world.is_on_automap(LineId(line)))
}

pub unsafe extern "C" fn line_action(host: *mut Host, line: u32, key_colour: *mut u32) -> u32 {
    match world_of(host, "line_action").and_then(|world| world.line_action(LineId(line))) {
        None => abi::PILASTER_LINE_NO_ACTION,
        Some(LineAction::Exit) => abi::PILASTER_LINE_EXIT,
        Some(LineAction::Teleporter) => abi::PILASTER_LINE_TELEPORTER,
        Some(LineAction::Other) => abi::PILASTER_LINE_OTHER_ACTION,
        Some(LineAction::Locked([red, green, blue])) => {
            // SAFETY: the plugin guarantees that `key_colour` is null or valid.
            if let Some(key_colour) = unsafe { key_colour.as_mut() } {
                *key_colour = u32::from_be_bytes([0, red, green, blue]);
            }
            abi::PILASTER_LINE_LOCKED
        }
    }
}

pub unsafe extern "C" fn sector(host: *mut Host, index: u32) -> *const Sector {
    look_up(host, "sector", |world| Some(to_abi::sector(SectorId(index), &world.sector(SectorId(index))?)))
}

pub unsafe extern "C" fn sector_look(host: *mut Host, index: u32) -> *const SectorLook {
    look_up(host, "sector_look", |world| Some(to_abi::sector_look(&world.sector_look(SectorId(index))?)))
}

pub unsafe extern "C" fn line_blend_table(host: *mut Host, line: u32) -> *const u8 {
    let table =
        world_of(host, "line_blend_table").and_then(|world| world.blend_table(world.line(LineId(line))?.translucency?));
    table.map_or(null(), |table| table.as_ptr().cast())
}

pub unsafe extern "C" fn view_light_tables(host: *mut Host) -> *const u8 {
    world_of(host, "view_light_tables").map_or(null(), |world| world.view_light_tables().as_ptr().cast())
}

pub unsafe extern "C" fn sector_at(host: *mut Host, x: f32, y: f32) -> u32 {
    let world = world_of(host, "sector_at").filter(|_| are_finite(&[x, y]));
    world.and_then(|world| world.sector_at([x.into(), y.into()])).map_or(abi::PILASTER_NO_SECTOR, |sector| sector.0)
}

pub unsafe extern "C" fn floor_at(host: *mut Host, x: f32, y: f32) -> *const Surface {
    look_up(host, "floor_at", |world| are_finite(&[x, y]).then(|| to_abi::floor_at(world, [x.into(), y.into()]))?)
}

pub unsafe extern "C" fn trace(host: *mut Host, from: *const f32, to: *const f32, hits_actors: bool) -> *const Hit {
    look_up(host, "trace", |world| {
        // SAFETY: the plugin guarantees that each point is null or has three numbers.
        let (from, to) = unsafe { read_point(from).zip(read_point(to)) }?;
        let hit = if hits_actors { world.trace_with_actors(from, to) } else { world.trace(from, to) };
        Some(to_abi::hit(&hit?, from))
    })
}

pub unsafe extern "C" fn light_at(host: *mut Host, position: *const f32, colour: *mut f32) {
    // SAFETY: the plugin guarantees that each pointer is null or has three numbers.
    unsafe {
        let place = world_of(host, "light_at").zip(read_point(position));
        if let Some(colour) = colour.cast::<[f32; 3]>().as_mut() {
            *colour = place.map_or([0.0; 3], |(world, position)| world.light_at(position));
        }
    }
}

pub unsafe extern "C" fn light(host: *mut Host, index: u32) -> *const Light {
    look_up(host, "light", |world| world.source().light(index).map(to_abi::light))
}

pub unsafe extern "C" fn decal(host: *mut Host, index: u32) -> *const Decal {
    look_up(host, "decal", |world| world.source().decal(index).map(to_abi::decal))
}

pub unsafe extern "C" fn actor(host: *mut Host, index: u32) -> *const Actor<'static> {
    look_up(host, "actor", |world| Some(to_abi::actor(&world.source().actor(index)?)))
}

pub unsafe extern "C" fn find_actor(host: *mut Host, id: u32) -> *const Actor<'static> {
    look_up(host, "find_actor", |world| Some(to_abi::actor(&world.actor(ActorId(id))?)))
}

pub unsafe extern "C" fn player(host: *mut Host) -> *const Player<'static> {
    look_up(host, "player", |world| Some(to_abi::player(&world.player()?)))
}

pub unsafe extern "C" fn ammo(host: *mut Host, index: u32) -> *const Ammo<'static> {
    look_up(host, "ammo", |world| world.player()?.inventory.ammo(index).map(to_abi::ammo))
}

pub unsafe extern "C" fn weapon(host: *mut Host, index: u32) -> *const Weapon<'static> {
    look_up(host, "weapon", |world| world.player()?.inventory.weapon(index).map(to_abi::weapon))
}

pub unsafe extern "C" fn key(host: *mut Host, index: u32) -> *const Key<'static> {
    look_up(host, "key", |world| world.player()?.inventory.key(index).map(to_abi::key))
}

pub unsafe extern "C" fn power(host: *mut Host, index: u32) -> *const Power<'static> {
    look_up(host, "power", |world| world.player()?.inventory.power(index).map(to_abi::power))
}

pub unsafe extern "C" fn tally(host: *mut Host) -> *const Tally {
    look_up(host, "tally", |world| Some(to_abi::tally(world.tally())))
}

/// The effect sprites come first, and then the sprites that no plugin has changed.
pub unsafe extern "C" fn scene_sprite(host: *mut Host, index: u32) -> *const SceneSprite<'static> {
    // SAFETY: the plugin passes back the `host` that it received.
    if unsafe { HostCall::from_host_in(host, CallbackPhase::Draw, "scene_sprite") }.is_none() {
        return null();
    }
    look_up_with(host, "scene_sprite", |context, pictures| {
        let Some(index) = index.checked_sub(context.effect_sprites.len() as u32) else {
            return Some(to_abi::effect_sprite(&context.effect_sprites[index as usize]));
        };
        let own = context.world.source().sprite(index)?;
        let sprite = Sprite::of(sprite_picture_id(Some(own.id))).facing(own.angle as f32);
        let viewer_angle = || context.angle_to_camera(own.position);
        let frame = pictures.choose_frame(&sprite, viewer_angle, context.world, context.view.seconds);
        Some(to_abi::actor_sprite(&own, frame.map(ChosenFrame::picture)))
    })
}

pub unsafe extern "C" fn picture(host: *mut Host, id: u32) -> *const Picture {
    look_up_with(host, "picture", |context, pictures| pictures.describe(id, context.world))
}

pub unsafe extern "C" fn pixels(host: *mut Host, picture: u32, rotation: u32, frame: i32) -> *const Pixels<'static> {
    look_up_with(host, "pixels", |context, pictures| {
        let animation = pictures.rotation(picture, rotation as usize, context.world)?;
        Some(to_abi::pixels(Some(ChosenFrame::new(animation, frame, context.view.seconds).picture())))
    })
}

pub unsafe extern "C" fn picture_name(host: *mut Host, id: u32) -> Text<'static> {
    let name = world_of(host, "picture_name").and_then(|world| match texture_of(id) {
        Some(texture) => world.texture_name(texture),
        None => Some(world.sprite_name(sprite_of(id, world)?)?.name),
    });
    Text::new(name.unwrap_or_default())
}

pub unsafe extern "C" fn find_sprite(host: *mut Host, name: Text<'_>, letter: u8) -> u32 {
    let Some(world) = world_of(host, "find_sprite") else { return 0 };
    let name = name.lossy().to_lowercase();
    let letter = char::from(letter).to_ascii_lowercase();
    let is_wanted = |&id: &SpriteId| world.sprite_name(id).is_some_and(|own| own.name == name && own.letter == letter);
    let found = (0..world.sprite_count()).map(SpriteId).find(is_wanted);
    sprite_picture_id(found.filter(|&id| world.sprite_picture(id).is_some()))
}

pub unsafe extern "C" fn texture(host: *mut Host, index: u32) -> u32 {
    let exists = world_of(host, "texture").is_some_and(|world| world.texture(TextureId(index)).is_some());
    texture_picture_id(exists.then_some(TextureId(index)))
}

pub unsafe extern "C" fn game_text_width(host: *mut Host, text: Text<'_>, font: u32, height: f32) -> f32 {
    let lettering = world_of(host, "game_text_width").and_then(|world| GameText::new(world, font, height));
    lettering.map_or(0.0, |lettering| lettering.width(&text.lossy()))
}
