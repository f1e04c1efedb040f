//! What a run of columns shows where it meets a face.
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
//! All is worked out from the whole face, never from the piece or run in hand, so nothing wobbles.

use raster::{Column, TEXEL, Texture};
use world::{Edge, FaceId, Line, Middle, Pegging, Sector, Side, Surface, TextureId};

use crate::lighting::Shade;
use crate::materials::Paint;
use crate::painter::{Canvas, Stage};
use crate::planes::Plane;
use crate::rounding::{row, whole};
use crate::view::{Columns, View};

/// A face in perspective. Both of its measures are linear in the column.
#[derive(Clone, Copy)]
pub struct Projection {
    /// One over the depth, at column zero and per column.
    inverse_depth: [f64; 2],
    /// The distance along the face, over the depth.
    along: [f64; 2],
}

impl Projection {
    fn new(edge: Edge, view: &View) -> Self {
        let (start, end) = (view.sweep(edge.start), view.sweep(edge.end));
        let scale = 1.0 / (edge.side(view.eye) as f64 * view.ray_depth());
        let between = [start.at_zero - end.at_zero, start.per_column - end.per_column];
        let length = edge.length();
        Self {
            inverse_depth: between.map(|value| value as f64 * scale),
            along: [start.at_zero, start.per_column].map(|value| value as f64 * scale * length),
        }
    }

    #[inline]
    pub fn inverse_depth(&self, x: usize) -> f64 {
        self.inverse_depth[0] + self.inverse_depth[1] * f64::from(x as i32)
    }
}

/// A texture placed on a face.
#[derive(Clone, Copy)]
pub struct Skin {
    pub projection: Projection,
    pub paint: Paint,
    /// The height of the texture's top row, above the eye.
    pub top: f64,
    pub u_offset: f64,
    pub shade: Shade,
}

impl Skin {
    #[inline(always)]
    pub fn column(&self, view: &View, texture: &Texture, x: usize, top: u16, bottom: u16) -> Column {
        let inverse_depth = self.projection.inverse_depth(x);
        let depth = TEXEL / inverse_depth;
        let along = self.projection.along[0] + self.projection.along[1] * f64::from(x as i32);
        let step = depth * (1.0 / view.focal[1]);
        let v = self.top * TEXEL + (f64::from(top) - view.horizon) * step;
        let (u, v) = texture.wrap(whole(along * depth + self.u_offset * TEXEL), whole(v));
        // Rounding the step down keeps the last pixel from wrapping round to the texture's top.
        let step = whole(step - 0.5) as u32;
        Column { x: x as u16, top, bottom, u, v, step, texture: self.paint, light: self.shade.upright(inverse_depth) }
    }
}

/// One run of columns against one face.
struct Meeting<'a> {
    stage: &'a Stage<'a>,
    line: &'a Line,
    side: &'a Side,
    near: &'a Sector,
    edge: Edge,
    projection: Projection,
    columns: Columns,
}

impl Meeting<'_> {
    /// `top` gives the height of the top row, from the pegging and the texture's height.
    fn skin(&self, texture: TextureId, nudge: [f32; 2], top: impl FnOnce(Pegging, f64) -> f64) -> Skin {
        let paint = self.stage.materials.paint(texture, self.stage.scene.milliseconds);
        let height = self.stage.materials.texture(paint).height().into();
        let top = self.line.pegging.map_or(0.0, |pegging| top(pegging, height));
        let seconds = self.stage.scene.milliseconds as f64 / 1000.0;
        let [across, up] =
            [0, 1].map(|axis| self.side.offset[axis] + f64::from(nudge[axis]) + self.line.scroll[axis] * seconds);
        Skin {
            projection: self.projection,
            paint,
            top: top + up - self.stage.view.eye_height,
            u_offset: across,
            shade: Shade::of_wall(self.near.light, self.edge),
        }
    }

    fn middle_skin(&self, texture: TextureId, floor: f64, ceiling: f64) -> Skin {
        self.skin(
            texture,
            self.side.nudges[1],
            |pegging, height| if pegging.lower_unpegged { floor + height } else { ceiling },
        )
    }
}

/// Which end of the window something is taken from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Top,
    Bottom,
}

