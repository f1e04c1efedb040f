//! The renderer's own copy of a map, made from the public [`World`] and kept in step with it.
//!
//! The drawing code needs exact integer geometry and compact records, which the public types do not have.

use std::sync::Arc;

use pilaster_api::{World, world as public};
use world::{
    Angle, Animation, Art, Camera, Edge, Line, LineId, Map, MiddleFill, Pegging, Picture, Point, Pose, SavedBspNode,
    Scene, Sector, Side, Sprite, Surface, ThingFrame, rules::FrameId,
};

use crate::extras::Extras;
use crate::looks::{DrawnSector, Looks};

#[derive(Default)]
pub struct MapCopy {
    pub map: Map,
    /// The lines whose textures may change, as a switch's do.
    action_lines: Vec<LineId>,
    /// The world's revision when the sectors and the action lines were last copied.
    revision: Option<u64>,
    sprites: Vec<Sprite>,
}

impl MapCopy {
    /// `looks` gets the map's translucent lines.
    pub fn new(world: World<'_>, looks: &mut Looks) -> Self {
        *looks = Looks::default();
        let mut map = Map { name: world.map_name().to_owned(), ..Map::default() };
        let mut action_lines = Vec::new();
        map.lines.reserve(world.line_count() as usize);
        for (index, line) in (0..).zip(world.lines()) {
            map.lines.push(copy_line(&line));
            if let Some(table) = line.translucency {
                looks.translucent_lines.get_or_insert(index, table);
            }
            if line.has_action {
                action_lines.push(LineId(index));
            }
        }
        map.sectors.extend(world.sectors().map(copy_sector));
        // Projectiles and effects come and go, and there must be room for them without allocating in a frame.
        let sprites = Vec::with_capacity(2 * world.sprites().count() + 1024);
        Self { map, action_lines, revision: None, sprites }
    }

    /// Copies whatever may have changed since the last frame. `extras` gets the sectors' glows and looks.
    pub fn update(&mut self, world: World<'_>, extras: &mut Extras) {
        if self.revision != Some(world.map_revision()) {
            self.revision = Some(world.map_revision());
            self.map.sectors.clear();
            extras.floor_glows.clear();
            for sector in world.sectors() {
                extras.floor_glows.push(sector.floor_glow);
                self.map.sectors.push(copy_sector(sector));
            }
            recopy_lines(&mut self.map, world, self.action_lines.iter().copied());
        }
        recopy_lines(&mut self.map, world, world.scrolling_lines());
        self.apply_looks(world, extras);
        self.sprites.clear();
        let looks = &mut extras.looks;
        looks.sprite_heights.clear();
        if looks.sectors.entries().is_empty() {
            return self.sprites.extend(world.sprites().map(copy_sprite));
        }
        looks.sprite_heights.make_room(self.sprites.capacity());
        for sprite in world.sprites() {
            looks.add_sprite(self.sprites.len(), sprite.sector);
            self.sprites.push(copy_sprite(sprite));
        }
    }

    fn apply_looks(&mut self, world: World<'_>, extras: &mut Extras) {
        extras.looks.sectors.clear();
        for (id, look) in world.sector_looks() {
            let Some(real) = world.sector(id) else { continue };
            extras.looks.sectors.get_or_insert(id.0, DrawnSector { look, real_heights: [real.floor, real.ceiling] });
            extras.floor_glows[id.0 as usize] = look.floor_glow;
            let planes = [look.floor, look.ceiling];
            let surfaces = planes.map(|plane| surface(plane.texture));
            self.map.sectors[id.0 as usize] =
                Sector::plain(planes.map(|plane| plane.height), surfaces, look.wall_light);
        }
    }

