//! The read-only view of a game that overlays, renderers and embedding programs share.
//!
//! Distances are in map units. X runs east, y north and z up. Angles are in radians, anticlockwise from east.
//!
//! Later releases may add fields to the structs here, so read them by name, and match them with `..`.

#![allow(clippy::exhaustive_structs, reason = "a hidden field lets these structs grow, and lets the engine make them")]

mod actors;
mod camera;
mod decals;
mod events;
pub mod hud;
mod lights;
mod looks;
mod map;
mod pictures;
mod player;
mod source;
mod surfaces;
mod tracing;

use std::sync::Arc;
use std::time::Duration;

pub use actors::{Actor, ActorId, Sprite};
pub use camera::Camera;
pub use decals::{Decal, DecalShape, DecalSurface};
pub use events::{Event, EventActor, EventKind, Phase, SoundId};
use hud::{HudLayout, HudPart};
pub use lights::{Glow, Light};
pub use looks::{BlendTable, BlendTableId, ColormapId, PlaneLook, SectorLook, SkyId, SkyLook};
pub use map::{BspNode, Line, LineAction, LineId, Pegging, Sector, SectorId, Side};
pub use pictures::{Animation, Picture, SpriteId, SpriteName, TextureId};
pub use player::{Ammo, HeldWeapon, Key, Player, Power, Progress, Tally, Weapon};
pub use surfaces::{SurfaceInfo, SurfaceKind, TraceHit};
#[doc(hidden)]
pub use {player::Inventory, source::Overview, source::WorldSource};

use crate::Palette;

/// The game as it stands in one frame. Nothing here changes the game.
///
/// ```
/// use pilaster_api::World;
///
/// fn living_monsters(world: World<'_>) -> usize {
///     world.actors().filter(|actor| actor.is_monster && actor.health > 0).count()
/// }
///
/// assert_eq!(living_monsters(World::empty()), 0);
/// ```
#[derive(Clone, Copy)]
pub struct World<'a> {
    source: &'a dyn WorldSource,
}

impl std::fmt::Debug for World<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("World").field("map_name", &self.map_name()).finish_non_exhaustive()
    }
}

/// The items that `item` gives for 0, 1, 2 and so on, until it gives `None`.
fn numbered<Item>(item: impl FnMut(u32) -> Option<Item>) -> impl Iterator<Item = Item> {
    (0..).map_while(item)
}

impl<'a> World<'a> {
    #[doc(hidden)]
    pub fn new(source: &'a dyn WorldSource) -> Self {
        Self { source }
    }

    /// A world with no map, no actors and no player, for testing an overlay or a renderer.
    pub fn empty() -> Self {
        Self::new(&source::EmptyWorld)
    }

    /// Where the frame is seen from.
    pub fn camera(self) -> Camera {
        self.source.camera()
    }

    /// Game time since the map began. The value runs smoothly between ticks.
    pub fn seconds(self) -> f64 {
        self.source.overview().seconds
    }

    /// How many ticks have passed since the map began. There are 35 a second.
    pub fn ticks(self) -> u64 {
        self.source.overview().ticks
    }

    /// Game time since the previous frame. The value is zero while the game is paused.
    pub fn elapsed(self) -> Duration {
        self.source.overview().elapsed
    }

    /// What the player is looking at. Behind the title and the cards, the world still has a map and a player.
    pub fn phase(self) -> Phase {
        self.source.overview().phase
    }

    /// What has happened since the previous frame, in order.
    pub fn events(self) -> impl Iterator<Item = Event<'a>> {
        numbered(move |index| self.source.event(index))
    }

    /// The kills, treasures and secrets so far, with the map's totals.
    pub fn tally(self) -> Tally {
        self.source.overview().tally
    }

    /// Whether an exit has been reached. Nothing more happens in the map after that.
    pub fn is_map_finished(self) -> bool {
        self.source.overview().is_map_finished
    }
}

