//! Commands that align, shift and reset the textures of walls, floors and ceilings.

use std::collections::BTreeSet;

use world::TextureUse;

use super::Editor;
use super::selection_commands::{Outcome, counted};
use crate::core::{self, AlignAxes, EntryId, EntryRole, Flat, MapElement, PickHit, PickTarget, WallChoice, WallPart};

/// The element that a click on a surface selects, and the texture that is meant if the element is a line.
pub fn picked_element(hit: PickHit) -> (MapElement, Option<WallPart>) {
    match hit.spot {
        PickTarget::Floor | PickTarget::Ceiling => (MapElement::Entry(hit.sector), None),
        PickTarget::Upper(edge) => (MapElement::Line(edge), Some(WallPart::Upper)),
        PickTarget::Middle(edge) => (MapElement::Line(edge), Some(WallPart::Middle)),
        PickTarget::Lower(edge) => (MapElement::Line(edge), Some(WallPart::Lower)),
        PickTarget::Thing(id) => (MapElement::Entry(id), None),
    }
}

impl Editor {
    /// The surface under the pointer in the 3D viewport. With the pointer elsewhere, as on a menu, this is the surface
    /// that was clicked there, if nothing else is selected.
    pub(super) fn pointed_surface(&self) -> Option<PickHit> {
        if self.viewport_3d.has_pointer {
            return self.viewport_3d.hovered;
        }
        self.viewport_3d.selected.filter(|&hit| self.selection.iter().eq([&picked_element(hit).0]))
    }

    pub(super) fn pointed_flat(&self) -> Option<Flat> {
        match self.pointed_surface()?.spot {
            PickTarget::Floor => Some(Flat::Floor),
            PickTarget::Ceiling => Some(Flat::Ceiling),
            _ => None,
        }
    }

    /// The elements that a texture command works on. Pointing at a surface that is not selected chooses only that one.
    fn texture_elements(&self) -> Vec<MapElement> {
        let is_selected = |element: MapElement| match element {
            MapElement::Line(edge) if self.selection.contains(&MapElement::Line(edge.reversed())) => true,
            _ => self.selection.contains(&element),
        };
        match self.pointed_surface().map(|hit| picked_element(hit).0) {
            Some(element) if !is_selected(element) => vec![element],
            _ if self.selection.is_empty() => self.pointer_tool.hovered.into_iter().collect(),
            _ => self.selection_order.elements.clone(),
        }
    }

    pub(super) fn wall_choice(&self) -> WallChoice {
        let elements = self.texture_elements();
        match self.pointed_surface().map(picked_element) {
            // One wall means only the face that is seen, not its other face too.
            Some((MapElement::Line(edge), Some(part))) => WallChoice {
                pointed: Some((edge, part)),
                elements: if elements.len() > 1 { elements } else { Vec::new() },
            },
            _ => WallChoice { pointed: None, elements },
        }
    }

    /// A texture's width and height, in map units.
    pub(super) fn texture_size(&self, name: &str, used_as: TextureUse) -> [f64; 2] {
        self.preview.catalogue.art.textures[self.preview.texture(name, used_as).0 as usize].at(0).size_in_units()
    }

    pub(super) fn align_textures(&mut self, axes: AlignAxes) -> Outcome {
        if let Some(flat) = self.pointed_flat() {
            return self.align_flats(flat);
        }
        let built = self.readable_map()?;
        let mut model = built.model.clone();
        let sizes = |name: &str| self.texture_size(name, TextureUse::Wall);
        let count = core::align_walls(&mut model, &built, &self.wall_choice(), axes, &sizes)?;
        self.document.model = model;
        let direction = match axes {
            AlignAxes::Horizontal => " horizontally",
            AlignAxes::Vertical => " vertically",
            AlignAxes::Both => "",
        };
        match count {
            core::AlignedCount { reached: 1, .. } => {
                Err("No wall that is connected to this one has its texture".into())
            }
            core::AlignedCount { reached, changed: 0 } => {
                Ok(format!("All {reached} walls are already aligned{direction}"))
            }
            core::AlignedCount { reached, changed } => {
                Ok(format!("Aligned {reached} walls{direction}; {changed} of them changed"))
            }
        }
    }

    pub(super) fn align_flats(&mut self, flat: Flat) -> Outcome {
        let built = self.readable_map()?;
        let mut model = built.model.clone();
        let near = match self.pointed_flat() {
            Some(_) => self.pointer_tool.cursor_in_3d,
            None => self.pointer_tool.cursor,
        };
        let elements = BTreeSet::from_iter(self.texture_elements());
        let sizes = |name: &str| self.texture_size(name, TextureUse::Flat);
        let anchors = core::align_flats(&mut model, &built, &elements, flat, near, &sizes)?;
        self.document.model = model;
        let place = match Vec::from_iter(BTreeSet::from_iter(anchors.values()))[..] {
            [corner] => format!("the corner at {corner}"),
            _ => "their own corners".into(),
        };
        Ok(format!("Aligned {} to {place}", counted(anchors.len(), flat.name())))
    }

    /// A sector, with the other selected sectors if it is selected.
    fn sector_with_selection(&self, sector: EntryId) -> BTreeSet<EntryId> {
        let is_selected = self.selection.contains(&MapElement::Entry(sector));
        let is_sector =
            |&id: &EntryId| self.document.model.get(id).is_some_and(|entry| entry.role == EntryRole::Sector);
        self.selected_entries().filter(|_| is_selected).filter(is_sector).chain([sector]).collect()
    }

    /// Moves a floor's or ceiling's texture away from the camera by `by[0]` and to the left by `by[1]`, along the map's
    /// nearest axes.
    pub(super) fn nudge_flats(&mut self, sector: EntryId, flat: Flat, by: [f64; 2]) {
        let facing = (self.viewport_3d.camera.angle.signed_degrees() / 90.0).round() * 90.0;
        let by = core::rotate(by, facing).map(f64::round);
        for id in self.sector_with_selection(sector) {
            core::nudge_flat(&mut self.document.model, id, flat, by);
        }
        let [east, north] = self.document.model.pair(sector, flat.offset_key());
        self.set_status(format!("{} offset [{east}, {north}]", flat.name()), false);
    }

    pub(super) fn reset_textures(&mut self) -> Outcome {
        let built = self.readable_map()?;
        let mut model = built.model.clone();
        let flats = self.pointed_flat().map_or(vec![Flat::Floor, Flat::Ceiling], |flat| vec![flat]);
        let mut count = 0;
        for element in self.texture_elements() {
            let MapElement::Entry(id) = element else { continue };
            for &flat in flats.iter().filter(|flat| built.model.pair(id, flat.offset_key()) != [0.0; 2]) {
                core::set_flat_offset(&mut model, id, flat, [0.0; 2]);
                count += 1;
            }
        }
        if self.pointed_flat().is_none() {
            count += core::reset_walls(&mut model, &built, &self.wall_choice());
        }
        if count == 0 {
            return Err("Point at or select something whose texture is shifted or scaled".into());
        }
        self.document.model = model;
        Ok(format!("Reset the offset and scale of {}", counted(count, "surface")))
    }
}
