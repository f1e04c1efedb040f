//! The asset browser's state, and its searchable grids of thumbnails.

use std::collections::{BTreeSet, HashMap};

use egui::load::SizedTexture;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Button, Color32, ColorImage, FontId, Key, Layout, Pos2, Rect, Response, ScrollArea, TextEdit, TextureHandle,
    TextureOptions, Ui, Vec2, vec2,
};
use formats::Catalogue;
use world::Picture;

use super::panel_state::Subject;
use super::pointer_tool::Tool;
use super::widgets::DropDown;
use crate::core::{BrowserItem, Search};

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

pub struct AssetBrowser {
    pub tab: BrowserTab,
    pub textures: ItemGrid,
    pub things: ItemGrid,
    /// The current texture, used for painting and for new walls.
    pub texture: Option<String>,
    /// The property that the next chosen texture will be assigned to.
    pub target_property: Option<(Subject, &'static str)>,
    /// The kind of thing to place. `None` places the player start.
    pub thing: Option<String>,
    pub thumbnails: Thumbnails,
}

impl Default for AssetBrowser {
    fn default() -> Self {
        Self {
            tab: BrowserTab::default(),
            textures: ItemGrid { search_hint: "Search by name", ..ItemGrid::default() },
            things: ItemGrid { search_hint: "Search by name, title or number", ..ItemGrid::default() },
            texture: None,
            target_property: None,
            thing: None,
            thumbnails: Thumbnails::default(),
        }
    }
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

    pub fn choose_texture_for(&mut self, subject: Subject, key: &'static str) {
        self.tab = BrowserTab::Textures;
        self.target_property = Some((subject, key));
        self.textures.typed.clear();
    }

    /// Forgets all that came from the catalogue. Call this after the catalogue is reloaded.
    pub fn clear_thumbnails(&mut self) {
        self.thumbnails.0.clear();
        self.textures.items.clear();
        self.things.items.clear();
    }
}

/// Thumbnails by the address of their picture. The addresses stay valid while the catalogue and the items live.
#[derive(Default)]
pub struct Thumbnails(HashMap<usize, TextureHandle>);

impl Thumbnails {
    pub fn get(&mut self, ui: &Ui, picture: &Picture, colours: &[[u8; 3]; 256]) -> SizedTexture {
        let handle = self.0.entry(std::ptr::from_ref(picture).addr()).or_insert_with(|| {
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
}

/// What is being chosen from a grid.
pub struct GridChoice<'a> {
    /// The name of the item to highlight.
    pub current: &'a str,
    /// A name that no item has can be chosen by typing it.
    pub takes_any_name: bool,
}

/// A grid of textures or things, with its search field and its filters.
#[derive(Default)]
pub struct ItemGrid {
    /// Empty until the grid is first shown.
    pub items: Vec<BrowserItem>,
    search_hint: &'static str,
    typed: String,
    /// `None` shows every category.
    category: Option<&'static str>,
    shows_only_used: bool,
}

/// What the user did with a grid's search field and filters in one frame.
#[derive(Default)]
struct FilterInput {
    is_changed: bool,
    is_entered: bool,
}

impl ItemGrid {
    /// Returns the name that was chosen. `used_names` gives the names of the items that the map uses.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        catalogue: &Catalogue,
        thumbnails: &mut Thumbnails,
        choice: GridChoice<'_>,
        used_names: &dyn Fn() -> BTreeSet<String>,
    ) -> Option<String> {
        let input = ui.push_id(self.search_hint, |ui| self.filters(ui)).inner;
        let used = self.shows_only_used.then(used_names);
        let passes_filters = |item: &&BrowserItem| {
            self.category.is_none_or(|category| category == item.category)
                && used.as_ref().is_none_or(|used| used.contains(&item.name))
        };
        let found = Search::new(&self.typed).find(self.items.iter().filter(passes_filters));
        let typed = self.typed.trim();
        if found.is_empty() {
            let is_filtered = self.category.is_some() || self.shows_only_used;
            ui.label(if is_filtered { "Nothing matches with these filters" } else { "Nothing matches" });
            let is_taken = choice.takes_any_name
                && !typed.is_empty()
                && ui.button(format!("Use the name \"{typed}\"")).on_hover_text("For example, of a colormap").clicked();
            return is_taken.then(|| typed.to_owned());
        }
        let mut chosen = (input.is_entered && !typed.is_empty()).then(|| found[0].name.clone());
        let across = ((ui.available_width() - 12.0) / CELL.x).max(1.0) as usize;
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        let mut scroll_area = ScrollArea::vertical().id_salt(self.search_hint).auto_shrink(false);
        if input.is_changed {
            scroll_area = scroll_area.vertical_scroll_offset(0.0);
        }
        scroll_area.show_rows(ui, CELL.y, found.len().div_ceil(across), |ui, rows| {
            for row in found.chunks(across).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    for item in row {
                        let colours = catalogue.art.palette.colours();
                        let image = item.picture(catalogue).map(|picture| thumbnails.get(ui, picture, colours));
                        if cell(ui, item, image, item.name.eq_ignore_ascii_case(choice.current)).clicked() {
                            chosen = Some(item.name.clone());
                        }
                    }
                });
            }
        });
        chosen
    }

    fn filters(&mut self, ui: &mut Ui) -> FilterInput {
        let mut categories = Vec::new();
        for item in self.items.iter().rev() {
            if !categories.contains(&item.category) {
                categories.insert(0, item.category);
            }
        }
        let mut input = FilterInput::default();
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let used = ui.toggle_value(&mut self.shows_only_used, "In this map");
                input.is_changed |= used.on_hover_text("Shows only what this map uses").changed();
                if categories.len() > 1 {
                    DropDown { text: self.category.unwrap_or("All"), width: 84.0 }.show(ui, |ui| {
                        for category in [None].into_iter().chain(categories.iter().copied().map(Some)) {
                            let label = category.unwrap_or("All");
                            input.is_changed |= ui.selectable_value(&mut self.category, category, label).changed();
                        }
                    });
                }
                let field = TextEdit::singleline(&mut self.typed).id_salt("search").hint_text(self.search_hint);
                let field = ui.add(field.desired_width(f32::INFINITY));
                input.is_changed |= field.changed();
                input.is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            });
        });
        input
    }
}

fn cell(ui: &mut Ui, item: &BrowserItem, image: Option<SizedTexture>, is_current: bool) -> Response {
    let response = ui.add_sized(CELL, Button::selectable(is_current, ""));
    if let Some(image) = image {
        let middle = response.rect.center_top() + vec2(0.0, THUMBNAIL_SIZE as f32 / 2.0 + 4.0);
        let place = Rect::from_min_size((middle - image.size / 2.0).round(), image.size);
        ui.painter().image(image.id, place, Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0)), Color32::WHITE);
    }
    let colour = ui.visuals().text_color();
    let mut name = LayoutJob::simple_singleline(item.name.clone(), FontId::proportional(11.0), colour);
    name.wrap = TextWrapping::truncate_at_width(CELL.x - 2.0);
    let name = ui.painter().layout_job(name);
    let corner = response.rect.center_bottom() - vec2(name.size().x / 2.0, name.size().y + 2.0);
    ui.painter().galley(corner, name, colour);
    response.on_hover_ui(|ui| {
        ui.strong(&item.name);
        ui.label(&item.details);
    })
}