impl Canvas {
    /// Takes note of a face, in columns that are all open and have met every nearer face.
    pub fn meet(&mut self, stage: &Stage<'_>, face: FaceId, columns: Columns) {
        let (map, sector) = (stage.scene.map, |side: &Side| &stage.scene.sectors[side.sector.0 as usize]);
        let Some((side, behind)) = map.sides(face) else { return };
        if side.middle.is_none() && behind.is_some_and(|behind| behind.sector == side.sector) {
            return;
        }
        let (line, edge, near) = (&map[face.line()], map.edge(face), sector(side));
        let meeting =
            Meeting { stage, line, side, near, edge, projection: Projection::new(edge, &stage.view), columns };
        let hides_all = |texture: TextureId| {
            let paint = stage.materials.paint(texture, stage.scene.milliseconds);
            line.middle == Middle::Tiled && !stage.materials.texture(paint).has_holes()
        };
        match behind {
            Some(behind) if !(behind.sector == side.sector && side.middle.is_some_and(hides_all)) => {
                self.meet_opening(&meeting, sector(behind));
            }
            _ => self.meet_solid(&meeting),
        }
    }

    fn meet_solid(&mut self, meeting: &Meeting<'_>) {
        let Meeting { near, columns, .. } = meeting;
        self.take_plane(meeting, End::Top, near.ceiling);
        self.take_plane(meeting, End::Bottom, near.floor);
        let skin = match meeting.side.middle {
            Some(texture) => meeting.middle_skin(texture, near.floor, near.ceiling),
            None => {
                let (projection, paint) = (meeting.projection, meeting.stage.materials.void);
                Skin { projection, paint, top: 0.0, u_offset: 0.0, shade: Shade::new(0) }
            }
        };
        self.edge[columns.clone()].copy_from_slice(&self.clip.bottom[columns.clone()]);
        self.add_wall(meeting, End::Top, &skin);
        self.clip.close(columns.clone());
        self.foreground.add_wall(meeting.edge, meeting.projection, columns.clone());
    }

    fn meet_opening(&mut self, meeting: &Meeting<'_>, far: &Sector) {
        let Meeting { stage, line, side, near, columns, .. } = meeting;
        let eye = stage.view.eye_height;
        let under_sky = near.ceiling_surface == Surface::Sky;
        // Between two skies there is no upper wall: the sky comes down to the far ceiling.
        let ceiling = if under_sky && far.ceiling_surface == Surface::Sky { far.ceiling } else { near.ceiling };
        let shut = far.ceiling <= near.floor || far.floor >= ceiling;
        let changes = shut || far.light != near.light;

        // A floor or ceiling that goes on unchanged is left to a farther face, in one piece.
        let upper = side.upper.filter(|_| far.ceiling < ceiling);
        let ends_ceiling = changes || far.ceiling != ceiling || far.ceiling_surface != near.ceiling_surface;
        let takes_ceiling = upper.is_some() || (ends_ceiling && (ceiling > eye || under_sky));
        let lower = side.lower.filter(|_| far.floor > near.floor);
        let ends_floor = changes || far.floor != near.floor || far.floor_surface != near.floor_surface;
        let takes_floor = lower.is_some() || (ends_floor && near.floor < eye);

        if takes_ceiling {
            self.take_plane(meeting, End::Top, ceiling);
        }
        if takes_floor {
            self.take_plane(meeting, End::Bottom, near.floor);
        }
        if let Some(texture) = upper {
            let skin = meeting.skin(texture, side.nudges[0], |pegging, height| {
                if pegging.upper_unpegged { ceiling } else { far.ceiling + height }
            });
            self.take_wall(meeting, End::Top, far.ceiling, &skin);
        }
        if let Some(texture) = lower {
            let skin = meeting.skin(
                texture,
                side.nudges[2],
                |pegging, _| if pegging.lower_unpegged { ceiling } else { far.floor },
            );
            self.take_wall(meeting, End::Bottom, far.floor, &skin);
        }
        let middle = side.middle.map(|texture| {
            let (floor, ceiling) = (near.floor.max(far.floor), near.ceiling.min(far.ceiling));
            let skin = meeting.middle_skin(texture, floor, ceiling);
            let height = f64::from(stage.materials.texture(skin.paint).height());
            let tiled = line.middle == Middle::Tiled;
            (skin, if tiled { [ceiling - eye, floor - eye] } else { [skin.top, skin.top - height] })
        });
        if takes_ceiling || takes_floor || middle.is_some() {
            self.foreground.add_opening(meeting.edge, meeting.projection, columns.clone(), &self.clip, middle);
            self.clip.close_empty(columns.clone());
        }
    }

