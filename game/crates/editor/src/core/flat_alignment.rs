//! Shifts the textures of floors and ceilings (flats, in Doom), and aligns them to lines and corners.

use std::collections::{BTreeMap, BTreeSet};

use world::Point;

use super::built_map::BuiltMap;
use super::elements::MapElement;
use super::geometry::rounded;
use super::model::{EntryId, MapModel};
use super::wall_alignment::TextureSizes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flat {
    Floor,
    Ceiling,
}

impl Flat {
    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Ceiling => "ceiling",
        }
    }

    pub fn texture_key(self) -> &'static str {
        match self {
            Self::Floor => "floor_texture",
            Self::Ceiling => "ceiling_texture",
        }
    }

    pub fn offset_key(self) -> &'static str {
        match self {
            Self::Floor => "floor_offset",
            Self::Ceiling => "ceiling_offset",
        }
    }
}

/// Sets the offset of a floor's or ceiling's texture. A zero is written only if it overrides a style or the defaults.
pub fn set_flat_offset(model: &mut MapModel, sector: EntryId, flat: Flat, offset: [f64; 2]) {
    model.set_pair(sector, flat.offset_key(), offset);
    if offset == [0.0; 2] && model.pair(sector, flat.offset_key()) != offset {
        model.set(sector, flat.offset_key(), Some(vec![0, 0].into()));
    }
}

/// Moves a floor's or ceiling's texture east by `by[0]` and north by `by[1]`.
pub fn nudge_flat(model: &mut MapModel, sector: EntryId, flat: Flat, by: [f64; 2]) {
    let [east, north] = model.pair(sector, flat.offset_key());
    set_flat_offset(model, sector, flat, [east + by[0], north + by[1]]);
}

/// Puts a corner of the floor's or ceiling's texture on a vertex. Returns the vertex for each sector that was aligned.
///
/// - A line aligns the sector on its right to the line's start.
/// - A vertex aligns every sector that has a corner there.
/// - Sectors are aligned together, to their corner that is nearest to `near`, or else to their north-west corner.
pub fn align_flats(
    model: &mut MapModel,
    built: &BuiltMap,
    elements: &BTreeSet<MapElement>,
    flat: Flat,
    near: Option<Point>,
    sizes: TextureSizes<'_>,
) -> Result<BTreeMap<EntryId, Point>, &'static str> {
    let map = &built.reading.map;
    let mut anchors = BTreeMap::new();
    for (face, side) in map.faces() {
        let edge = map.edge(face);
        if elements.contains(&MapElement::Line(edge)) || elements.contains(&MapElement::Vertex(edge.start)) {
            anchors.entry(built.sector_entry(side.sector)).or_insert(edge.start);
        }
    }
    let sectors = Vec::from_iter(built.sectors.iter().copied().filter(|&id| elements.contains(&MapElement::Entry(id))));
    let corners = sectors.iter().flat_map(|&id| MapElement::Entry(id).points(model));
    let remoteness = |corner: &Point| near.map_or(f64::from(corner.x - corner.y), |near| near.distance(*corner));
    if let Some(corner) = corners.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))) {
        anchors.extend(sectors.iter().map(|&id| (id, corner)));
    }
    if anchors.is_empty() {
        return Err("Select the sectors to align, or the line or vertex to align them to");
    }
    for (&id, anchor) in &anchors {
        let size = sizes(model.value(id, flat.texture_key()).and_then(|name| name.as_str()).unwrap_or_default());
        let offset = [0, 1].map(|axis| rounded(anchor.units()[axis].rem_euclid(size[axis]), 3));
        set_flat_offset(model, id, flat, offset);
    }
    Ok(anchors)
}
