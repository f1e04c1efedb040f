//! What the engine implements so as to offer a `World`. This is not public, and may change in any release.

#![allow(missing_docs, reason = "`World` documents the methods of the same names")]

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::actors::{Actor, ActorId, Sprite};
use super::camera::Camera;
use super::decals::Decal;
use super::events::{Event, Phase};
use super::hud::HudLayout;
use super::lights::Light;
use super::looks::{BlendTable, BlendTableId, ColormapId, SectorLook, SkyId};
use super::map::{BspNode, Line, LineAction, LineId, Sector, SectorId};
use super::pictures::{Animation, SpriteId, SpriteName, TextureId};
use super::player::{Key, Player, Tally};
use super::surfaces::TraceHit;
use crate::Palette;
use crate::palette::LIGHT_LEVELS;

/// The values that a world has only one of.
#[derive(Clone, Copy, Default)]
pub struct Overview<'a> {
    pub map_name: &'a str,
    pub map_title: &'a str,
    pub map_id: u64,
    pub map_revision: u64,
    pub phase: Phase,
    pub is_map_finished: bool,
    pub line_count: u32,
    pub sector_count: u32,
    pub actor_count: u32,
    pub sprite_count: u32,
    pub viewing_player: u32,
    pub seconds: f64,
    pub ticks: u64,
    pub elapsed: Duration,
    pub tally: Tally,
    /// One bit for each `HudPart`.
    pub hidden_hud_parts: u32,
}

/// Lists are read an item at a time, so that a reader pays only for what it looks at. Each ends with `None`.
pub trait WorldSource: Sync {
    fn overview(&self) -> Overview<'_>;
    fn camera(&self) -> Camera;
    fn event(&self, index: u32) -> Option<Event<'_>>;
    fn line(&self, id: LineId) -> Option<Line>;
    fn is_on_automap(&self, id: LineId) -> bool;
    fn line_action(&self, id: LineId) -> Option<LineAction>;
    fn key_needed_by(&self, _id: LineId) -> Option<Key<'_>> {
        None
    }
    fn key_given_by(&self, _id: ActorId) -> Option<Key<'_>> {
        None
    }
    fn sector(&self, id: SectorId) -> Option<Sector>;
    fn sector_look(&self, _id: SectorId) -> Option<SectorLook> {
        None
    }
    fn sector_with_look(&self, _index: u32) -> Option<SectorId> {
        None
    }
    fn scrolling_line(&self, _index: u32) -> Option<LineId> {
        None
    }
    fn blend_table(&self, _id: BlendTableId) -> Option<&Arc<BlendTable>> {
        None
    }
    fn sky_picture(&self, _id: SkyId) -> Option<&Arc<Animation>> {
        None
    }
    fn colormap(&self, _id: ColormapId) -> Option<&Arc<[[u8; 256]; LIGHT_LEVELS]>> {
        None
    }
    fn view_colormap(&self) -> Option<ColormapId> {
        None
    }
    fn sector_at(&self, point: [f64; 2]) -> Option<SectorId>;
    fn trace(&self, from: [f64; 3], to: [f64; 3]) -> Option<TraceHit>;
    fn saved_bsp_node(&self, index: u32) -> Option<BspNode>;
    /// The index at which `actor` gives the actor with this id.
    fn actor_index(&self, id: ActorId) -> Option<u32>;
    fn actor(&self, index: u32) -> Option<Actor<'_>>;
    fn sprite(&self, index: u32) -> Option<Sprite>;
    fn player(&self, index: u32) -> Option<Player<'_>>;
    fn light(&self, index: u32) -> Option<Light>;
    fn light_at(&self, position: [f64; 3]) -> [f32; 3];
    fn decal(&self, index: u32) -> Option<Decal>;
    fn gameplay_state(&self, _plugin: &str) -> Option<&[u8]> {
        None
    }
    fn hud_layout(&self) -> &HudLayout;
    fn palette(&self) -> &Palette;
    fn light_tables(&self) -> &[[u8; 256]; LIGHT_LEVELS];
    fn texture(&self, id: TextureId) -> Option<&Arc<Animation>>;
    fn texture_name(&self, id: TextureId) -> Option<&str>;
    fn sky(&self) -> Option<&Arc<Animation>>;
    fn sprite_name(&self, id: SpriteId) -> Option<SpriteName<'_>>;
    fn sprite_rotation(&self, id: SpriteId, rotation: u32) -> Option<&Arc<Animation>>;
}

/// A world in which every list is empty and every colour is black.
pub struct EmptyWorld;

impl WorldSource for EmptyWorld {
    fn overview(&self) -> Overview<'_> {
        Overview::default()
    }

    fn camera(&self) -> Camera {
        Camera::default()
    }

    fn event(&self, _index: u32) -> Option<Event<'_>> {
        None
    }

    fn line(&self, _id: LineId) -> Option<Line> {
        None
    }

    fn is_on_automap(&self, _id: LineId) -> bool {
        false
    }

    fn line_action(&self, _id: LineId) -> Option<LineAction> {
        None
    }

    fn sector(&self, _id: SectorId) -> Option<Sector> {
        None
    }

    fn sector_at(&self, _point: [f64; 2]) -> Option<SectorId> {
        None
    }

    fn trace(&self, _from: [f64; 3], _to: [f64; 3]) -> Option<TraceHit> {
        None
    }

    fn actor_index(&self, _id: ActorId) -> Option<u32> {
        None
    }

    fn saved_bsp_node(&self, _index: u32) -> Option<BspNode> {
        None
    }

    fn actor(&self, _index: u32) -> Option<Actor<'_>> {
        None
    }

    fn sprite(&self, _index: u32) -> Option<Sprite> {
        None
    }

    fn player(&self, _index: u32) -> Option<Player<'_>> {
        None
    }

    fn light(&self, _index: u32) -> Option<Light> {
        None
    }

    fn light_at(&self, _position: [f64; 3]) -> [f32; 3] {
        [0.0; 3]
    }

    fn decal(&self, _index: u32) -> Option<Decal> {
        None
    }

    fn hud_layout(&self) -> &HudLayout {
        static EMPTY: LazyLock<HudLayout> = LazyLock::new(HudLayout::default);
        &EMPTY
    }

    fn palette(&self) -> &Palette {
        static BLACK: LazyLock<Palette> = LazyLock::new(|| Palette::new([[0; 3]; 256]));
        &BLACK
    }

    fn light_tables(&self) -> &[[u8; 256]; LIGHT_LEVELS] {
        &[[0; 256]; LIGHT_LEVELS]
    }

    fn texture(&self, _id: TextureId) -> Option<&Arc<Animation>> {
        None
    }

    fn texture_name(&self, _id: TextureId) -> Option<&str> {
        None
    }

    fn sprite_name(&self, _id: SpriteId) -> Option<SpriteName<'_>> {
        None
    }

    fn sky(&self) -> Option<&Arc<Animation>> {
        None
    }

    fn sprite_rotation(&self, _id: SpriteId, _rotation: u32) -> Option<&Arc<Animation>> {
        None
    }
}