    pub fn scene(&self, world: World<'_>) -> Scene<'_> {
        let public::Camera { position: [x, y, height], angle, pitch, .. } = world.camera();
        Scene {
            map: &self.map,
            sectors: &self.map.sectors,
            camera: Camera { at: point([x, y]), height, angle: Angle::from_radians(angle), pitch },
            sprites: &self.sprites,
            milliseconds: (world.seconds() * 1000.0) as u64,
        }
    }
}

fn recopy_lines(map: &mut Map, world: World<'_>, ids: impl Iterator<Item = LineId>) {
    for id in ids {
        if let Some(line) = world.line(id) {
            map.lines[id.0 as usize] = copy_line(&line);
        }
    }
}

/// The partitions of the BSP tree that came with the map. The list is empty if there is no such tree.
pub fn saved_tree(world: World<'_>) -> Vec<SavedBspNode> {
    let copy_node =
        |node: public::BspNode| SavedBspNode { partition: edge(node.start, node.end), children: node.children };
    world.saved_bsp_nodes().map(copy_node).collect()
}

/// Gathers the world's pictures. They are shared, and not copied.
pub fn art(world: World<'_>) -> Art {
    let mut sprites = Vec::new();
    let mut frames = Vec::new();
    for id in (0..world.sprite_count()).map(public::SpriteId) {
        let first = sprites.len();
        sprites.extend(world.sprite_rotations(id).map(Arc::clone));
        frames.push((sprites.len() > first).then(|| ThingFrame((first..sprites.len()).collect())));
    }
    Art {
        palette: world.palette().clone(),
        light: Box::new(*world.light_tables()),
        palettes: Vec::new(),
        colormaps: Vec::new(),
        textures: world.textures().map(Arc::clone).collect(),
        sky: world.sky().cloned().unwrap_or_else(|| Arc::new(Animation::still(Picture::from_fn(1, 1, |_, _| 0)))),
        skies: (0..).map_while(|id| world.sky_picture(public::SkyId(id)).cloned()).collect(),
        other_lights: (0..).map_while(|id| world.colormap(public::ColormapId(id)).cloned()).collect(),
        blend_tables: (0..).map_while(|id| world.blend_table(public::BlendTableId(id)).cloned()).collect(),
        sprites,
        frames,
        logo: None,
    }
}

/// The world's coordinates are whole numbers of lattice steps, so this is exact and needs no rounding.
fn point(units: [f64; 2]) -> Point {
    let [x, y] = units.map(|along| (along * f64::from(Point::STEPS_PER_UNIT)) as i32);
    Point { x, y }
}

fn edge(start: [f64; 2], end: [f64; 2]) -> Edge {
    Edge { start: point(start), end: point(end) }
}

fn copy_side(side: public::Side) -> Side {
    Side {
        upper: side.upper,
        middle: side.middle,
        lower: side.lower,
        offset: side.offset,
        part_offsets: side.part_offsets,
        scale: side.scale,
        ..Side::untextured(side.sector)
    }
}

fn copy_line(line: &public::Line) -> Line {
    let copy_pegging = |pegging: public::Pegging| Pegging {
        upper_unpegged: pegging.upper_unpegged,
        lower_unpegged: pegging.lower_unpegged,
    };
    Line {
        pegging: line.pegging.map(copy_pegging),
        middle: if line.is_middle_tiled { MiddleFill::Tiled } else { MiddleFill::Once },
        scroll: line.scroll,
        blocking: line.blocks_movement,
        opaque: line.blocks_sight,
        ..Line::plain(edge(line.start, line.end), copy_side(line.front), line.back.map(copy_side))
    }
}

fn surface(texture: Option<public::TextureId>) -> Surface {
    texture.map_or(Surface::Sky, Surface::Texture)
}

fn copy_sector(sector: public::Sector) -> Sector {
    let surfaces = [sector.floor_texture, sector.ceiling_texture].map(surface);
    Sector {
        floor_scroll: sector.floor_scroll,
        ..Sector::plain([sector.floor, sector.ceiling], surfaces, sector.light)
    }
}

fn copy_sprite(sprite: public::Sprite) -> Sprite {
    let [x, y, height] = sprite.position;
    Sprite {
        pose: Pose { at: point([x, y]), angle: Angle::from_radians(sprite.angle) },
        height,
        light: sprite.light,
        frame: FrameId(sprite.id.0),
        is_shadow: sprite.is_shadow,
        is_translucent: sprite.is_translucent,
    }
}
