//! The asset browser's state, and its searchable grid of thumbnails.

use std::collections::HashMap;

use egui::load::SizedTexture;
use egui::{
    Align2, Button, Color32, ColorImage, FontId, Rect, ScrollArea, TextEdit, TextureHandle, TextureOptions, Ui, Vec2,
    vec2,
};
use formats::fold_name;
use world::Picture;

use super::pointer_tool::Tool;
use crate::core::EntryRole;

/// The longer side of a thumbnail, in screen points.
const THUMBNAIL_SIZE: usize = 64;
/// The size of a cell, which holds a thumbnail with its name below, in screen points.
const CELL: Vec2 = vec2(78.0, 86.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BrowserTab {
    #[default]
    Textures,
    Things,
    Problems,
}

#[derive(Default)]
pub struct AssetBrowser {
    pub tab: BrowserTab,
    searches: HashMap<BrowserTab, String>,
    /// The current texture, used for painting and for new walls.
    pub texture: Option<String>,
    /// The property that the next chosen texture will be assigned to.
    pub target_property: Option<(EntryRole, &'static str)>,
    /// The kind of thing to place. `None` places the player start.
    pub thing: Option<String>,
    /// Thumbnails by the address of their picture. The addresses stay valid while the catalogue lives.
    thumbnails: HashMap<usize, TextureHandle>,
}

impl AssetBrowser {
    pub fn tool_changed(&mut self, tool: Tool) {
        self.target_property = None;
        self.tab = match (tool, self.tab) {
            (Tool::Things, _) => BrowserTab::Things,
            (_, BrowserTab::Things) => BrowserTab::Textures,
            (_, tab) => tab,
        };
    }

    pub fn choose_texture_for(&mut self, role: EntryRole, key: &'static str) {
        self.tab = BrowserTab::Textures;
        self.target_property = Some((role, key));
        self.searches.remove(&BrowserTab::Textures);
    }

    /// Empties the thumbnail cache. Call this after the catalogue is reloaded.
    pub fn clear_thumbnails(&mut self) {
        self.thumbnails.clear();
    }

    pub fn thumbnail(&mut self, ui: &Ui, picture: &Picture, colours: &[[u8; 3]; 256]) -> SizedTexture {
        let handle = self.thumbnails.entry(std::ptr::from_ref(picture).addr()).or_insert_with(|| {
            let longer = picture.width.max(picture.height).max(THUMBNAIL_SIZE);
            let size = [picture.width, picture.height].map(|side| (side * THUMBNAIL_SIZE / longer).max(1));
            let pixel = |at: usize| {
                let row = at / size[0] * picture.height / size[1];
                let column = at % size[0] * picture.width / size[0];
                let at = row * picture.width + column;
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

    /// Shows a searchable grid of names and pictures. Returns the name that was clicked.
    pub fn thumbnail_grid(
        &mut self,
        ui: &mut Ui,
        mut entries: Vec<(&str, Option<&Picture>)>,
        colours: &[[u8; 3]; 256],
        chosen: &str,
    ) -> Option<String> {
        let search = self.searches.entry(self.tab).or_default();
        ui.add(TextEdit::singleline(search).hint_text("Search").desired_width(f32::INFINITY));
        let search = fold_name(search);
        entries.retain(|(name, _)| name.contains(&search));
        let across = ((ui.available_width() - 12.0) / CELL.x).max(1.0) as usize;
        let mut clicked = None;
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
                                let middle = response.rect.center_top() + vec2(0.0, THUMBNAIL_SIZE as f32 / 2.0 + 4.0);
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
                                    (2.0, super::viewport_2d::GREEN),
                                );
                            }
                            let foot = response.rect.center_bottom() - vec2(0.0, 2.0);
                            let colour = ui.visuals().text_color();
                            ui.painter_at(response.rect).text(
                                foot,
                                Align2::CENTER_BOTTOM,
                                name,
                                FontId::proportional(11.0),
                                colour,
                            );
                            if clicked.is_none() && response.clicked() {
                                clicked = Some(name.to_owned());
                            }
                        }
                    });
                }
            },
        );
        clicked
    }
}
