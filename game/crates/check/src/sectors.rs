//! Whether each sector's lines close round ground that is its own.

use std::collections::{BTreeMap, BTreeSet};

use formats::{Fault, Finding, Reading};
use world::{CellLine, FaceId, Grid, LineId, Point, SectorId};

/// At each corner of a closed sector, as many of its faces arrive as leave.
pub fn unclosed(Reading { map, origins, .. }: &Reading) -> Vec<Finding> {
    let mut balances: BTreeMap<(SectorId, Point), (i32, LineId)> = BTreeMap::new();
    for (face, side) in map.faces().filter(|(face, _)| !map[face.line()].is_within_a_sector()) {
        for (corner, change) in [(map.edge(face).start, 1), (map.edge(face).end, -1)] {
            balances.entry((side.sector, corner)).or_insert((0, face.line())).0 += change;
        }
    }
    let mut loose = Vec::from_iter(balances.into_iter().filter(|(_, (balance, _))| *balance != 0));
    loose.dedup_by_key(|((sector, _), _)| *sector);
    let finding = |((sector, at), (_, line)): ((SectorId, Point), (i32, LineId))| {
        let line = origins.name(origins.lines[line.0 as usize]);
        let message = format!(
            "this sector is unclosed at {at}, by {line}; join its lines there, or give their sides the right sector"
        );
        Finding::warning(Fault::Unclosed, origins.sectors[sector.0 as usize], Some(at), message)
    };
    loose.into_iter().map(finding).collect()
}

/// The ground between a line and the next one east of it must be the same sector to both, or no sector to both.
pub fn overlaps(Reading { map, origins, .. }: &Reading, grid: &Grid) -> Vec<Finding> {
    let sector = |face: FaceId| map.sides(face).map(|(side, _)| side.sector);
    // Of two walls back to back, a look from either hand may meet the wrong one.
    let twinned = BTreeSet::from_iter(&origins.lines[origins.flipped.clone()]);
    let is_doubtful =
        |line: LineId| map[line].is_within_a_sector() || twinned.contains(&origins.lines[line.0 as usize]);
    let (mut findings, mut told) = (Vec::new(), BTreeSet::new());
    for (id, line) in (0..).map(LineId).zip(&map.lines) {
        let (edge, own) = (line.edge, FaceId::new(id, line.edge.end.y < line.edge.start.y));
        if edge.start.y == edge.end.y || is_doubtful(id) {
            continue;
        }
        let seen = grid.face_east_of_line(&CellLine { edge, line: id, two_sided: line.back.is_some() });
        // Where it meets no line at all, its sector is unclosed.
        let Some(seen) = seen.filter(|&seen| sector(seen) != sector(own) && !is_doubtful(seen.line())) else {
            continue;
        };
        // The back of a solid wall is in the way of whatever sector is behind it.
        let [first, second] = [own, seen].map(|face| sector(face).unwrap_or(map[face.line()].front.sector));
        if first != second && told.insert((first.min(second), first.max(second))) {
            let at = if edge.start.y < edge.end.y { edge.start } else { edge.end };
            let other = origins.name(origins.sectors[second.0 as usize]);
            let [near, far] = [own, seen].map(|face| origins.name(origins.lines[face.line().0 as usize]));
            let message = format!(
                "this sector overlaps {other} east of {at}, between {near} and {far}; give the sides that face each other one sector"
            );
            findings.push(Finding::warning(Fault::Overlap, origins.sectors[first.0 as usize], Some(at), message));
        }
    }
    findings
}
