//! Lines that cross, and walls with nothing on them.

use formats::{Fault, Finding, Origin, Reading};
use world::{Edge, FaceId, Grid, LineId, Map, Point, Side, Surface};

/// A finding for each line that crosses or lies along a later one.
pub fn crossings(Reading { map, origins, .. }: &Reading, grid: &Grid) -> Vec<Finding> {
    let finding = |(id, line): (LineId, &world::Line)| {
        let (edge, own) = (line.edge, origins.lines[id.0 as usize]);
        let origin = |other: LineId| origins.lines[other.0 as usize];
        // One linedef may stand as two walls, back to back.
        let mut later = grid.lines_along(edge).filter(|other| other.line > id && origin(other.line) != own);
        let (other, verb, at) = later.find_map(|other| match edge.crossing(other.edge) {
            Some(along) => Some((other.line, "crosses", Point::from_units(edge.at(along.value())))),
            None => Some((other.line, "overlaps", shared_stretch(edge, other.edge)?.middle())),
        })?;
        let message = format!("this line {verb} {} at {at}; move one, or join them there", origins.name(origin(other)));
        Some(Finding::warning(Fault::Crossing, own, Some(at), message))
    };
    (0..).map(LineId).zip(&map.lines).filter_map(finding).collect()
}

fn shared_stretch(edge: Edge, other: Edge) -> Option<Edge> {
    // Along one line, points are in order.
    let start = edge.start.min(edge.end).max(other.start.min(other.end));
    let end = edge.start.max(edge.end).min(other.start.max(other.end));
    (edge.side(other.start) == 0 && edge.side(other.end) == 0 && start < end).then_some(Edge { start, end })
}

pub fn untextured(Reading { map, origins, .. }: &Reading) -> Vec<Finding> {
    let finding = |(face, side): (FaceId, &Side)| {
        let (part, outcome) = bare_part(map, face, side)?;
        let origin: Origin = origins.lines[face.line().0 as usize];
        let (at, which) = (map.edge(face).middle(), if face.is_back() { "back" } else { "front" });
        let message = format!(
            "its {which} side at {at} is missing its {part} texture, so {outcome}; give it one, unless that is meant"
        );
        Some(Finding::warning(Fault::Untextured, origin, Some(at), message))
    };
    map.faces().filter_map(finding).collect()
}

/// The part of a face that can be seen and has no texture, and what is seen there.
fn bare_part(map: &Map, face: FaceId, side: &Side) -> Option<(&'static str, &'static str)> {
    let near = &map[side.sector];
    let far = map.sides(face)?.1.map(|behind| &map[behind.sector]);
    let are_skies = |surfaces: [Surface; 2]| surfaces == [Surface::Sky; 2];
    match far {
        _ if near.ceiling <= near.floor => None,
        None => side.middle.is_none().then_some(("middle", "it is black")),
        Some(far)
            if side.upper.is_none()
                && far.ceiling < near.ceiling
                && !are_skies([near.ceiling_surface, far.ceiling_surface]) =>
        {
            Some(("upper", "the ceiling behind shows through"))
        }
        Some(far)
            if side.lower.is_none()
                && far.floor > near.floor
                && !are_skies([near.floor_surface, far.floor_surface]) =>
        {
            Some(("lower", "the floor behind shows through"))
        }
        Some(_) => None,
    }
}
