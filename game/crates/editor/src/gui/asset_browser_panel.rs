//! The panel under the 3D view: the view's options, and tabs for textures, things and the map check's problems.

use std::collections::BTreeSet;

use egui::{Align, Image, Label, Layout, RichText, ScrollArea, Sense, Ui, Vec2};
use world::TextureUse;

use super::Editor;
use super::asset_browser::{BrowserTab, GridChoice};
use super::pointer_tool::Tool;
use crate::core::{BrowserItem, MapElement, texture_items, thing_items, used_textures, used_things};

impl Editor {
    pub(super) fn asset_browser_panel(&mut self, ui: &mut Ui) {
        let errors = self.problems.iter().any(|problem| problem.is_error);
        let problems = RichText::new(format!("Problems ({})", self.problems.len()));
        let problems = if errors { problems.color(ui.visuals().error_fg_color) } else { problems };
        self.view_options(ui);
        ui.horizontal(|ui| {
            for (tab, label) in [
                (BrowserTab::Textures, "Textures".into()),
                (BrowserTab::Things, "Things".into()),
                (BrowserTab::Problems, problems),
            ] {
                ui.selectable_value(&mut self.asset_browser.tab, tab, label);
            }
        });
        match self.asset_browser.tab {
            BrowserTab::Textures => self.texture_tab(ui),
            BrowserTab::Things => self.thing_tab(ui),
            BrowserTab::Problems => self.problem_list(ui),
        }
    }

    fn view_options(&mut self, ui: &mut Ui) {
        let options = &mut self.viewport_3d.options;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.checkbox(&mut options.shows_markers, "Invisible things")
                    .on_hover_text("Marks lights, teleport destinations and dolls, so that you can click them");
                ui.checkbox(&mut options.shows_lights, "Lights")
                    .on_hover_text("Draws coloured lights, glowing floors and shadows");
            });
        });
        ui.separator();
        if self.preview.options != *options {
            self.preview.options = *options;
            self.viewport_3d.is_stale = true;
            ui.ctx().request_repaint();
        }
    }

    /// A small picture of a texture, for a property's button.
    pub(super) fn swatch(&mut self, ui: &Ui, name: &str, key: &str) -> Option<Image<'static>> {
        let used_as =
            if ["floor_texture", "ceiling_texture"].contains(&key) { TextureUse::Flat } else { TextureUse::Wall };
        let art = &self.preview.catalogue.art;
        let picture = art.textures[self.preview.texture(name, used_as).0 as usize].at(0);
        (!name.is_empty()).then(|| {
            Image::new(self.asset_browser.thumbnails.get(ui, picture, art.palette.colours()))
                .maintain_aspect_ratio(false)
                .fit_to_exact_size(Vec2::splat(16.0))
        })
    }

    fn texture_tab(&mut self, ui: &mut Ui) {
        let target = self.asset_browser.target_property.clone();
        let mut chosen = None;
        ui.horizontal(|ui| {
            if target.as_ref().is_some_and(|(_, key)| ["upper", "lower"].contains(key))
                && ui.small_button("No texture").on_hover_text("The floor or ceiling behind shows through").clicked()
            {
                chosen = Some(String::new());
            }
            let hint = match (&target, self.viewport_3d.selected) {
                (Some(_), _) => "Click a texture to set the highlighted property",
                (_, Some(_)) => "Click a texture to paint the selected surface",
                _ => "Click a texture, then middle-click surfaces in the view",
            };
            ui.add(Label::new(RichText::new(hint).weak()).truncate());
        });
        let catalogue = &self.preview.catalogue;
        let browser = &mut self.asset_browser;
        if browser.textures.items.is_empty() {
            browser.textures.items = texture_items(catalogue);
        }
        let choice =
            GridChoice { current: browser.texture.as_deref().unwrap_or_default(), takes_any_name: target.is_some() };
        let used = || used_textures(&self.preview.built.reading.map);
        let clicked = browser.textures.show(ui, catalogue, &mut browser.thumbnails, choice, &used);
        let Some(texture) = chosen.or(clicked) else { return };
        match (target, self.viewport_3d.selected) {
            (Some((subject, key)), _) => self.set_property(&subject, key, Some(texture.clone().into())),
            (_, Some(hit)) => hit.paint(&mut self.document.model, &texture, false),
            _ => {}
        }
        if !texture.is_empty() {
            self.asset_browser.texture = Some(texture);
        }
    }

    fn thing_tab(&mut self, ui: &mut Ui) {
        ui.weak("Click a thing, then right-click the 2D view to place it");
        let catalogue = &self.preview.catalogue;
        let browser = &mut self.asset_browser;
        if browser.things.items.is_empty() {
            browser.things.items = thing_items(&self.library, catalogue);
        }
        let choice =
            GridChoice { current: browser.thing.as_deref().unwrap_or(BrowserItem::START), takes_any_name: false };
        let used = || {
            let reading = &self.preview.built.reading;
            let mut names = used_things(&reading.map, &catalogue.rules);
            names.extend(reading.origins.start.map(|_| BrowserItem::START.to_owned()));
            names
        };
        if let Some(kind) = browser.things.show(ui, catalogue, &mut browser.thumbnails, choice, &used) {
            browser.thing = Some(kind).filter(|kind| kind != BrowserItem::START);
            self.pointer_tool.tool = Tool::Things;
        }
    }

    fn problem_list(&mut self, ui: &mut Ui) {
        const MAX_SHOWN: usize = 200;
        ui.weak(if self.problems.is_empty() { "No problems found" } else { "Click a problem to go to it" });
        let mut place = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for problem in self.problems.iter().take(MAX_SHOWN) {
                let colour = if problem.is_error { ui.visuals().error_fg_color } else { ui.visuals().warn_fg_color };
                let label =
                    Label::new(RichText::new(&problem.message).color(colour)).selectable(false).sense(Sense::click());
                if ui.add(label).clicked() {
                    place = problem.at;
                }
                ui.separator();
            }
        });
        if let Some(at) = place {
            self.viewport_2d.go_to(at);
            self.selection = BTreeSet::from_iter(
                self.document
                    .model
                    .entries()
                    .filter(|(_, entry)| entry.position() == Some(at))
                    .map(|(id, _)| MapElement::Entry(id)),
            );
            let views = [-96.0, -32.0, 0.0].map(|ahead| at.moved(self.viewport_3d.camera.angle.direction(), ahead));
            let view = views.into_iter().find(|&view| self.preview.built.sector_at(view).is_some());
            if let Some(view) = view {
                self.viewport_3d.place_camera(view, &self.preview);
            }
        }
    }
}
