//! Translates SDL's events into egui's events.

use egui::{Key, Modifiers, MouseWheelUnit, PointerButton, pos2, vec2};
use sdl2::VideoSubsystem;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Mod, Scancode};
use sdl2::mouse::MouseButton;

fn modifiers(held: Mod) -> Modifiers {
    let ctrl = held.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD);
    let mac_cmd = cfg!(target_os = "macos") && held.intersects(Mod::LGUIMOD | Mod::RGUIMOD);
    let command = if cfg!(target_os = "macos") { mac_cmd } else { ctrl };
    Modifiers {
        alt: held.intersects(Mod::LALTMOD),
        ctrl,
        shift: held.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD),
        mac_cmd,
        command,
    }
}

/// Identifies a key by its label. If the label is not Latin, as on a Russian layout, the key's position on a US
/// keyboard is used instead.
fn key(label: Option<Keycode>, place: Option<Scancode>) -> Option<Key> {
    let named = |name: &str| Key::from_name(name.trim_start_matches("Keypad "));
    match label.map(Keycode::name) {
        Some(name) if !name.is_empty() && name.is_ascii() => named(&name),
        _ => named(place?.name()),
    }
}

/// Translates one SDL event. `scale` is the number of egui points per window unit.
pub fn translate(event: &Event, scale: f32, held: &mut Modifiers, video: &VideoSubsystem) -> Vec<egui::Event> {
    let place = |x: i32, y: i32| pos2(x as f32, y as f32) * scale;
    match *event {
        Event::MouseMotion { x, y, .. } => vec![egui::Event::PointerMoved(place(x, y))],
        Event::MouseButtonDown { mouse_btn, x, y, .. } | Event::MouseButtonUp { mouse_btn, x, y, .. } => {
            let button = match mouse_btn {
                MouseButton::Left => PointerButton::Primary,
                MouseButton::Right => PointerButton::Secondary,
                MouseButton::Middle => PointerButton::Middle,
                _ => return Vec::new(),
            };
            let pressed = matches!(event, Event::MouseButtonDown { .. });
            vec![egui::Event::PointerButton { pos: place(x, y), button, pressed, modifiers: *held }]
        }
        Event::MouseWheel { precise_x, precise_y, .. } => vec![egui::Event::MouseWheel {
            unit: MouseWheelUnit::Line,
            delta: vec2(-precise_x, precise_y),
            modifiers: *held,
        }],
        Event::KeyDown { keycode, scancode, keymod, repeat, .. }
        | Event::KeyUp { keycode, scancode, keymod, repeat, .. } => {
            let key = key(keycode, scancode);
            let modifiers = modifiers(keymod);
            let pressed = matches!(event, Event::KeyDown { .. });
            *held = modifiers;
            let clipboard = match key.filter(|_| pressed && modifiers.command) {
                Some(Key::C) => Some(egui::Event::Copy),
                Some(Key::X) => Some(egui::Event::Cut),
                Some(Key::V) => video.clipboard().clipboard_text().ok().map(egui::Event::Paste),
                _ => None,
            };
            let key_event = key.map(|key| egui::Event::Key { key, physical_key: None, pressed, repeat, modifiers });
            [key_event, clipboard].into_iter().flatten().collect()
        }
        Event::Window { win_event: WindowEvent::FocusGained, .. } => vec![egui::Event::WindowFocused(true)],
        Event::TextInput { ref text, .. } => vec![egui::Event::Text(text.clone())],
        Event::Window { win_event: WindowEvent::Leave, .. } => vec![egui::Event::PointerGone],
        Event::Window { win_event: WindowEvent::FocusLost, .. } => {
            *held = Modifiers::NONE;
            vec![egui::Event::WindowFocused(false)]
        }
        _ => Vec::new(),
    }
}
