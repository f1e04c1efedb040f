//! Shows a level through the public [`World`](pilaster_api::World).

use std::sync::Arc;

use pilaster_api::Palette;
use pilaster_api::world::hud::HudLayout;
use pilaster_api::world::{
    Actor, ActorId, Animation, BlendTable, BlendTableId, BspNode, Camera, ColormapId, Decal, Event, Inventory, Key,
    Light, Line, LineAction, LineId, Overview, Player, Sector, SectorId, SectorLook, Side, SkyId, Sprite, SpriteId,
    SpriteName, TextureId, TraceHit, WorldSource,
};
use sim::Outcome;
use world::rules::ActionBehaviour;
use world::{FaceId, LightTables, MiddleFill, Point};

use super::{ActiveLevel, position};
use crate::effects::MapQuery;

fn public_side(side: &world::Side, scrolled: [f64; 2]) -> Side {
    Side {
        sector: side.sector,
        upper: side.upper,
        middle: side.middle,
        lower: side.lower,
        offset: [side.offset[0] + scrolled[0], side.offset[1] + scrolled[1]],
        part_offsets: side.part_offsets,
        scale: side.scale,
        _more: (),
    }
}

fn trigger_of(line: &world::Line) -> Option<world::TriggerId> {
    line.front.trigger.or(line.back.as_ref().and_then(|back| back.trigger))
}

impl ActiveLevel {
    /// The sectors as they are drawn. Until the scene is first made, these are the simulation's own.
    pub(super) fn drawn_sectors(&self) -> &[world::Sector] {
        if self.scene.sectors.is_empty() { &self.sim.map().sectors } else { &self.scene.sectors }
    }

    #[inline]
    fn sprite_of_actor(&self, index: u32) -> Option<Sprite> {
        let sprite = self.scene.sprites.get(index as usize)?;
        let owner = &self.scene.owners[index as usize];
        let own_light = self.sprite_light(owner.sector).filter(|_| !self.sim.rules()[owner.step].is_bright);
        Some(Sprite {
            actor: ActorId(owner.serial),
            id: SpriteId(sprite.frame.0),
            position: position(sprite.pose.at, sprite.height),
            angle: sprite.pose.angle.radians(),
            light: own_light.unwrap_or(sprite.light),
            is_shadow: sprite.is_shadow,
            is_translucent: sprite.is_translucent,
            sector: owner.sector,
            _more: (),
        })
    }
}