/// The map.
impl<'a> World<'a> {
    /// The map's name, as `--map` takes it.
    pub fn map_name(self) -> &'a str {
        self.source.overview().map_name
    }

    /// The name that the player sees.
    pub fn map_title(self) -> &'a str {
        self.source.overview().map_title
    }

    /// A number that is different each time a map is loaded. Use it to tell when a cache is out of date.
    pub fn map_id(self) -> u64 {
        self.source.overview().map_id
    }

    /// A number that changes whenever a sector or a switch may have changed.
    ///
    /// Only the sectors, and the textures of lines with [`Line::has_action`], change while a map is played. So do
    /// the offsets of the [`scrolling_lines`](Self::scrolling_lines) and the [`sector_looks`](Self::sector_looks), in
    /// any frame and without a new number.
    pub fn map_revision(self) -> u64 {
        self.source.overview().map_revision
    }

    /// How many lines the map has. Their ids count from 0.
    pub fn line_count(self) -> u32 {
        self.source.overview().line_count
    }

    /// Every wall and opening, in the order of their ids.
    pub fn lines(self) -> impl Iterator<Item = Line> {
        numbered(move |index| self.line(LineId(index)))
    }

    /// One wall or opening.
    pub fn line(self, id: LineId) -> Option<Line> {
        self.source.line(id)
    }

    /// Whether the automap should show a line. Mostly, that is whether the player has seen it.
    pub fn is_on_automap(self, id: LineId) -> bool {
        self.source.is_on_automap(id)
    }

    /// What a line does when it is set off. Gives `None` if the line has no action, or its action is used up.
    pub fn line_action(self, id: LineId) -> Option<LineAction> {
        self.source.line_action(id)
    }

    /// The key that a line's action needs, if it is locked.
    pub fn key_needed_by(self, id: LineId) -> Option<Key<'a>> {
        self.source.key_needed_by(id)
    }

    /// Every sector, in the order of their ids.
    pub fn sectors(self) -> impl Iterator<Item = Sector> {
        numbered(move |index| self.sector(SectorId(index)))
    }

    /// One sector.
    pub fn sector(self, id: SectorId) -> Option<Sector> {
        self.source.sector(id)
    }

    /// The sector that contains a point. Gives `None` outside the map.
    pub fn sector_at(self, point: [f64; 2]) -> Option<SectorId> {
        self.source.sector_at(point)
    }

    /// The nodes of the BSP tree that came with the map, if it has one. The last node is the root.
    ///
    /// The nodes come from the map's file, so they may be out of date or damaged.
    pub fn saved_bsp_nodes(self) -> impl Iterator<Item = BspNode> {
        numbered(move |index| self.source.saved_bsp_node(index))
    }
}

/// Water, translucency and the other effects that change only how a map is drawn. A renderer that ignores them still
/// draws a playable map.
impl<'a> World<'a> {
    /// How to draw a sector in this frame. Gives `None` if the [`sector`](Self::sector) itself says all.
    pub fn sector_look(self, id: SectorId) -> Option<SectorLook> {
        self.source.sector_look(id)
    }

    /// Every sector that has a [`sector_look`](Self::sector_look), in no particular order.
    pub fn sector_looks(self) -> impl Iterator<Item = (SectorId, SectorLook)> {
        let ids = numbered(move |index| self.source.sector_with_look(index));
        ids.filter_map(move |id| Some((id, self.sector_look(id)?)))
    }

    /// The lines whose sides' [`offset`](Side::offset) may change in any frame.
    pub fn scrolling_lines(self) -> impl Iterator<Item = LineId> {
        numbered(move |index| self.source.scrolling_line(index))
    }

    /// The table that a [translucent line](Line::translucency) is drawn with. The ids count from 0.
    pub fn blend_table(self, id: BlendTableId) -> Option<&'a Arc<BlendTable>> {
        self.source.blend_table(id)
    }

    /// The picture of a sector's [own sky](SectorLook::sky). The ids count from 0.
    pub fn sky_picture(self, id: SkyId) -> Option<&'a Arc<Animation>> {
        self.source.sky_picture(id)
    }

    /// A set of light tables that replaces the usual [`light_tables`](Self::light_tables) in some places, such as under
    /// water. The ids count from 0.
    pub fn colormap(self, id: ColormapId) -> Option<&'a Arc<[[u8; 256]; crate::palette::LIGHT_LEVELS]>> {
        self.source.colormap(id)
    }

    /// The [`colormap`](Self::colormap) for the camera's place, if it has one. It colours the whole view.
    pub fn view_colormap(self) -> Option<ColormapId> {
        self.source.view_colormap()
    }

    /// The light tables to draw this frame with: those of the [`view_colormap`](Self::view_colormap), or else the usual
    /// ones. The sky takes the first table.
    pub fn view_light_tables(self) -> &'a [[u8; 256]; crate::palette::LIGHT_LEVELS] {
        self.view_colormap().and_then(|id| self.colormap(id)).map_or(self.light_tables(), |tables| tables)
    }
}

