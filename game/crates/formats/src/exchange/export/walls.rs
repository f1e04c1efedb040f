//! Changes lines and their sides so that they look in Doom as they do in Pilaster.

use std::collections::BTreeSet;

use world::{MiddleFill, Pegging, Point, Sector, SectorId, Side, TextureUse, TypeRef};

use super::own_art::{OwnArt, Rows, Shape};
use crate::Origin;
use crate::exchange::losses::Losses;
use crate::wad::{Linedef, RawMap};

/// Doom's and Boom's actions that scroll a wall left and right, at one texel a tick.
const SCROLLERS: [(u16, f64); 2] = [(48, 35.0), (85, -35.0)];
/// The tallest picture that is made to fill an opening.
const MAX_FILL_HEIGHT: f64 = 2048.0;

/// Moves each corner to whole units. A line that this leaves with no length is removed.
pub fn round_corners(records: &mut RawMap, losses: &mut Losses) {
    let rounded =
        Vec::from_iter(records.vertices.iter().map(|vertex| Point::from_units(vertex.units().map(f64::round))));
    let exact = std::mem::replace(&mut records.vertices, rounded);
    let moved = exact.iter().zip(&records.vertices).filter(|(before, after)| before != after);
    losses.add_many("fractions of corners' coordinates", moved.count());
    let has_length =
        |vertices: &[Point], line: &Linedef| vertices[line.ends[0] as usize] != vertices[line.ends[1] as usize];
    let line_count = records.lines.len();
    records.lines.retain(|linedef| has_length(&records.vertices, linedef) || !has_length(&exact, linedef));
    losses.add_many("lines shorter than one unit", line_count - records.lines.len());
}

/// In Doom, only a solid wall stops sight and shots. So an opening that does so becomes two solid walls, back to back,
/// if that looks the same.
pub fn make_screens_solid(records: &mut RawMap, art: &OwnArt<'_>) {
    for index in 0..records.lines.len() {
        let linedef = &records.lines[index];
        let [Some(front), Some(back)] = records.sides_of(linedef) else { continue };
        let [near, far] = [front, back].map(|side| records.sector(side.sector));
        let is_level = front.sector == back.sector
            || (near.floor == far.floor && near.ceiling == far.ceiling && near.tag.or(far.tag).is_none());
        let is_covered = |side: &Side| side.middle.is_some_and(|id| art.is_solid(&records.names.get(id).name));
        if !(linedef.opaque && is_level && is_covered(front) && is_covered(back)) {
            continue;
        }
        let linedef = &mut records.lines[index];
        linedef.is_two_sided = false;
        let [start, end] = linedef.ends;
        let sides = [linedef.sides[1].take(), None];
        let other = Linedef { ends: [end, start], sides, action: linedef.action.clone(), ..*linedef };
        records.lines.push(other);
    }
}

