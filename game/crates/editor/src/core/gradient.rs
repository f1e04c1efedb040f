//! Gradients: even steps of floor height, ceiling height or light across sectors.

use super::geometry::centre;
use super::model::{EntryId, EntryRole, MapModel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GradientOrder {
    /// The sectors take even steps in the order given.
    AsListed,
    /// A sector's value follows its position, from west to east or from south to north, whichever is the longer way.
    ByPosition,
}

/// What a gradient did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gradient {
    pub sectors: usize,
    pub from: f64,
    pub to: f64,
    /// The number of sectors in which the floor stopped at the ceiling, or the ceiling at the floor.
    pub stopped: usize,
}

/// Sets the numeric property `key` of the sectors among `entries`. The first and last sectors keep their values.
pub fn gradient(
    model: &mut MapModel,
    entries: &[EntryId],
    key: &str,
    order: GradientOrder,
) -> Result<Gradient, &'static str> {
    let mut centres = Vec::new();
    for &id in entries {
        let sector = model.get(id).filter(|entry| entry.role == EntryRole::Sector);
        centres.extend(sector.and_then(|sector| centre(sector.points())).map(|centre| (id, centre)));
    }
    if centres.len() < 3 {
        return Err("Select three or more sectors; the first and the last keep their values");
    }
    let spread = |axis: usize| {
        let along = || centres.iter().map(|(_, centre)| centre[axis]);
        along().fold(f64::MIN, f64::max) - along().fold(f64::MAX, f64::min)
    };
    let axis = usize::from(spread(1) > spread(0));
    // Rings around one centre have no direction, so they are taken as listed.
    let is_by_position = order == GradientOrder::ByPosition && spread(axis) >= 1.0;
    let place = |(index, &(id, centre)): (usize, &(EntryId, [f64; 2]))| {
        (id, if is_by_position { centre[axis] } else { index as f64 })
    };
    let mut places = Vec::from_iter(centres.iter().enumerate().map(place));
    places.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (first, start) = places[0];
    let (last, end) = places[places.len() - 1];
    let from = model.number(first, key);
    let to = model.number(last, key);
    let mut stopped = 0;
    for &(id, place) in &places[1..places.len() - 1] {
        let value = (from + (to - from) * (place - start) / (end - start)).round();
        if model.number(id, key) != value {
            model.set_number(id, key, value);
        }
        stopped += usize::from(model.number(id, key) != value);
    }
    Ok(Gradient { sectors: places.len(), from, to, stopped })
}
