//! Commands that flip and rotate the selection and make gradients, and what the editing commands share.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Editor;
use crate::core::{self, BuiltMap, GradientOrder, MapElement, MapModel, Transform, TransformSet};

/// The text for the status line: what a command did, or why it could not.
pub type Outcome = Result<String, String>;

/// A count with its noun, such as "1 wall" or "3 walls".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Editor {
    pub(super) fn report(&mut self, outcome: Outcome) {
        match outcome {
            Ok(text) => self.set_status(text, false),
            Err(text) => self.set_status(text, true),
        }
    }

    /// The selection, or the element under the cursor if nothing is selected.
    pub(super) fn selected_or_hovered(&self) -> BTreeSet<MapElement> {
        if self.selection.is_empty() { self.pointer_tool.hovered.into_iter().collect() } else { self.selection.clone() }
    }

    /// The map built from the current model, or the reason why the game cannot read it.
    pub(super) fn readable_map(&mut self) -> Result<Arc<BuiltMap>, String> {
        self.current_built_map().ok_or_else(|| format!("Fix this first: {}", self.status.text))
    }

    /// Makes `model` the document's model, unless it has an error that `before` does not have.
    pub(super) fn accept_edit(&mut self, before: &BuiltMap, model: MapModel) -> Result<(), String> {
        let old = std::mem::replace(&mut self.document.model, model);
        let built = if self.preview.built.model == self.document.model {
            Ok(Arc::clone(&self.preview.built))
        } else {
            self.document.build_map().map(Arc::new).map_err(|error| error.message)
        };
        match built.and_then(|built| core::new_error(before, &built).map_or(Ok(built), Err)) {
            Ok(built) => {
                self.show_built_map(built);
                Ok(())
            }
            Err(error) => {
                self.document.model = old;
                Err(format!("Cannot apply this edit: {error}"))
            }
        }
    }

    /// Makes the edit that "Scale and rotate" would, at once. `verb` names the edit in an error.
    fn transform_selection(
        &mut self,
        transform: Transform,
        stretches_neighbours: bool,
        verb: &str,
    ) -> Result<(), String> {
        let built = self.readable_map()?;
        let set = TransformSet::new(&built.model, &self.selected_or_hovered());
        let set = set.ok_or_else(|| format!("Select something to {verb}"))?;
        let transformed = set.apply(transform, stretches_neighbours)?;
        self.accept_edit(&built, transformed.model)?;
        self.selection = transformed.elements;
        self.viewport_3d.selected = None;
        Ok(())
    }

    pub(super) fn rotate(&mut self, degrees: f64) -> Outcome {
        self.transform_selection(Transform { degrees, ..Transform::IDENTITY }, true, "rotate")?;
        Ok(format!("Turned {} {}°", if degrees > 0.0 { "left" } else { "right" }, degrees.abs()))
    }

    pub(super) fn flip(&mut self, flip: Transform) -> Outcome {
        self.transform_selection(flip, false, "flip")?;
        Ok(format!("Flipped {}", if flip == Transform::FLIP_HORIZONTALLY { "horizontally" } else { "vertically" }))
    }

    /// Makes a gradient of the sectors' numeric property `key`.
    pub(super) fn make_gradient(&mut self, key: &str) -> Outcome {
        let entry = |element: &MapElement| if let MapElement::Entry(id) = *element { Some(id) } else { None };
        let entries = Vec::from_iter(self.selection_order.elements.iter().filter_map(entry));
        let (order, manner) = match self.selection_order.has_group {
            true => (GradientOrder::ByPosition, "by position"),
            false => (GradientOrder::AsListed, "in the order of selection"),
        };
        let core::Gradient { sectors, from, to, stopped } =
            core::gradient(&mut self.document.model, &entries, key, order)?;
        let mut text = format!("Gradient of {key} from {from} to {to} across {sectors} sectors, {manner}");
        if from == to {
            text += ". For a slope, give the first and last sectors different values";
        }
        if stopped > 0 {
            text += &format!(". Floor and ceiling meet in {}", counted(stopped, "sector"));
        }
        Ok(text)
    }
}
