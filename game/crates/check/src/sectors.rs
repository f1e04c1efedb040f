//! Checks that each sector's lines form a closed outline, and that sectors do not overlap.

use std::collections::{BTreeMap, BTreeSet};

use formats::{Finding, FindingKind, ParsedMap};
use world::{CellLine, FaceId, Grid, LineId, Point, SectorId};

/// Finds unclosed sectors. At each vertex of a closed sector, as many of the sector's faces end as begin.
pub fn unclosed(ParsedMap { map, origins, .. }: &ParsedMap) -> Vec<Finding> {
    let mut balances: BTreeMap<(SectorId, Point), (i32, LineId)> = BTreeMap::new();
    for (face, side) in map.faces().filter(|(face, _)| !map[face.line()].is_self_referencing()) {
        for (corner, change) in [(map.edge(face).start, 1), (map.edge(face).end, -1)] {
            balances.entry((side.sector, corner)).or_insert((0, face.line())).0 += change;
        }
    }
    let mut open_vertices = Vec::from_iter(balances.into_iter().filter(|(_, (balance, _))| *balance != 0));
    open_vertices.dedup_by_key(|((sector, _), _)| *sector);
    let finding = |((sector, at), (_, line)): ((SectorId, Point), (i32, LineId))| {
        let line = origins.name(origins.lines[line.0 as usize]);
        let message = format!(
            "this sector is unclosed at {at}, by {line}; join its lines there, or give their sides the right sector"
        );
        Finding::warning(FindingKind::Unclosed, origins.sectors[sector.0 as usize], Some(at), message)
    };
    open_vertices.into_iter().map(finding).collect()
}

/// Finds overlapping sectors. A line and the next line east of it must agree on the sector between them, or agree that
/// there is no sector between them.
pub fn overlaps(ParsedMap { map, origins, .. }: &ParsedMap, grid: &Grid) -> Vec<Finding> {
    let sector = |face: FaceId| map.sides(face).map(|(side, _)| side.sector);
    // When two walls stand back to back, a ray from either side may hit the wrong wall.
    let back_to_back = BTreeSet::from_iter(&origins.lines[origins.flipped_lines.clone()]);
    let is_ambiguous =
        |line: LineId| map[line].is_self_referencing() || back_to_back.contains(&origins.lines[line.0 as usize]);
    let mut findings = Vec::new();
    let mut reported = BTreeSet::new();
    for (id, line) in (0..).map(LineId).zip(&map.lines) {
        let edge = line.edge;
        let east_face = FaceId::new(id, edge.end.y < edge.start.y);
        if edge.start.y == edge.end.y || is_ambiguous(id) {
            continue;
        }
        let hit_face = grid.face_east_of_line(&CellLine { edge, line: id, two_sided: line.back.is_some() });
        // If the ray hits no line at all, the sector is unclosed, which `unclosed` reports.
        let Some(hit_face) =
            hit_face.filter(|&hit_face| sector(hit_face) != sector(east_face) && !is_ambiguous(hit_face.line()))
        else {
            continue;
        };
        // The back of a solid wall has no sector, so the report names the sector on the wall's front.
        let [first, second] = [east_face, hit_face].map(|face| sector(face).unwrap_or(map[face.line()].front.sector));
        if first != second && reported.insert((first.min(second), first.max(second))) {
            let at = if edge.start.y < edge.end.y { edge.start } else { edge.end };
            let other = origins.name(origins.sectors[second.0 as usize]);
            let [near, far] = [east_face, hit_face].map(|face| origins.name(origins.lines[face.line().0 as usize]));
            let message = format!(
                "this sector overlaps {other} east of {at}, between {near} and {far}; \
                 give the sides that face each other one sector"
            );
            findings.push(Finding::warning(FindingKind::Overlap, origins.sectors[first.0 as usize], Some(at), message));
        }
    }
    findings
}
