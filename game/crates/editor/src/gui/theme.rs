//! The colours and spacing of the editor's widgets.

use egui::{Color32, CornerRadius, Style, vec2};

/// Changes egui's dark style into the editor's.
pub fn apply(style: &mut Style) {
    // egui's default buttons are small targets for the mouse.
    style.spacing.item_spacing = vec2(8.0, 4.0);
    style.spacing.button_padding = vec2(8.0, 2.0);
    style.spacing.interact_size = vec2(40.0, 20.0);

    // egui's default grey and red are too dim to read easily.
    style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(200);
    style.visuals.error_fg_color = Color32::from_rgb(255, 130, 120);

    let widgets = &mut style.visuals.widgets;
    widgets.inactive.weak_bg_fill = Color32::from_gray(50);
    for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active, &mut widgets.open] {
        state.corner_radius = CornerRadius::same(3);
        // SDL's software renderer drops pixels from a thinner tick or cross.
        state.fg_stroke.width = 2.0;
        state.expansion = 0.0;
    }
}