    /// Takes the near ceiling or floor off that end of the windows, as far as it reaches at the face.
    fn take_plane(&mut self, meeting: &Meeting<'_>, end: End, reaching: f64) {
        if !self.find_edge(meeting, end, reaching) {
            return;
        }
        let Meeting { stage, near, columns, .. } = meeting;
        let edge = &self.edge[columns.clone()];
        let (surface, height, tops, bottoms) = match end {
            End::Top => (near.ceiling_surface, near.ceiling, &self.clip.top[columns.clone()], edge),
            End::Bottom => (near.floor_surface, near.floor, edge, &self.clip.bottom[columns.clone()]),
        };
        match surface {
            Surface::Sky => self.sky.add(stage, &mut self.solid, columns.start, tops, bottoms),
            Surface::Texture(texture) => {
                let paint = stage.materials.paint(texture, stage.scene.milliseconds);
                let flow = if end == End::Bottom { near.flow } else { [0.0; 2] };
                let drift = flow.map(|speed| whole(speed * stage.scene.milliseconds as f64 * (TEXEL / 1000.0)));
                let plane = Plane::new(height - stage.view.eye_height, paint, Shade::new(near.light), drift);
                self.planes.add(plane, columns.start, tops, bottoms);
            }
        }
        self.shrink_to_edge(end, columns.clone());
    }

    fn take_wall(&mut self, meeting: &Meeting<'_>, end: End, reaching: f64, skin: &Skin) {
        if self.find_edge(meeting, end, reaching) {
            self.add_wall(meeting, end, skin);
            self.shrink_to_edge(end, meeting.columns.clone());
        }
    }

    /// Adds the rows between that end of the windows and the edge.
    fn add_wall(&mut self, Meeting { stage, columns, .. }: &Meeting<'_>, end: End, skin: &Skin) {
        let (tops, bottoms) =
            if end == End::Top { (&self.clip.top, &self.edge) } else { (&self.edge, &self.clip.bottom) };
        let texture = stage.materials.texture(skin.paint);
        for (x, (&top, &bottom)) in columns.clone().zip(tops[columns.clone()].iter().zip(&bottoms[columns.clone()])) {
            if top < bottom {
                self.solid.push(skin.column(&stage.view, texture, x, row(top), row(bottom)));
            }
        }
    }

    /// Finds the row that a height falls on in each window, and whether any differs from that end.
    fn find_edge(&mut self, meeting: &Meeting<'_>, end: End, height: f64) -> bool {
        // Adding 1.5 * 2^23 and taking it off rounds to a whole number, in a way that vectorises.
        const ROUND: f32 = 12_582_912.0;
        let Meeting { stage: Stage { view, .. }, projection, columns, .. } = meeting;
        let rise = (height - view.eye_height) * view.focal[1];
        // With the half, rounding gives the first row whose top is at or below the edge.
        let at_zero = (view.horizon + 0.5 - rise * projection.inverse_depth[0]) as f32;
        let per_column = (-rise * projection.inverse_depth[1]) as f32;
        let (tops, bottoms) = (&self.clip.top[columns.clone()], &self.clip.bottom[columns.clone()]);
        let (mut below_top, mut above_bottom) = (false, false);
        for (index, ((edge, &top), &bottom)) in self.edge[columns.clone()].iter_mut().zip(tops).zip(bottoms).enumerate()
        {
            let x = columns.start as i32 + index as i32;
            let y = (at_zero + per_column * x as f32 + ROUND) - ROUND;
            let y = if y > top { y } else { top };
            *edge = if y < bottom { y } else { bottom };
            below_top |= *edge > top;
            above_bottom |= *edge < bottom;
        }
        if end == End::Top { below_top } else { above_bottom }
    }

    fn shrink_to_edge(&mut self, end: End, columns: Columns) {
        let rows = if end == End::Top { &mut self.clip.top } else { &mut self.clip.bottom };
        rows[columns.clone()].copy_from_slice(&self.edge[columns]);
    }
}