pub fn convert(records: &mut RawMap, moving_ceilings: &BTreeSet<SectorId>, art: &mut OwnArt<'_>, losses: &mut Losses) {
    for index in 0..records.lines.len() {
        let sectors = records.sectors_of(&records.lines[index]);
        let linedef = &mut records.lines[index];
        let is_opening = sectors[1].is_some();
        convert_scrolling(linedef, losses);
        losses.add_many("the blocking of sight and shots by walls in openings", (is_opening && linedef.opaque).into());
        linedef.blocking |= !is_opening && records.is_compiled_from_toml;

        let own_pegging = linedef.pegging;
        // Textures that repeat from height 0 are tied to a height that stays still, and shifted by that height.
        let stays_with_floor = !is_opening && sectors[0].is_some_and(|sector| moving_ceilings.contains(&sector));
        let fixed = Pegging { upper_unpegged: is_opening, lower_unpegged: is_opening || stays_with_floor };
        let pegging = *linedef.pegging.get_or_insert(fixed);
        let is_tiled = is_opening && linedef.middle == MiddleFill::Tiled;

        for (face, number) in linedef.sides.into_iter().enumerate() {
            let Some(number) = number else { continue };
            let mut side = records.sides[number as usize].0.clone();
            let near = records.sector(side.sector);
            let far = sectors[1 - face].map(|sector| records.sector(sector));
            side.offset = [0, 1].map(|axis| (side.offset[axis] / f64::from(side.scale[axis])).round());
            let own_shift = side.offset[1];
            if own_pegging.is_none() {
                side.offset[1] -= if stays_with_floor { near.floor } else { near.ceiling }.round();
            }
            let mut rows = None;
            if let Some(far) = far.filter(|_| is_tiled && side.middle.is_some()) {
                let opening = Opening::between(near, far);
                let step =
                    side.lower.filter(|_| far.floor > near.floor).or(side.upper.filter(|_| far.ceiling < near.ceiling));
                let step_height = step.and_then(|id| art.height_of(&records.names.get(id).name, side.scale[1]));
                let first_row_height = own_shift + own_pegging.map_or(0.0, |own| opening.anchor(own));
                rows = Some(opening.fill(&mut side.offset[1], pegging, step_height, first_row_height));
            }
            let scale = side.scale;
            for (texture, rows) in [(&mut side.upper, None), (&mut side.middle, rows), (&mut side.lower, None)] {
                let Some(id) = texture else { continue };
                let name =
                    art.name_for(&records.names.get(*id).name, TextureUse::Wall, Shape::Wall { scale, rows }, losses);
                *id = records.names.id(&name, TextureUse::Wall, Origin::Whole);
            }
            records.sides[number as usize].0 = side;
        }
    }
}

fn convert_scrolling(linedef: &mut Linedef, losses: &mut Losses) {
    let [left, up] = linedef.scroll;
    if [left, up] == [0.0; 2] {
        return;
    }
    let scroller = SCROLLERS.into_iter().find(|(_, speed)| (0.5..=2.0).contains(&(left / speed)));
    match scroller.filter(|_| up == 0.0 && linedef.action.is_none()) {
        Some((number, speed)) => {
            linedef.action = Some(TypeRef::Number(number));
            losses.add_many("the exact speed of scrolling walls", (left != speed).into());
        }
        None => losses.add("the scrolling of walls (`scroll`)"),
    }
}

/// The space between two sectors.
struct Opening {
    bottom: f64,
    top: f64,
}

impl Opening {
    fn between(near: &Sector, far: &Sector) -> Self {
        Self { bottom: near.floor.max(far.floor).round(), top: near.ceiling.min(far.ceiling).round() }
    }

    /// The height that a middle texture is tied to.
    fn anchor(&self, pegging: Pegging) -> f64 {
        if pegging.lower_unpegged { self.bottom } else { self.top }
    }

    /// Doom draws a middle texture only once, so a tiled one needs a picture as tall as the opening. Returns its rows.
    ///
    /// The side's `shift` also moves that picture, so it is changed until the picture covers the opening. It changes by
    /// whole repeats of the step's texture, if a step is seen.
    fn fill(&self, shift: &mut f64, pegging: Pegging, step_height: Option<f64>, first_row_height: f64) -> Rows {
        let towards_anchor = if pegging.lower_unpegged { -1.0 } else { 1.0 };
        let overhang = step_height.map_or(0.0, |repeat| (*shift * towards_anchor).rem_euclid(repeat));
        *shift = overhang * towards_anchor;
        // An opening that is shut at the start gets a picture of a usual height.
        let gap = if self.top > self.bottom { self.top - self.bottom } else { 128.0 };
        let count = (gap + overhang).min(MAX_FILL_HEIGHT);
        let picture_top = self.anchor(pegging) + *shift + if pegging.lower_unpegged { count } else { 0.0 };
        Rows { first: (first_row_height - picture_top) as i32, count: count as usize }
    }
}
