//! The asset browser's tabs: textures, things, and the problems that the map check has found.

use std::collections::BTreeSet;

use egui::{Image, Label, RichText, ScrollArea, Sense, Ui, Vec2};
use world::rules::{StepId, ThingRule};
use world::{TextureUse, TypeRef};

use super::Editor;
use super::asset_browser::BrowserTab;
use super::pointer_tool::Tool;
use crate::core::MapElement;

impl Editor {
    pub(super) fn asset_browser_panel(&mut self, ui: &mut Ui) {
        let errors = self.problems.iter().any(|problem| problem.is_error);
        let problems = RichText::new(format!("Problems ({})", self.problems.len()));
        let problems = if errors { problems.color(ui.visuals().error_fg_color) } else { problems };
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

    /// A small picture of a texture, for a property's button.
    pub(super) fn swatch(&mut self, ui: &Ui, name: &str, key: &str) -> Option<Image<'static>> {
        let used_as =
            if ["floor_texture", "ceiling_texture"].contains(&key) { TextureUse::Flat } else { TextureUse::Wall };
        let art = &self.preview.catalogue.art;
        let picture = art.textures[self.preview.texture(name, used_as).0 as usize].at(0);
        (!name.is_empty()).then(|| {
            Image::new(self.asset_browser.thumbnail(ui, picture, art.palette.colours()))
                .maintain_aspect_ratio(false)
                .fit_to_exact_size(Vec2::splat(16.0))
        })
    }

    fn texture_tab(&mut self, ui: &mut Ui) {
        ui.weak(match (self.asset_browser.target_property, self.viewport_3d.selected) {
            (Some(_), _) => "Click a texture to set the highlighted property",
            (_, Some(_)) => "Click a texture to paint the selected surface",
            _ => "Click a texture, then middle-click surfaces in the view",
        });
        let catalogue = &self.preview.catalogue;
        let entries = catalogue
            .textures
            .iter()
            .zip(&catalogue.art.textures)
            .skip(1)
            .map(|(texture, art)| (texture.name.as_str(), Some(art.at(0))));
        let chosen = self.asset_browser.texture.clone().unwrap_or_default();
        let Some(texture) =
            self.asset_browser.thumbnail_grid(ui, entries.collect(), catalogue.art.palette.colours(), &chosen)
        else {
            return;
        };
        match (self.asset_browser.target_property, self.viewport_3d.selected) {
            (Some((role, key)), _) => {
                drop(self.change_selected(role, |model, id| model.set(id, key, Some(texture.clone().into()))))
            }
            (_, Some(hit)) => hit.paint(&mut self.document.model, &texture, false),
            _ => {}
        }
        self.asset_browser.texture = Some(texture);
    }

    fn thing_tab(&mut self, ui: &mut Ui) {
        const START: &str = "player start";
        ui.weak("Click a thing, then right-click the 2D view to place it");
        let rules = &self.preview.catalogue.rules;
        let art = &self.preview.catalogue.art;
        let placeable = rules.thing_kinds.iter().filter_map(|(kind, &id)| {
            if let TypeRef::Name(name) = kind { Some((name.as_str(), &rules[id])) } else { None }
        });
        // Projectiles and hit effects remove themselves, so they are not offered for placing.
        let stays = |rule: &ThingRule| {
            rule.steps.clone().map(|step| rules[StepId(step)]).all(|step| step.next.is_some() || step.ticks.is_none())
        };
        let mut things = Vec::from_iter(
            placeable
                .filter(|(_, rule)| rule.health > 0 || rule.pickup.is_some() || (stays(rule) && rule.death.is_none())),
        );
        things.sort_by_key(|(_, rule)| (rule.speed == 0.0, rule.pickup.is_none()));
        let entries = things.into_iter().map(|(name, rule)| {
            (name, rule.idle.and_then(|step| art.front_sprite(rules[step].frame?)).map(|sprite| sprite.at(0)))
        });
        let chosen = self.asset_browser.thing.clone().unwrap_or_else(|| START.into());
        if let Some(kind) = self.asset_browser.thumbnail_grid(
            ui,
            [(START, None)].into_iter().chain(entries).collect(),
            art.palette.colours(),
            &chosen,
        ) {
            self.asset_browser.thing = Some(kind).filter(|kind| kind != START);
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