impl WorldSource for ActiveLevel {
    fn overview(&self) -> Overview<'_> {
        let map = self.sim.map();
        Overview {
            map_name: &map.name,
            map_title: &map.title,
            map_id: self.id,
            map_revision: self.revision,
            phase: self.phase,
            is_map_finished: self.sim.outcome() == Some(Outcome::Finished),
            line_count: map.lines.len() as u32,
            sector_count: map.sectors.len() as u32,
            actor_count: self.scene.sprites.len() as u32,
            sprite_count: self.art.frames.len() as u32,
            viewing_player: 0,
            seconds: self.viewpoint.seconds,
            ticks: self.sim.ticks(),
            elapsed: self.viewpoint.elapsed,
            tally: self.sim.tally(),
            hidden_hud_parts: self.hidden_hud_parts,
        }
    }

    fn camera(&self) -> Camera {
        let camera = self.viewpoint.camera;
        Camera {
            position: position(camera.at, camera.height),
            angle: camera.angle.radians(),
            pitch: camera.pitch,
            zoom: self.viewpoint.lens.zoom,
            pixel_aspect: self.viewpoint.lens.pixel_aspect,
            _more: (),
        }
    }

    fn event(&self, index: u32) -> Option<Event<'_>> {
        Some(self.events.get(index as usize)?.to_public(&self.sim))
    }

    fn line(&self, id: LineId) -> Option<Line> {
        let line = self.sim.map().lines.get(id.0 as usize)?;
        Some(Line {
            start: line.edge.start.units(),
            end: line.edge.end.units(),
            front: public_side(&line.front, self.looks.side_offset(FaceId::new(id, false))),
            back: line.back.as_ref().map(|back| public_side(back, self.looks.side_offset(FaceId::new(id, true)))),
            blocks_movement: line.blocking,
            blocks_sight: line.opaque,
            is_secret: line.flags.is_secret,
            has_action: trigger_of(line).is_some(),
            pegging: line.pegging,
            is_middle_tiled: line.middle == MiddleFill::Tiled,
            scroll: line.scroll,
            translucency: self.sim.map().appearance.translucent_lines.get(id.0).copied(),
            _more: (),
        })
    }

    fn is_on_automap(&self, id: LineId) -> bool {
        (id.0 as usize) < self.sim.map().lines.len() && self.sim.has_seen(id)
    }

    fn line_action(&self, id: LineId) -> Option<LineAction> {
        let line = self.sim.map().lines.get(id.0 as usize)?;
        let action = self.sim.live_action(trigger_of(line)?)?;
        Some(match (action.main_key(), action.behaviour) {
            (_, ActionBehaviour::Appearance(_)) => return None,
            (Some(key), _) => LineAction::Locked(self.sim.rules()[key].colour),
            (None, ActionBehaviour::Exit(_)) => LineAction::Exit,
            (None, ActionBehaviour::Teleport { .. }) if action.is_for_player => LineAction::Teleporter,
            (None, _) => LineAction::Other,
        })
    }

    fn key_needed_by(&self, id: LineId) -> Option<Key<'_>> {
        let line = self.sim.map().lines.get(id.0 as usize)?;
        self.key(self.sim.live_action(trigger_of(line)?)?.main_key()?.0)
    }

    fn key_given_by(&self, id: ActorId) -> Option<Key<'_>> {
        let owner = self.scene.owners[self.actor_index(id)? as usize];
        self.key(self.sim.rules()[owner.kind].pickup.as_ref()?.key?.0)
    }

    fn sector(&self, id: SectorId) -> Option<Sector> {
        let sector = self.drawn_sectors().get(id.0 as usize)?;
        Some(Sector {
            floor: sector.floor,
            ceiling: sector.ceiling,
            floor_texture: sector.floor_surface.texture(),
            ceiling_texture: sector.ceiling_surface.texture(),
            light: sector.light,
            steady_light: self.sim.map()[id].light,
            floor_scroll: sector.floor_scroll,
            floor_glow: self.effects.floor_glow(sector.floor_surface.texture()),
            _more: (),
        })
    }

    fn sector_look(&self, id: SectorId) -> Option<SectorLook> {
        self.look_of(id)
    }

    fn sector_with_look(&self, index: u32) -> Option<SectorId> {
        self.looks.sectors.entries().get(index as usize).map(|&(number, _)| SectorId(number))
    }

    fn scrolling_line(&self, index: u32) -> Option<LineId> {
        self.looks.lines.entries().get(index as usize).map(|&(number, _)| LineId(number))
    }

    fn blend_table(&self, id: BlendTableId) -> Option<&Arc<BlendTable>> {
        self.art.blend_tables.get(id.0 as usize)
    }

    fn sky_picture(&self, id: SkyId) -> Option<&Arc<Animation>> {
        self.art.skies.get(id.0 as usize)
    }

    fn colormap(&self, id: ColormapId) -> Option<&Arc<LightTables>> {
        self.art.other_lights.get(id.0 as usize)
    }

    fn view_colormap(&self) -> Option<ColormapId> {
        self.looks.colormap
    }

    fn sector_at(&self, point: [f64; 2]) -> Option<SectorId> {
        self.sim.map().sector_at(self.sim.grid(), Point::from_units(point))
    }

    fn trace(&self, from: [f64; 3], to: [f64; 3]) -> Option<TraceHit> {
        MapQuery::with_sectors(&self.sim, self.drawn_sectors()).trace(from, to)
    }

    fn saved_bsp_node(&self, index: u32) -> Option<BspNode> {
        let node = self.saved_tree.get(index as usize)?;
        let (start, end) = (node.partition.start.units(), node.partition.end.units());
        Some(BspNode { start, end, children: node.children, _more: () })
    }

    fn actor_index(&self, id: ActorId) -> Option<u32> {
        self.actor_lists.index_of(id, &self.scene)
    }

    fn actor(&self, index: u32) -> Option<Actor<'_>> {
        let sprite = self.sprite_of_actor(index)?;
        let owner = self.scene.owners[index as usize];
        let rule = &self.sim.rules()[owner.kind];
        let picture_height =
            || self.sprite_rotation(sprite.id, 0).map_or(0.0, |front| front.at(0).anchor_in_units()[1]);
        Some(Actor {
            id: sprite.actor,
            kind: &rule.name,
            position: sprite.position,
            angle: sprite.angle,
            radius: rule.radius,
            height: rule.height.unwrap_or_else(picture_height),
            health: owner.health,
            full_health: rule.health,
            // A thing whose rules have no states plays an idle loop.
            state: rule.states.locate(owner.step).map_or("idle", |(state, _)| state),
            sector: owner.sector,
            sprite,
            is_monster: rule.is_monster(),
            is_pickup: rule.pickup.is_some(),
            is_awake: owner.is_awake,
            is_solid: owner.is_solid,
            _more: (),
        })
    }

    fn sprite(&self, index: u32) -> Option<Sprite> {
        self.sprite_of_actor(self.actor_lists.owner_of_sprite(index)?)
    }

    fn player(&self, index: u32) -> Option<Player<'_>> {
        (index == 0).then(|| self.public_player())
    }

    fn light(&self, index: u32) -> Option<Light> {
        self.effects.light(index as usize)
    }

    fn light_at(&self, position: [f64; 3]) -> [f32; 3] {
        self.effects.light_at(&self.sim, self.drawn_sectors(), position)
    }

    fn decal(&self, index: u32) -> Option<Decal> {
        self.effects.decal(index as usize, self.drawn_sectors())
    }

    fn gameplay_state(&self, plugin: &str) -> Option<&[u8]> {
        self.sim.gameplay_state(plugin)
    }

    fn hud_layout(&self) -> &HudLayout {
        &self.hud_layout
    }

    fn palette(&self) -> &Palette {
        &self.art.palette
    }

    fn light_tables(&self) -> &LightTables {
        &self.art.light
    }

    fn texture(&self, id: TextureId) -> Option<&Arc<Animation>> {
        self.art.textures.get(id.0 as usize)
    }

    fn texture_name(&self, id: TextureId) -> Option<&str> {
        self.texture_names.get(id.0 as usize).map(String::as_str)
    }

    fn sprite_name(&self, id: SpriteId) -> Option<SpriteName<'_>> {
        let frame = self.sim.rules().frames.get(id.0 as usize)?;
        Some(SpriteName { name: &frame.sprite, letter: frame.letter })
    }

    fn sky(&self) -> Option<&Arc<Animation>> {
        Some(&self.art.sky)
    }

    fn sprite_rotation(&self, id: SpriteId, rotation: u32) -> Option<&Arc<Animation>> {
        let rotations = self.art.frames.get(id.0 as usize)?.as_ref()?;
        Some(&self.art.sprites[*rotations.0.get(rotation as usize)?])
    }
}
