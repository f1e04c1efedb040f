//! Adds a wall to the draw list. Where a run of columns hits a face, the clip window of each column is divided like
//! this:
//!
//! ```text
//!   window's top     ------------
//!                      ceiling        of the near sector
//!                    ------------
//!                       upper
//!                    ------------
//!                      opening        becomes the window; a solid wall has its middle here
//!                    ------------
//!                       lower
//!                    ------------
//!                       floor
//!   window's bottom  ------------
//! ```
//!
//! Every value is computed from the whole face, never from the current BSP segment or run of columns. This keeps
//! textures from wobbling.

use raster::TEXEL;
use world::{Edge, FaceId, Line, MiddleFill, Pegging, Sector, Side, Surface, TextureId};

use crate::blocks::blocks_of;
use crate::clip::{FaceEdges, ScreenEdge, VisibleParts, WindowPart};
use crate::context::DrawContext;
use crate::decoration::WallPart;
use crate::draw_list::DrawList;
use crate::lighting::Shade;
use crate::looks::DrawnSector;
use crate::masked::MiddleTexture;
use crate::plane_projection::PlaneKey;
use crate::rounding::round_to_i64;
use crate::view::Columns;
use crate::wall_projection::{PlacedTexture, WallProjection};

/// A run of neighbouring columns that all hit the same face.
struct WallRun<'a> {
    context: &'a DrawContext<'a>,
    face: FaceId,
    line: &'a Line,
    side: &'a Side,
    near: &'a Sector,
    near_look: Option<&'a DrawnSector>,
    edge: Edge,
    projection: WallProjection,
    columns: Columns,
}

impl WallRun<'_> {
    /// Places a texture on the face. `top` receives the pegging and the texture's height, and returns the height of the
    /// texture's top row.
    fn place_texture(
        &self,
        texture: TextureId,
        extra_offset: [f32; 2],
        top: impl FnOnce(Pegging, f64) -> f64,
    ) -> PlacedTexture {
        let texture_index = self.context.materials.current_frame(texture, self.context.scene.milliseconds);
        let repeats = self.side.scale.map(f64::from);
        let height = self.context.materials.height_in_units(texture_index) / repeats[1];
        let own_scale = self.context.materials.scale(texture_index);
        let top = self.line.pegging.map_or(0.0, |pegging| top(pegging, height));
        let seconds = self.context.scene.milliseconds as f64 / 1000.0;
        let offset =
            |axis: usize| self.side.offset[axis] + f64::from(extra_offset[axis]) + self.line.scroll[axis] * seconds;
        let [across, up] = [0, 1].map(|axis| offset(axis) / repeats[axis]);
        PlacedTexture {
            projection: self.projection,
            texture_index,
            scale: [0, 1].map(|axis| own_scale[axis] * repeats[axis]),
            top: top + up - self.context.view.eye_height,
            u_offset: across,
            shade: Shade::of_wall(self.near.light, self.edge),
        }
    }

    fn place_middle_texture(&self, texture: TextureId, floor: f64, ceiling: f64) -> PlacedTexture {
        self.place_texture(texture, self.side.part_offsets[1], |pegging, height| {
            if pegging.lower_unpegged { floor + height } else { ceiling }
        })
    }

    /// Returns the face's edge at a height, or `otherwise` if the face has no such edge.
    fn edge_or(&self, height: Option<f64>, otherwise: ScreenEdge) -> ScreenEdge {
        height.map_or(otherwise, |height| self.projection.edge_at(&self.context.view, height))
    }
}

/// Returns the light of a sector's floor or ceiling, and how far its texture has moved, in the fixed point of spans.
#[inline]
fn light_and_scroll(
    context: &DrawContext<'_>,
    sector: &Sector,
    drawn: Option<&DrawnSector>,
    part: WindowPart,
) -> (u8, [i64; 2]) {
    let is_floor = part == WindowPart::Floor;
    let Some(DrawnSector { look, .. }) = drawn else {
        let flow = if is_floor { sector.floor_scroll } else { [0.0; 2] };
        let moved = |speed: f64| round_to_i64(speed * context.scene.milliseconds as f64 * (TEXEL / 1000.0));
        return (sector.light, flow.map(moved));
    };
    let plane = if is_floor { &look.floor } else { &look.ceiling };
    (plane.light, plane.offset.map(|texels| round_to_i64(texels * TEXEL)))
}

fn real_heights((sector, look): (&Sector, Option<&DrawnSector>)) -> [f64; 2] {
    look.map_or([sector.floor, sector.ceiling], |look| look.real_heights)
}

