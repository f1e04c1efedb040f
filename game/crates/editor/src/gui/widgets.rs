//! The small widgets that several panels and menus share.

use egui::{Button, KeyboardShortcut, Popup, PopupCloseBehavior, Response, ScrollArea, TextWrapMode, Ui, vec2};

const MAX_LIST_HEIGHT: f32 = 420.0;

/// A button that opens a list. It stands in for egui's `ComboBox`, whose list never grows again once it has shrunk.
pub struct DropDown<'a> {
    pub text: &'a str,
    pub width: f32,
}

impl DropDown<'_> {
    /// Any click closes the list.
    pub fn show(self, ui: &mut Ui, add_rows: impl FnOnce(&mut Ui)) -> Response {
        self.show_until(PopupCloseBehavior::CloseOnClick, ui, add_rows)
    }

    pub fn show_until(self, closing: PopupCloseBehavior, ui: &mut Ui, add_rows: impl FnOnce(&mut Ui)) -> Response {
        let size = vec2(self.width, ui.spacing().interact_size.y);
        let button = Button::new(self.text).right_text("⏷").truncate().min_size(size);
        let response = ui.allocate_ui(size, |ui| ui.add(button)).inner;
        Popup::menu(&response).width(self.width).close_behavior(closing).show(|ui| {
            ui.set_min_width(ui.available_width());
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            growing_list(MAX_LIST_HEIGHT).show(ui, add_rows);
        });
        response
    }
}

/// A scrolling list for a menu or a dialog, which is as tall as its rows up to `max_height`. A plain `ScrollArea` would
/// be no taller than it was the last time.
pub fn growing_list(max_height: f32) -> ScrollArea {
    ScrollArea::vertical().max_height(max_height).min_scrolled_height(max_height)
}

/// A menu's row, with its shortcut.
pub fn menu_row(ui: &Ui, label: &'static str, shortcut: &KeyboardShortcut) -> Button<'static> {
    let keys = ui.ctx().format_shortcut(shortcut).replace("OpenBracket", "[").replace("CloseBracket", "]");
    Button::new(label).shortcut_text(keys)
}
