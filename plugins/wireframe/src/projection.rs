//! Projects walls and sprites onto the frame. "Nearness" is 1 over the depth, which changes evenly across a wall.

use std::ops::Range;

use pilaster_api::plugin::{Camera, Line, SceneSprite, World};

/// Nothing nearer than this is drawn, in map units.
const NEAR_DEPTH: f32 = 1.0;

/// The side of a line that faces the camera.
pub struct Face {
    /// The columns of the frame that the face covers.
    pub columns: Range<usize>,
    /// Where the face's left and right ends are, in pixels. They may be outside the frame.
    pub ends: [f32; 2],
    nearness_at_zero: f32,
    nearness_per_column: f32,
    /// The floor and the ceiling in front of the face.
    room: [f32; 2],
    /// The floor and the ceiling behind the face. A solid wall has none.
    beyond: Option<[f32; 2]>,
    /// The heights between which one can see through the face. A wall or a shut door has none.
    pub opening: Option<[f32; 2]>,
    pub has_action: bool,
}

impl Face {
    pub fn nearness_at(&self, column: usize) -> f32 {
        self.nearness_at_zero + self.nearness_per_column * (column as f32 + 0.5)
    }

    /// The bottom and top of each piece of wall. A step that leads down has only its edge.
    pub fn walls(&self) -> impl Iterator<Item = [f32; 2]> {
        let [floor, ceiling] = self.room;
        let pieces = match self.beyond.filter(|_| self.opening.is_some()) {
            None => [Some(self.room), None],
            Some([far_floor, far_ceiling]) => [
                (far_floor != floor).then_some([floor, far_floor.max(floor)]),
                (far_ceiling != ceiling).then_some([far_ceiling.min(ceiling), ceiling]),
            ],
        };
        pieces.into_iter().flatten()
    }
}

pub struct Billboard<'a> {
    pub sprite: SceneSprite<'a>,
    pub columns: Range<usize>,
    pub nearness: f32,
    /// The picture's top left corner, in pixels.
    pub corner: [f32; 2],
    pub pixels_per_texel: [f32; 2],
    pub is_monster: bool,
}

pub struct Projector {
    camera: Camera,
    /// The unit vector of the camera's direction: east and north.
    forward: [f32; 2],
    width: f32,
    /// Pixels for each map unit at a depth of one unit: across, and down.
    focal: [f32; 2],
    horizon: f32,
}

impl Projector {
    /// Learns the game's own projection from one point, so that overlays line up with this renderer's picture.
    pub fn new(world: &World<'_>) -> Option<Self> {
        let camera = world.camera();
        let ahead = world.project(Camera::new(camera.position, camera.angle).point([1024.0, 0.0, 0.0]))?;
        Some(Self {
            camera,
            forward: [camera.angle.cos(), camera.angle.sin()],
            width: world.frame_size()[0] as f32,
            focal: ahead.scale.map(|scale| scale * ahead.depth),
            horizon: ahead.y,
        })
    }

    /// The row at which a height is seen.
    pub fn row(&self, height: f32, nearness: f32) -> f32 {
        (self.horizon - (height - self.camera.position[2]) * self.focal[1] * nearness).floor()
    }

    /// How far a point is to the right of the camera, and how far in front of it.
    fn to_view(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        let [east, north] = [x - self.camera.position[0], y - self.camera.position[1]];
        let [cosine, sine] = self.forward;
        [east * sine - north * cosine, east * cosine + north * sine]
    }

    fn columns(&self, left: f32, right: f32) -> Option<Range<usize>> {
        let columns = left.round() as usize..right.min(self.width).round() as usize;
        (!columns.is_empty()).then_some(columns)
    }

    pub fn face(&self, world: &World<'_>, line: &Line) -> Option<Face> {
        let [start, end] = [line.start, line.end].map(|point| self.to_view(point));
        let sees_front = start[0] * end[1] < start[1] * end[0];
        let [left_end, right_end] = if sees_front { [start, end] } else { [end, start] };
        let [left_end, right_end] = [cut_at_near_depth(left_end, right_end)?, cut_at_near_depth(right_end, left_end)?];
        let [left, right] =
            [left_end, right_end].map(|[aside, depth]| self.width / 2.0 + self.focal[0] * aside / depth);
        let columns = self.columns(left, right)?;

        let [front, back] = world.sides(line);
        let (near, far) = if sees_front { (front?, back) } else { (back?, front) };
        let room = [near.floor, near.ceiling];
        // There is no wall between two skies, whatever their heights.
        let beyond = far.map(|far| [far.floor, if near.sky && far.sky { near.ceiling } else { far.ceiling }]);
        if beyond == Some(room) {
            return None;
        }
        let opening = beyond.map(|[floor, ceiling]| [floor.max(near.floor), ceiling.min(near.ceiling)]);
        let nearness_per_column = (1.0 / right_end[1] - 1.0 / left_end[1]) / (right - left);
        Some(Face {
            columns,
            ends: [left, right],
            nearness_at_zero: 1.0 / left_end[1] - nearness_per_column * left,
            nearness_per_column,
            room,
            beyond,
            opening: opening.filter(|[floor, ceiling]| floor < ceiling),
            has_action: !line.is_secret && world.line_action(line).is_some(),
        })
    }

    pub fn billboard<'a>(&self, world: &World<'_>, sprite: SceneSprite<'a>) -> Option<Billboard<'a>> {
        let seen = world.project(sprite.position)?;
        let pixels_per_texel = [0, 1].map(|axis| seen.scale[axis] * sprite.scale[axis]);
        let corner = [seen.x - sprite.anchor[0] * pixels_per_texel[0], seen.y - sprite.anchor[1] * pixels_per_texel[1]];
        let columns = self.columns(corner[0], corner[0] + sprite.pixels.width() as f32 * pixels_per_texel[0])?;
        let actor = sprite.actor().and_then(|id| world.actor(id));
        let is_monster = actor.is_some_and(|actor| actor.is_monster && actor.health > 0);
        Some(Billboard { sprite, columns, nearness: 1.0 / seen.depth, corner, pixels_per_texel, is_monster })
    }
}

/// Moves one end of a line towards the other until it is in front of the camera. Gives `None` if neither end is.
fn cut_at_near_depth(end: [f32; 2], other: [f32; 2]) -> Option<[f32; 2]> {
    if end[1] >= NEAR_DEPTH {
        return Some(end);
    }
    let share = (NEAR_DEPTH - end[1]) / (other[1] - end[1]);
    (other[1] > NEAR_DEPTH).then(|| [end[0] + (other[0] - end[0]) * share, NEAR_DEPTH])
}