impl DrawList {
    /// Adds a face in a run of columns. All the columns must be open, and all nearer faces in those columns must
    /// already have been added.
    pub fn add_wall(&mut self, context: &DrawContext<'_>, face: FaceId, columns: Columns) {
        let map = context.scene.map;
        let sector = |side: &Side| &context.scene.sectors[side.sector.0 as usize];
        let Some((side, behind)) = map.sides(face) else { return };
        if side.middle.is_none() && behind.is_some_and(|behind| behind.sector == side.sector) {
            return;
        }
        let line = &map[face.line()];
        let edge = map.edge(face);
        let near = sector(side);
        let looks = &context.extras.looks;
        let near_look = looks.sectors.get(side.sector.0);
        let run = WallRun {
            context,
            face,
            line,
            side,
            near,
            near_look,
            edge,
            projection: WallProjection::new(edge, &context.view),
            columns,
        };
        let is_opaque = |texture: TextureId| {
            let texture_index = context.materials.current_frame(texture, context.scene.milliseconds);
            line.middle == MiddleFill::Tiled
                && !context.materials.texture(texture_index).has_holes()
                && looks.translucent_lines.get(face.line().0).is_none()
        };
        let hides_all = near_look.is_some() && near.ceiling < near.floor;
        match behind.filter(|_| !hides_all) {
            Some(behind) if !(behind.sector == side.sector && side.middle.is_some_and(is_opaque)) => {
                self.add_opening(&run, sector(behind), looks.sectors.get(behind.sector.0));
            }
            _ => self.add_solid_wall(&run),
        }
    }

    fn add_solid_wall(&mut self, run: &WallRun<'_>) {
        let WallRun { context, near, projection, .. } = run;
        let edges = FaceEdges {
            ceiling: projection.edge_at(&context.view, near.ceiling),
            upper: ScreenEdge::BELOW_FRAME,
            lower: ScreenEdge::BELOW_FRAME,
            floor: projection.edge_at(&context.view, near.floor),
        };
        if self.divide_and_add_planes(run, &edges).has(WindowPart::Upper) {
            let placed = match run.side.middle {
                Some(texture) => run.place_middle_texture(texture, near.floor, near.ceiling),
                None => PlacedTexture {
                    projection: *projection,
                    texture_index: context.materials.void,
                    scale: [1.0; 2],
                    top: 0.0,
                    u_offset: 0.0,
                    shade: Shade::new(0),
                },
            };
            self.add_wall_columns(run, WindowPart::Upper, &placed);
        }
        self.masked.add_solid_wall(run.edge, run.projection, run.columns.clone());
    }

    fn add_opening(&mut self, run: &WallRun<'_>, far: &Sector, far_look: Option<&DrawnSector>) {
        let WallRun { context, line, side, near, near_look, columns, .. } = run;
        let eye = context.view.eye_height;
        let under_sky = near.ceiling_surface == Surface::Sky;
        // Between two skies there is no upper wall: the sky comes down to the far ceiling.
        let ceiling = if under_sky && far.ceiling_surface == Surface::Sky { far.ceiling } else { near.ceiling };
        let is_closed = far.ceiling <= near.floor || far.floor >= ceiling;
        // A false plane must end here to hide the part of a middle texture that is beyond it.
        let is_false = |look: &DrawnSector| look.real_heights != [near.floor, near.ceiling];
        let cuts_middle = side.middle.is_some() && near_look.is_some_and(is_false);
        let ends_both_planes = is_closed || far.light != near.light || cuts_middle;
        let look_changes = |part: WindowPart| {
            (near_look.is_some() || far_look.is_some())
                && light_and_scroll(context, near, *near_look, part) != light_and_scroll(context, far, far_look, part)
        };

        // If a floor or ceiling continues unchanged behind this face, a farther face adds it, in one piece.
        let upper = side.upper.filter(|_| far.ceiling < ceiling);
        let ends_ceiling = ends_both_planes
            || far.ceiling != ceiling
            || far.ceiling_surface != near.ceiling_surface
            || look_changes(WindowPart::Ceiling);
        let adds_ceiling = upper.is_some() || (ends_ceiling && (ceiling > eye || under_sky));
        let lower = side.lower.filter(|_| far.floor > near.floor);
        let ends_floor = ends_both_planes
            || far.floor != near.floor
            || far.floor_surface != near.floor_surface
            || look_changes(WindowPart::Floor);
        let adds_floor = lower.is_some() || (ends_floor && near.floor < eye);
        if !adds_ceiling && !adds_floor && side.middle.is_none() {
            return;
        }

        let edges = FaceEdges {
            ceiling: run.edge_or(adds_ceiling.then_some(ceiling), ScreenEdge::ABOVE_FRAME),
            upper: run.edge_or(upper.map(|_| far.ceiling), ScreenEdge::ABOVE_FRAME),
            lower: run.edge_or(lower.map(|_| far.floor), ScreenEdge::BELOW_FRAME),
            floor: run.edge_or(adds_floor.then_some(near.floor), ScreenEdge::BELOW_FRAME),
        };
        let visible = self.divide_and_add_planes(run, &edges);
        if let Some(texture) = upper.filter(|_| visible.has(WindowPart::Upper)) {
            let placed = run.place_texture(texture, side.part_offsets[0], |pegging, height| {
                if pegging.upper_unpegged { ceiling } else { far.ceiling + height }
            });
            self.add_wall_columns(run, WindowPart::Upper, &placed);
        }
        if let Some(texture) = lower.filter(|_| visible.has(WindowPart::Lower)) {
            let placed = run.place_texture(texture, side.part_offsets[2], |pegging, _| {
                if pegging.lower_unpegged { ceiling } else { far.floor }
            });
            self.add_wall_columns(run, WindowPart::Lower, &placed);
        }
        let middle = side.middle.map(|texture| {
            let [near, far] = [(*near, *near_look), (far, far_look)].map(real_heights);
            let floor = near[0].max(far[0]);
            let ceiling = near[1].min(far[1]);
            let placed = run.place_middle_texture(texture, floor, ceiling);
            let height = context.materials.height_in_units(placed.texture_index) / f64::from(side.scale[1]);
            let tiled = line.middle == MiddleFill::Tiled;
            let heights = if tiled { [ceiling - eye, floor - eye] } else { [placed.top, placed.top - height] };
            MiddleTexture { part: WallPart { face: run.face, placed, columns: columns.clone() }, heights }
        });
        context.kernels.run(
            #[inline(always)]
            || self.masked.add_opening(run.edge, run.projection, columns.clone(), &self.clip, middle),
        );
    }

