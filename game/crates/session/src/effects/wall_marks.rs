//! Lays a mark on a wall, and on the walls beside it that the mark reaches.

use pilaster_api::world::{Decal, DecalSurface};
use world::{Edge, FaceId, Point, Surface};

use super::map_query::MapQuery;
use super::mark::{Mark, MarkAnchor};
use super::motion::ground_point;

/// A mark continues over at most this many faces to each side.
const MAX_FACES_EACH_WAY: usize = 6;
/// A mark does not wrap round an outside corner that turns by more than this, in radians.
const MAX_OUTWARD_TURN: f64 = 1.75;

/// One end of a face, as it is seen from the front.
#[derive(Clone, Copy, PartialEq)]
enum FaceEnd {
    Left,
    Right,
}

/// The mark on one face, whose centre is `along` units to the right of the face's left end.
///
/// Gives `None` where the face shows the sky, has no texture or scrolls. The anchor is whatever the renderer ties the
/// texture to at that height.
fn mark_at(query: MapQuery<'_>, face: FaceId, along: f64, mut decal: Decal) -> Option<Mark> {
    let map = query.map;
    let line = &map[face.line()];
    let (side, behind) = map.sides(face)?;
    let far_id = behind.map_or(side.sector, |behind| behind.sector);
    let near = &map[side.sector];
    let far = &map[far_id];
    let height = decal.position[2];
    let is_between_skies = near.ceiling_surface == Surface::Sky && far.ceiling_surface == Surface::Sky;
    let ceiling = MarkAnchor::ceiling(if is_between_skies { far_id } else { side.sector });

    let anchor = if behind.is_some() && height <= far.floor && far.floor > near.floor {
        side.lower?;
        line.pegging.map(|pegging| if pegging.lower_unpegged { ceiling } else { MarkAnchor::floor(far_id) })
    } else if behind.is_some() && height >= far.ceiling {
        side.upper.filter(|_| !is_between_skies)?;
        line.pegging.map(|pegging| if pegging.upper_unpegged { ceiling } else { MarkAnchor::ceiling(far_id) })
    } else {
        side.middle?;
        let higher_floor = MarkAnchor::floor(if far.floor > near.floor { far_id } else { side.sector });
        let lower_ceiling = MarkAnchor::ceiling(if far.ceiling < near.ceiling { far_id } else { side.sector });
        line.pegging.map(|pegging| if pegging.lower_unpegged { higher_floor } else { lower_ceiling })
    };
    if line.scroll != [0.0; 2] {
        return None;
    }
    let edge = map.edge(face);
    let [x, y] = edge.at(along / edge.length());
    decal.position = [x, y, height];
    decal.surface = DecalSurface::Wall { line: face.line(), is_back: face.is_back() };
    Some(Mark::new(decal, anchor, map))
}

/// How far a position is to the right of an edge's start, along the edge.
fn distance_along(edge: Edge, position: [f64; 3]) -> f64 {
    let product = (ground_point(position) - edge.start).dot(edge.direction());
    product as f64 / f64::from(Point::STEPS_PER_UNIT).powi(2) / edge.length()
}

/// The mark on the face that was hit. The decal's surface is set here.
pub fn on_face(query: MapQuery<'_>, face: FaceId, decal: Decal) -> Option<Mark> {
    mark_at(query, face, distance_along(query.map.edge(face), decal.position), decal)
}

/// Gives `add` a mark for each connected face that the decal on `first` spreads to.
pub fn on_neighbours(query: MapQuery<'_>, first: FaceId, decal: Decal, mut add: impl FnMut(Mark)) {
    let length = |face: FaceId| query.map.edge(face).length();
    for end in [FaceEnd::Left, FaceEnd::Right] {
        let mut face = first;
        let mut along = distance_along(query.map.edge(first), decal.position);
        for _ in 0..MAX_FACES_EACH_WAY {
            let room = if end == FaceEnd::Left { along } else { length(face) - along };
            if room >= decal.radius {
                break;
            }
            let Some(next) = next_wall(query, face, end, decal.position[2]) else { break };
            along += if end == FaceEnd::Left { length(next) } else { -length(face) };
            face = next;
            match mark_at(query, face, along, decal) {
                Some(mark) if face != first => add(mark),
                _ => break,
            }
        }
    }
}

/// The wall that joins one end of a face at this height, in the same open space.
fn next_wall(query: MapQuery<'_>, face: FaceId, end: FaceEnd, height: f64) -> Option<FaceId> {
    let edge = query.map.edge(face);
    let corner = if end == FaceEnd::Left { edge.start } else { edge.end };
    let mut next = None;
    // The open space is to the right of each face, so the wall that bounds it is the one that turns furthest right.
    let mut least_turn = MAX_OUTWARD_TURN;
    for other in query.faces_near(corner, 0.0) {
        let other_edge = query.map.edge(other);
        let [left, right] = if end == FaceEnd::Left { [other_edge, edge] } else { [edge, other_edge] };
        if left.end != right.start || !query.is_wall_at(other, height) {
            continue;
        }
        let sine = left.direction().cross(right.direction()) as f64;
        let cosine = left.direction().dot(right.direction()) as f64;
        let turn = sine.atan2(cosine);
        if turn < least_turn {
            least_turn = turn;
            next = Some(other);
        }
    }
    next
}
