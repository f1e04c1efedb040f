//! The lists to choose from: textures, things, and the problems that the check has found.

use std::collections::{BTreeSet, HashMap};

use egui::load::SizedTexture;
use egui::{
    Align2, Button, Color32, ColorImage, FontId, Image, Label, Rect, RichText, ScrollArea, Sense, TextEdit,
    TextureHandle, TextureOptions, Ui, Vec2, vec2,
};
use formats::fold;
use world::rules::{StepId, ThingRule};
use world::{Kind, Picture, TextureUse};

use super::Editor;
use super::hand::Tool;
use crate::core::{Part, Role};

/// In points: a thumbnail's longer side, and its cell with the name under it.
const THUMBNAIL: usize = 64;
const CELL: Vec2 = vec2(78.0, 86.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Tab {
    #[default]
    Textures,
    Things,
    Problems,
}

#[derive(Default)]
pub struct Shelves {
    tab: Tab,
    searches: HashMap<Tab, String>,
    /// What paints and new walls get.
    pub texture: Option<String>,
    /// The key that the next texture chosen is for.
    pub wanted_for: Option<(Role, &'static str)>,
    /// What is placed; with none, the start.
    pub thing: Option<String>,
    /// By the picture's place in memory, which the catalogue keeps.
    thumbnails: HashMap<usize, TextureHandle>,
}

impl Shelves {
    pub fn follow(&mut self, tool: Tool) {
        self.wanted_for = None;
        self.tab = match (tool, self.tab) {
            (Tool::Things, _) => Tab::Things,
            (_, Tab::Things) => Tab::Textures,
            (_, tab) => tab,
        };
    }

    pub fn ask_for(&mut self, role: Role, key: &'static str) {
        (self.tab, self.wanted_for) = (Tab::Textures, Some((role, key)));
        self.searches.remove(&Tab::Textures);
    }

    /// After the catalogue has been made again.
    pub fn forget_pictures(&mut self) {
        self.thumbnails.clear();
    }

    fn thumbnail(&mut self, ui: &Ui, picture: &Picture, colours: &[[u8; 3]; 256]) -> SizedTexture {
        let handle = self.thumbnails.entry(std::ptr::from_ref(picture).addr()).or_insert_with(|| {
            let longer = picture.width.max(picture.height).max(THUMBNAIL);
            let size = [picture.width, picture.height].map(|side| (side * THUMBNAIL / longer).max(1));
            let pixel = |at: usize| {
                let at =
                    at / size[0] * picture.height / size[1] * picture.width + at % size[0] * picture.width / size[0];
                let [red, green, blue] = colours[usize::from(picture.indices[at])];
                if picture.opaque[at] { Color32::from_rgb(red, green, blue) } else { Color32::TRANSPARENT }
            };
            ui.ctx().load_texture(
                "thumbnail",
                ColorImage::new(size, (0..size[0] * size[1]).map(pixel).collect()),
                TextureOptions::NEAREST,
            )
        });
        SizedTexture::from_handle(handle)
    }

    /// A searchable sheet of names with their pictures. Gives the one that is clicked.
    fn sheet(
        &mut self,
        ui: &mut Ui,
        mut entries: Vec<(&str, Option<&Picture>)>,
        colours: &[[u8; 3]; 256],
        chosen: &str,
    ) -> Option<String> {
        let search = self.searches.entry(self.tab).or_default();
        ui.add(TextEdit::singleline(search).hint_text("Search").desired_width(f32::INFINITY));
        let search = fold(search);
        entries.retain(|(name, _)| name.contains(&search));
        let (across, mut clicked) = (((ui.available_width() - 12.0) / CELL.x).max(1.0) as usize, None);
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).show_rows(
            ui,
            CELL.y,
            entries.len().div_ceil(across),
            |ui, rows| {
                for row in entries.chunks(across).skip(rows.start).take(rows.len()) {
                    ui.horizontal(|ui| {
                        for &(name, picture) in row {
                            let response =
                                ui.add_sized(CELL, Button::selectable(name == chosen, "")).on_hover_text(name);
                            if let Some(image) = picture.map(|picture| self.thumbnail(ui, picture, colours)) {
                                let middle = response.rect.center_top() + vec2(0.0, THUMBNAIL as f32 / 2.0 + 4.0);
                                let place = Rect::from_min_size((middle - image.size / 2.0).round(), image.size);
                                ui.painter().image(
                                    image.id,
                                    place,
                                    Rect::from_min_size(egui::Pos2::ZERO, Vec2::splat(1.0)),
                                    Color32::WHITE,
                                );
                            } else {
                                ui.painter().circle_stroke(
                                    response.rect.center() - vec2(0.0, 8.0),
                                    14.0,
                                    (2.0, super::chart::GREEN),
                                );
                            }
                            let (foot, colour) =
                                (response.rect.center_bottom() - vec2(0.0, 2.0), ui.visuals().text_color());
                            ui.painter_at(response.rect).text(
                                foot,
                                Align2::CENTER_BOTTOM,
                                name,
                                FontId::proportional(11.0),
                                colour,
                            );
                            clicked = clicked.take().or(response.clicked().then(|| name.to_owned()));
                        }
                    });
                }
            },
        );
        clicked
    }
}

impl Editor {
    pub(super) fn shelves(&mut self, ui: &mut Ui) {
        let errors = self.problems.iter().any(|problem| problem.is_error);
        let problems = RichText::new(format!("Problems ({})", self.problems.len()));
        let problems = if errors { problems.color(ui.visuals().error_fg_color) } else { problems };
        ui.horizontal(|ui| {
            for (tab, label) in
                [(Tab::Textures, "Textures".into()), (Tab::Things, "Things".into()), (Tab::Problems, problems)]
            {
                ui.selectable_value(&mut self.shelves.tab, tab, label);
            }
        });
        match self.shelves.tab {
            Tab::Textures => self.texture_shelf(ui),
            Tab::Things => self.thing_shelf(ui),
            Tab::Problems => self.problem_list(ui),
        }
    }

    /// For a key's button.
    pub(super) fn swatch(&mut self, ui: &Ui, name: &str, key: &str) -> Option<Image<'static>> {
        let used_as =
            if ["floor_texture", "ceiling_texture"].contains(&key) { TextureUse::Flat } else { TextureUse::Wall };
        let art = &self.preview.catalogue.art;
        let picture = art.textures[self.preview.texture(name, used_as).0 as usize].at(0);
        (!name.is_empty()).then(|| {
            Image::new(self.shelves.thumbnail(ui, picture, art.palette.colours()))
                .maintain_aspect_ratio(false)
                .fit_to_exact_size(Vec2::splat(16.0))
        })
    }

    fn texture_shelf(&mut self, ui: &mut Ui) {
        ui.weak(match (self.shelves.wanted_for, self.eye.selected) {
            (Some(_), _) => "Click a texture for the key that is lit",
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
        let chosen = self.shelves.texture.clone().unwrap_or_default();
        let Some(texture) = self.shelves.sheet(ui, entries.collect(), catalogue.art.palette.colours(), &chosen) else {
            return;
        };
        match (self.shelves.wanted_for, self.eye.selected) {
            (Some((role, key)), _) => {
                drop(self.change_all(role, |plan, id| plan.set(id, key, Some(texture.clone().into()))))
            }
            (_, Some(hit)) => hit.paint(&mut self.document.plan, &texture, false),
            _ => {}
        }
        self.shelves.texture = Some(texture);
    }

    fn thing_shelf(&mut self, ui: &mut Ui) {
        const START: &str = "player start";
        ui.weak("Click a thing, then right-click the plan to place it");
        let (rules, art) = (&self.preview.catalogue.rules, &self.preview.catalogue.art);
        let placeable = rules.thing_kinds.iter().filter_map(|(kind, &id)| {
            if let Kind::Name(name) = kind { Some((name.as_str(), &rules[id])) } else { None }
        });
        // What flies from a weapon or marks a hit ends by itself, and is not for placing.
        let stays = |rule: &ThingRule| {
            rule.steps.clone().map(|step| rules[StepId(step)]).all(|step| step.next.is_some() || step.ticks.is_none())
        };
        let mut things = Vec::from_iter(
            placeable
                .filter(|(_, rule)| rule.health > 0 || rule.gift.is_some() || (stays(rule) && rule.death.is_none())),
        );
        things.sort_by_key(|(_, rule)| (rule.speed == 0.0, rule.gift.is_none()));
        let entries = things.into_iter().map(|(name, rule)| {
            (name, rule.idle.and_then(|step| art.front(rules[step].frame?)).map(|sprite| sprite.at(0)))
        });
        let chosen = self.shelves.thing.clone().unwrap_or_else(|| START.into());
        if let Some(kind) =
            self.shelves.sheet(ui, [(START, None)].into_iter().chain(entries).collect(), art.palette.colours(), &chosen)
        {
            (self.shelves.thing, self.hand.tool) = (Some(kind).filter(|kind| kind != START), Tool::Things);
        }
    }

    fn problem_list(&mut self, ui: &mut Ui) {
        const MOST_SHOWN: usize = 200;
        ui.weak(if self.problems.is_empty() { "The check finds nothing wrong" } else { "Click one to go there" });
        let mut place = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for problem in self.problems.iter().take(MOST_SHOWN) {
                let colour = if problem.is_error { ui.visuals().error_fg_color } else { ui.visuals().warn_fg_color };
                let label =
                    Label::new(RichText::new(&problem.message).color(colour)).selectable(false).sense(Sense::click());
                place = if ui.add(label).clicked() { problem.at } else { place };
                ui.separator();
            }
        });
        if let Some(at) = place {
            self.chart.go_to(at);
            self.selection = BTreeSet::from_iter(
                self.document.plan.items().filter(|(_, item)| item.place() == Some(at)).map(|(id, _)| Part::Item(id)),
            );
            let views = [-96.0, -32.0, 0.0].map(|ahead| at.moved(self.eye.camera.angle.direction(), ahead));
            let view = views.into_iter().find(|&view| self.preview.survey.sector_at(view).is_some());
            if let Some(view) = view {
                self.eye.stand_at(view, &self.preview);
            }
        }
    }
}