    /// Divides the clip windows at the face's edges, and adds the near sector's ceiling and floor.
    fn divide_and_add_planes(&mut self, run: &WallRun<'_>, edges: &FaceEdges) -> VisibleParts {
        let visible = run.context.kernels.run(
            #[inline(always)]
            || self.clip.divide(&run.columns, edges),
        );
        for part in [WindowPart::Ceiling, WindowPart::Floor] {
            if visible.has(part) {
                self.add_plane(run, part);
            }
        }
        visible
    }

    /// Adds the near sector's ceiling or floor, which may be the sky.
    fn add_plane(&mut self, WallRun { context, near, near_look, columns, .. }: &WallRun<'_>, part: WindowPart) {
        let is_floor = part == WindowPart::Floor;
        let surface = if is_floor { near.floor_surface } else { near.ceiling_surface };
        let Surface::Texture(texture) = surface else {
            let sky = near_look.and_then(|sector| sector.look.sky.as_ref());
            return context.kernels.run(
                #[inline(always)]
                || {
                    for block in blocks_of(columns) {
                        self.solid.push(part, self.sky.block(context, sky, block, self.clip.rows(block, part)), None);
                    }
                },
            );
        };
        let texture_index = context.materials.current_frame(texture, context.scene.milliseconds);
        let height = if is_floor { near.floor } else { near.ceiling };
        let (light, scroll) = light_and_scroll(context, near, *near_look, part);
        let plane = PlaneKey::new(height, texture_index, Shade::new(light), scroll);
        context.kernels.run(
            #[inline(always)]
            || self.planes.add(plane, columns, &self.clip, part),
        );
    }

    /// Adds the wall columns that fill one part of the divided clip windows.
    fn add_wall_columns(&mut self, run: &WallRun<'_>, part: WindowPart, placed: &PlacedTexture) {
        let DrawContext { view, materials, extras, kernels, .. } = run.context;
        let repeats = run.side.scale.map(f64::from);
        let mip_chooser = materials.mip_chooser(placed.texture_index).for_wall(repeats, placed.scale);
        let mut remaining = run.columns.clone();
        while !remaining.is_empty() {
            let (level, end) = if extras.uses_mipmaps {
                run.projection.first_mip_run(view, mip_chooser, &remaining)
            } else {
                (0, remaining.end)
            };
            let columns = remaining.start..end;
            remaining.start = end;
            let placed = if level == 0 { *placed } else { placed.at_mip_level(materials, level, repeats) };
            let texture = materials.texture(placed.texture_index);
            let wall = self.solid.add_wall(WallPart { face: run.face, placed, columns: columns.clone() });
            kernels.run(
                #[inline(always)]
                || {
                    for index in blocks_of(&columns) {
                        let rows = self.clip.rows(index, part).among(index, &columns);
                        if rows.used_lanes != 0 {
                            self.solid.push(part, placed.block(view, texture, index, rows), Some(wall));
                        }
                    }
                },
            );
        }
    }
}
