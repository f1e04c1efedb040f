//! Finds lines that cross each other, and walls with missing textures.

use formats::{Finding, FindingKind, ParsedMap};
use world::appearance::FalsePlanes;
use world::{Edge, FaceId, Grid, LineId, Map, Point, Sector, SectorId, Side, Surface};

/// Every pair of lines could cross, so each line is reported with at most this many of the later lines.
const MAX_REPORTS_PER_LINE: usize = 8;

/// Finds lines that cross or overlap each other.
pub fn crossings(ParsedMap { map, origins, .. }: &ParsedMap, grid: &Grid) -> Vec<Finding> {
    let mut findings = Vec::new();
    for ((id, line), &own) in (0..).map(LineId).zip(&map.lines).zip(&origins.lines) {
        // One linedef may have been loaded as two walls, back to back. Those must not be reported as overlapping.
        let edge = line.edge;
        let mut reported = vec![own];
        for other in grid.lines_along(edge).filter(|other| other.line > id) {
            let (verb, at) = if let Some(along) = edge.crossing(other.edge) {
                ("crosses", Point::from_units(edge.at(along.value())))
            } else if let Some(overlap) = overlapping_part(edge, other.edge) {
                ("overlaps", overlap.middle())
            } else {
                continue;
            };
            let other = origins.lines[other.line.0 as usize];
            if reported.len() > MAX_REPORTS_PER_LINE {
                break;
            } else if !reported.contains(&other) {
                reported.push(other);
                let message = format!("this line {verb} {} at {at}; move one, or join them there", origins.name(other));
                findings.push(Finding::warning(FindingKind::Crossing, own, Some(at), message));
            }
        }
    }
    findings
}

fn overlapping_part(edge: Edge, other: Edge) -> Option<Edge> {
    // Points on one straight line sort in their order along that line.
    let start = edge.start.min(edge.end).max(other.start.min(other.end));
    let end = edge.start.max(edge.end).min(other.start.max(other.end));
    (edge.side(other.start) == 0 && edge.side(other.end) == 0 && start < end).then_some(Edge { start, end })
}

pub fn untextured(ParsedMap { map, origins, .. }: &ParsedMap) -> Vec<Finding> {
    let finding = |face: FaceId, [part, outcome]: [&str; 2]| {
        let index = face.line().0 as usize;
        let at = map.edge(face).middle();
        let side = origins.side(face);
        let fix = if origins.flipped_lines.contains(&index) {
            "give it one, or give the line its two-sided flag"
        } else {
            "give it one, unless this is intended"
        };
        let message = format!("its {side} side at {at} is missing its {part} texture, so {outcome}; {fix}");
        Finding::warning(FindingKind::Untextured, origins.lines[index], Some(at), message)
    };
    map.faces()
        .flat_map(|(face, side)| untextured_parts(map, face, side).map(move |part| finding(face, part)))
        .collect()
}

/// A sector with the heights at which it is drawn, which Boom's deep water can change.
fn as_drawn(map: &Map, id: SectorId) -> Sector {
    let own = map[id].clone();
    match map.appearance.sectors.get(id.0).and_then(|sector| sector.false_planes) {
        None => own,
        Some(FalsePlanes::Control(control)) => {
            Sector { floor: map[control].floor, ceiling: map[control].ceiling, ..own }
        }
        Some(FalsePlanes::Fixed(planes)) => {
            Sector { floor: planes.floor.unwrap_or(own.floor), ceiling: planes.ceiling.unwrap_or(own.ceiling), ..own }
        }
    }
}

/// The visible parts of a face that have no texture. Each item is the part's name and what the player sees there.
fn untextured_parts(map: &Map, face: FaceId, side: &Side) -> impl Iterator<Item = [&'static str; 2]> {
    let near = as_drawn(map, side.sector);
    let far = map.sides(face).and_then(|(_, behind)| Some(as_drawn(map, behind?.sector)));
    let far = far.as_ref();
    let are_skies = |surfaces: [Surface; 2]| surfaces == [Surface::Sky; 2];
    let has_upper =
        far.is_some_and(|far| far.ceiling < near.ceiling && !are_skies([near.ceiling_surface, far.ceiling_surface]));
    let has_lower =
        far.is_some_and(|far| far.floor > near.floor && !are_skies([near.floor_surface, far.floor_surface]));
    let parts = [
        (has_upper, side.upper, ["upper", "the ceiling behind shows through"]),
        (far.is_none(), side.middle, ["middle", "it is black"]),
        (has_lower, side.lower, ["lower", "the floor behind shows through"]),
    ];
    parts
        .into_iter()
        .filter(move |(is_seen, texture, _)| *is_seen && texture.is_none() && near.ceiling > near.floor)
        .map(|(.., part)| part)
}
