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

use crate::context::DrawContext;
use crate::draw_list::DrawList;
use crate::lighting::Shade;
use crate::masked::MiddleTexture;
use crate::planes::PlaneKey;
use crate::rounding::{round_to_i64, row_to_u16};
use crate::view::Columns;
use crate::wall_projection::{PlacedTexture, WallProjection};

/// A run of neighbouring columns that all hit the same face.
struct WallRun<'a> {
    context: &'a DrawContext<'a>,
    line: &'a Line,
    side: &'a Side,
    near: &'a Sector,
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
        let height = self.context.materials.texture(texture_index).height().into();
        let top = self.line.pegging.map_or(0.0, |pegging| top(pegging, height));
        let seconds = self.context.scene.milliseconds as f64 / 1000.0;
        let [across, up] = [0, 1]
            .map(|axis| self.side.offset[axis] + f64::from(extra_offset[axis]) + self.line.scroll[axis] * seconds);
        PlacedTexture {
            projection: self.projection,
            texture_index,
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
}

/// The end of a clip window that rows are removed from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WindowEnd {
    Top,
    Bottom,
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
        let run =
            WallRun { context, line, side, near, edge, projection: WallProjection::new(edge, &context.view), columns };
        let is_opaque = |texture: TextureId| {
            let texture_index = context.materials.current_frame(texture, context.scene.milliseconds);
            line.middle == MiddleFill::Tiled && !context.materials.texture(texture_index).has_holes()
        };
        match behind {
            Some(behind) if !(behind.sector == side.sector && side.middle.is_some_and(is_opaque)) => {
                self.add_opening(&run, sector(behind));
            }
            _ => self.add_solid_wall(&run),
        }
    }

    fn add_solid_wall(&mut self, run: &WallRun<'_>) {
        let WallRun { near, columns, .. } = run;
        self.add_plane(run, WindowEnd::Top, near.ceiling);
        self.add_plane(run, WindowEnd::Bottom, near.floor);
        let placed = match run.side.middle {
            Some(texture) => run.place_middle_texture(texture, near.floor, near.ceiling),
            None => {
                let projection = run.projection;
                let texture_index = run.context.materials.void;
                PlacedTexture { projection, texture_index, top: 0.0, u_offset: 0.0, shade: Shade::new(0) }
            }
        };
        self.edge_rows[columns.clone()].copy_from_slice(&self.clip.bottom[columns.clone()]);
        self.add_wall_columns(run, WindowEnd::Top, &placed);
        self.clip.close(columns.clone());
        self.masked.add_solid_wall(run.edge, run.projection, columns.clone());
    }

    fn add_opening(&mut self, run: &WallRun<'_>, far: &Sector) {
        let WallRun { context, line, side, near, columns, .. } = run;
        let eye = context.view.eye_height;
        let under_sky = near.ceiling_surface == Surface::Sky;
        // Between two skies there is no upper wall: the sky comes down to the far ceiling.
        let ceiling = if under_sky && far.ceiling_surface == Surface::Sky { far.ceiling } else { near.ceiling };
        let is_closed = far.ceiling <= near.floor || far.floor >= ceiling;
        let ends_both_planes = is_closed || far.light != near.light;

        // If a floor or ceiling continues unchanged behind this face, a farther face adds it, in one piece.
        let upper = side.upper.filter(|_| far.ceiling < ceiling);
        let ends_ceiling = ends_both_planes || far.ceiling != ceiling || far.ceiling_surface != near.ceiling_surface;
        let adds_ceiling = upper.is_some() || (ends_ceiling && (ceiling > eye || under_sky));
        let lower = side.lower.filter(|_| far.floor > near.floor);
        let ends_floor = ends_both_planes || far.floor != near.floor || far.floor_surface != near.floor_surface;
        let adds_floor = lower.is_some() || (ends_floor && near.floor < eye);

        if adds_ceiling {
            self.add_plane(run, WindowEnd::Top, ceiling);
        }
        if adds_floor {
            self.add_plane(run, WindowEnd::Bottom, near.floor);
        }
        if let Some(texture) = upper {
            let placed = run.place_texture(texture, side.part_offsets[0], |pegging, height| {
                if pegging.upper_unpegged { ceiling } else { far.ceiling + height }
            });
            self.add_upper_or_lower(run, WindowEnd::Top, far.ceiling, &placed);
        }
        if let Some(texture) = lower {
            let placed = run.place_texture(texture, side.part_offsets[2], |pegging, _| {
                if pegging.lower_unpegged { ceiling } else { far.floor }
            });
            self.add_upper_or_lower(run, WindowEnd::Bottom, far.floor, &placed);
        }
        let middle = side.middle.map(|texture| {
            let floor = near.floor.max(far.floor);
            let ceiling = near.ceiling.min(far.ceiling);
            let placed = run.place_middle_texture(texture, floor, ceiling);
            let height = f64::from(context.materials.texture(placed.texture_index).height());
            let tiled = line.middle == MiddleFill::Tiled;
            let heights = if tiled { [ceiling - eye, floor - eye] } else { [placed.top, placed.top - height] };
            MiddleTexture { placed, heights }
        });
        if adds_ceiling || adds_floor || middle.is_some() {
            self.masked.add_opening(run.edge, run.projection, columns.clone(), &self.clip, middle);
            self.clip.close_empty(columns.clone());
        }
    }

    /// Adds the near sector's ceiling or floor, and removes its rows from one end of the clip windows. `edge_height` is
    /// the height at which the plane ends on the face.
    fn add_plane(&mut self, run: &WallRun<'_>, end: WindowEnd, edge_height: f64) {
        if !self.project_edge(run, end, edge_height) {
            return;
        }
        let WallRun { context, near, columns, .. } = run;
        let edge = &self.edge_rows[columns.clone()];
        let (surface, height, tops, bottoms) = match end {
            WindowEnd::Top => (near.ceiling_surface, near.ceiling, &self.clip.top[columns.clone()], edge),
            WindowEnd::Bottom => (near.floor_surface, near.floor, edge, &self.clip.bottom[columns.clone()]),
        };
        match surface {
            Surface::Sky => self.sky.add(context, &mut self.solid, columns.start, tops, bottoms),
            Surface::Texture(texture) => {
                let texture_index = context.materials.current_frame(texture, context.scene.milliseconds);
                let flow = if end == WindowEnd::Bottom { near.floor_scroll } else { [0.0; 2] };
                let scroll =
                    flow.map(|speed| round_to_i64(speed * context.scene.milliseconds as f64 * (TEXEL / 1000.0)));
                let plane =
                    PlaneKey::new(height - context.view.eye_height, texture_index, Shade::new(near.light), scroll);
                self.planes.add(plane, columns.start, tops, bottoms);
            }
        }
        self.shrink_to_edge(end, columns.clone());
    }

    /// Adds an upper or lower wall that ends at `edge_height`, and removes its rows from one end of the clip windows.
    fn add_upper_or_lower(&mut self, run: &WallRun<'_>, end: WindowEnd, edge_height: f64, placed: &PlacedTexture) {
        if self.project_edge(run, end, edge_height) {
            self.add_wall_columns(run, end, placed);
            self.shrink_to_edge(end, run.columns.clone());
        }
    }

    /// Adds wall columns for the rows between one end of the clip windows and `edge_rows`.
    fn add_wall_columns(
        &mut self,
        WallRun { context, columns, .. }: &WallRun<'_>,
        end: WindowEnd,
        placed: &PlacedTexture,
    ) {
        let (tops, bottoms) = if end == WindowEnd::Top {
            (&self.clip.top, &self.edge_rows)
        } else {
            (&self.edge_rows, &self.clip.bottom)
        };
        let texture = context.materials.texture(placed.texture_index);
        for (x, (&top, &bottom)) in columns.clone().zip(tops[columns.clone()].iter().zip(&bottoms[columns.clone()])) {
            if top < bottom {
                self.solid.push(placed.column(&context.view, texture, x, row_to_u16(top), row_to_u16(bottom)));
            }
        }
    }

    /// Projects `height` to a row in each column, clamps the row to the clip window, and stores it in `edge_rows`.
    /// Returns whether any column has rows between that edge and the window's `end`.
    fn project_edge(&mut self, run: &WallRun<'_>, end: WindowEnd, height: f64) -> bool {
        // Adding 1.5 * 2^23 and then subtracting it rounds to a whole number, in a way that the compiler can vectorise.
        const ROUND: f32 = 12_582_912.0;
        let WallRun { context: DrawContext { view, .. }, projection, columns, .. } = run;
        let rise = (height - view.eye_height) * view.focal[1];
        // Adding 0.5 makes the rounding give the first row whose top is at or below the edge.
        let at_zero = (view.horizon + 0.5 - rise * projection.inverse_depth[0]) as f32;
        let per_column = (-rise * projection.inverse_depth[1]) as f32;
        let tops = &self.clip.top[columns.clone()];
        let bottoms = &self.clip.bottom[columns.clone()];
        let mut below_top = false;
        let mut above_bottom = false;
        for (index, ((edge, &top), &bottom)) in
            self.edge_rows[columns.clone()].iter_mut().zip(tops).zip(bottoms).enumerate()
        {
            let x = columns.start as i32 + index as i32;
            let y = (at_zero + per_column * x as f32 + ROUND) - ROUND;
            let y = if y > top { y } else { top };
            *edge = if y < bottom { y } else { bottom };
            below_top |= *edge > top;
            above_bottom |= *edge < bottom;
        }
        if end == WindowEnd::Top { below_top } else { above_bottom }
    }

    fn shrink_to_edge(&mut self, end: WindowEnd, columns: Columns) {
        let rows = if end == WindowEnd::Top { &mut self.clip.top } else { &mut self.clip.bottom };
        rows[columns.clone()].copy_from_slice(&self.edge_rows[columns]);
    }
}
