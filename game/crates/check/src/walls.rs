//! Lines that cross, and walls with nothing on them.

use formats::{Fault, Finding, Reading};
use world::{Edge, FaceId, Grid, LineId, Map, Point, Side, Surface};

/// Any two lines can cross, so each is reported with only so many of the later ones.
const MOST_A_LINE: usize = 8;

/// Lines that cross or lie along each other.
pub fn crossings(Reading { map, origins, .. }: &Reading, grid: &Grid) -> Vec<Finding> {
    let mut findings = Vec::new();
    for ((id, line), &own) in (0..).map(LineId).zip(&map.lines).zip(&origins.lines) {
        // One linedef may stand as two walls, back to back.
        let (edge, mut told) = (line.edge, vec![own]);
        for other in grid.lines_along(edge).filter(|other| other.line > id) {
            let crossing =
                edge.crossing(other.edge).map(|along| ("crosses", Point::from_units(edge.at(along.value()))));
            let Some((verb, at)) = crossing.or_else(|| Some(("overlaps", shared_stretch(edge, other.edge)?.middle())))
            else {
                continue;
            };
            let other = origins.lines[other.line.0 as usize];
            if told.len() > MOST_A_LINE {
                break;
            } else if !told.contains(&other) {
                told.push(other);
                let message = format!("this line {verb} {} at {at}; move one, or join them there", origins.name(other));
                findings.push(Finding::warning(Fault::Crossing, own, Some(at), message));
            }
        }
    }
    findings
}

fn shared_stretch(edge: Edge, other: Edge) -> Option<Edge> {
    // Along one line, points are in order.
    let start = edge.start.min(edge.end).max(other.start.min(other.end));
    let end = edge.start.max(edge.end).min(other.start.max(other.end));
    (edge.side(other.start) == 0 && edge.side(other.end) == 0 && start < end).then_some(Edge { start, end })
}

pub fn untextured(Reading { map, origins, .. }: &Reading) -> Vec<Finding> {
    let finding = |face: FaceId, [part, outcome]: [&str; 2]| {
        let (index, at, side) = (face.line().0 as usize, map.edge(face).middle(), origins.side(face));
        let mend = if origins.flipped.contains(&index) {
            "give it one, or give the line its two-sided flag"
        } else {
            "give it one, unless that is meant"
        };
        let message = format!("its {side} side at {at} is missing its {part} texture, so {outcome}; {mend}");
        Finding::warning(Fault::Untextured, origins.lines[index], Some(at), message)
    };
    map.faces().flat_map(|(face, side)| bare_parts(map, face, side).map(move |part| finding(face, part))).collect()
}

/// The parts of a face that can be seen and have no texture, each with what is seen there.
fn bare_parts(map: &Map, face: FaceId, side: &Side) -> impl Iterator<Item = [&'static str; 2]> {
    let (near, far) = (&map[side.sector], map.sides(face).and_then(|(_, behind)| Some(&map[behind?.sector])));
    let are_skies = |surfaces: [Surface; 2]| surfaces == [Surface::Sky; 2];
    let has_lintel =
        far.is_some_and(|far| far.ceiling < near.ceiling && !are_skies([near.ceiling_surface, far.ceiling_surface]));
    let has_step = far.is_some_and(|far| far.floor > near.floor && !are_skies([near.floor_surface, far.floor_surface]));
    let parts = [
        (has_lintel, side.upper, ["upper", "the ceiling behind shows through"]),
        (far.is_none(), side.middle, ["middle", "it is black"]),
        (has_step, side.lower, ["lower", "the floor behind shows through"]),
    ];
    parts
        .into_iter()
        .filter(|(is_seen, texture, _)| *is_seen && texture.is_none() && near.ceiling > near.floor)
        .map(|(.., part)| part)
}
