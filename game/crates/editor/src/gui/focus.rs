//! Tells where the keyboard's focus is.

use egui::{TextEdit, Ui};

/// Whether a text or number field has the focus. A button can have the focus too, but takes no typing.
pub fn is_field_focused(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused()).is_some_and(|id| TextEdit::load_state(ui.ctx(), id).is_some())
}

/// Whether a mouse button was pressed in this frame, outside the widget that has the keyboard focus.
pub fn is_pressed_outside_focus(ui: &Ui) -> bool {
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
    let press = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_pressed()));
    focused.zip(press).is_some_and(|(focused, press)| !focused.rect.contains(press))
}