/// Actors and players.
impl<'a> World<'a> {
    /// Every actor that can be seen: monsters, pickups, projectiles and scenery. Players are not among them.
    pub fn actors(self) -> impl Iterator<Item = Actor<'a>> {
        numbered(move |index| self.source.actor(index))
    }

    /// One of the [`actors`](Self::actors). Gives `None` if that actor has left the map, or cannot be seen.
    pub fn actor(self, id: ActorId) -> Option<Actor<'a>> {
        self.source.actor(self.source.actor_index(id)?)
    }

    /// The key that one of the [`actors`](Self::actors) gives when it is picked up, if it gives one.
    pub fn key_given_by(self, id: ActorId) -> Option<Key<'a>> {
        self.source.key_given_by(id)
    }

    /// The sprites of the [`actors`](Self::actors), for a renderer.
    ///
    /// A sprite that a plugin has changed is left out here, and is among the
    /// [effect sprites](crate::RenderContext::effect_sprites).
    pub fn sprites(self) -> impl Iterator<Item = Sprite> {
        numbered(move |index| self.source.sprite(index))
    }

    /// The player whose view this is.
    pub fn player(self) -> Option<Player<'a>> {
        self.source.player(self.source.overview().viewing_player)
    }

    /// Every player. Today a game has one.
    pub fn players(self) -> impl Iterator<Item = Player<'a>> {
        numbered(move |index| self.source.player(index))
    }

    pub(crate) fn source(self) -> &'a dyn WorldSource {
        self.source
    }
}

/// Lights and decals.
impl<'a> World<'a> {
    /// Every light in the map, whether or not it is in sight. The list is empty while lights are turned off.
    pub fn lights(self) -> impl Iterator<Item = Light> {
        numbered(move |index| self.source.light(index))
    }

    /// The red, green and blue that the [`lights`](Self::lights) add at a point, each with its
    /// [`falloff`](Light::falloff). A light that is hidden by a wall, a shut door, a floor or a ceiling adds nothing.
    pub fn light_at(self, position: [f64; 3]) -> [f32; 3] {
        self.source.light_at(position)
    }

    /// The marks that attacks have left, oldest first, and then the shadows of the actors near the camera.
    ///
    /// There are no marks while decals are turned off, and no shadows while lights are turned off.
    pub fn decals(self) -> impl Iterator<Item = Decal> {
        numbered(move |index| self.source.decal(index))
    }
}

/// Pictures and colours.
impl<'a> World<'a> {
    /// The colours that the pictures' indices stand for.
    pub fn palette(self) -> &'a Palette {
        self.source.palette()
    }

    /// 32 tables, from full light to nearly black. Each gives the index that a palette index becomes in that light.
    pub fn light_tables(self) -> &'a [[u8; 256]; crate::palette::LIGHT_LEVELS] {
        self.source.light_tables()
    }

    /// The texture of a wall, a floor or a ceiling.
    pub fn texture(self, id: TextureId) -> Option<&'a Arc<Animation>> {
        self.source.texture(id)
    }

    /// A texture's name, in lower case.
    pub fn texture_name(self, id: TextureId) -> Option<&'a str> {
        self.source.texture_name(id)
    }

    /// Every texture of the map, in the order of their ids.
    pub fn textures(self) -> impl Iterator<Item = &'a Arc<Animation>> {
        numbered(move |index| self.texture(TextureId(index)))
    }

    /// The sky. It repeats every 1,024 columns, which is one full turn, and its row 256 lies on the horizon.
    pub fn sky(self) -> Option<&'a Arc<Animation>> {
        self.source.sky()
    }

    /// How many sprites the game's rules name. Their ids count from 0.
    pub fn sprite_count(self) -> u32 {
        self.source.overview().sprite_count
    }

    /// What the game's rules call a sprite.
    pub fn sprite_name(self, id: SpriteId) -> Option<SpriteName<'a>> {
        self.source.sprite_name(id)
    }

    /// A sprite's pictures: one, or eight that go anticlockwise round the actor from its front.
    ///
    /// A sprite that nothing in this map can show has none.
    pub fn sprite_rotations(self, id: SpriteId) -> impl Iterator<Item = &'a Arc<Animation>> {
        numbered(move |rotation| self.source.sprite_rotation(id, rotation))
    }

    /// The game's own art and font for a HUD.
    pub fn hud_layout(self) -> &'a HudLayout {
        self.source.hud_layout()
    }

    /// Whether a plugin has hidden a part of the HUD in this frame.
    pub fn is_hidden(self, part: HudPart) -> bool {
        self.source.overview().hidden_hud_parts & part as u32 != 0
    }

    /// A letter of the game's own font, if the game has a font with that letter.
    ///
    /// A font without lower case may keep other symbols at those codes, so upper case is used for such a font.
    pub fn font_letter(self, letter: char) -> Option<&'a Picture> {
        let picture = |letter: char| Some(self.sprite_rotations(*self.hud_layout().font.get(&letter)?).next()?.at(0));
        picture(if picture('a').is_some() { letter } else { letter.to_ascii_uppercase() })
    }

    /// A sprite as it looks now, from the front. Use this to draw a weapon or an icon.
    pub fn sprite_picture(self, id: SpriteId) -> Option<&'a Picture> {
        let milliseconds = (self.seconds() * 1000.0) as u64;
        Some(self.source.sprite_rotation(id, 0)?.at(milliseconds))
    }
}
