//! The host functions that a plugin may call from `draw` and `render_world`.

use super::Blit;
use super::call::{CallbackPhase, HostCall};
use super::from_abi::{self, are_finite, blend_steps};
use super::game_text::GameText;
use super::tints::Tint;
use crate::Frame;
use crate::abi::{self, Host, Sprite, Text};

const MAX_TABLES: usize = 256;

fn with_frame(host: *mut Host, function: &str, draw: impl FnOnce(&mut HostCall<'_>, &mut Frame<'_>)) {
    // SAFETY: only the host functions below call this, with the `host` that the plugin passed back.
    let Some(call) = (unsafe { HostCall::from_host_in(host, CallbackPhase::Draw, function) }) else { return };
    let Some(canvas) = call.canvas else { return };
    let [width, height, stride] = [canvas.width, canvas.height, canvas.stride].map(|count| count as usize);
    // SAFETY: the canvas was made from a whole frame, and the plugin cannot use the pixels until this function returns.
    let pixels = unsafe { std::slice::from_raw_parts_mut(canvas.pixels, stride * height) };
    draw(call, &mut Frame::new(pixels, width, height, stride));
}

pub unsafe extern "C" fn draw_sprite(host: *mut Host, sprite: *const Sprite, x: f32, y: f32) {
    // SAFETY: the plugin's arguments are passed on, with four numbers for the part.
    unsafe { draw_sprite_part(host, sprite, [0, 0, u32::MAX, u32::MAX].as_ptr(), x, y) }
}

pub unsafe extern "C" fn draw_sprite_part(host: *mut Host, sprite: *const Sprite, part: *const u32, x: f32, y: f32) {
    with_frame(host, "draw_sprite", |call, frame| {
        // SAFETY: the plugin guarantees that `sprite` is null or valid, and that `part` is null or has four numbers.
        let arguments = unsafe { call.read_sprite(sprite).zip(part.cast::<[u32; 4]>().as_ref()) };
        if let Some((sprite, part)) = arguments
            && let Some(blit) = sprite_blit(call, &sprite, part.map(|texels| texels as usize))
            && are_finite(&[x, y])
        {
            blit.draw(frame, [x, y], call.colours);
        }
    });
}

/// Gives `None` if there is nothing to see.
fn sprite_blit<'a>(call: &'a HostCall<'_>, sprite: &Sprite, [x, y, width, height]: [usize; 4]) -> Option<Blit<'a>> {
    let context = call.context?;
    let picture = call.declared.pictures.choose_frame(sprite, || 0.0, context.world, context.view.seconds)?.picture();
    let texel_count = [width.min(picture.width.saturating_sub(x)), height.min(picture.height.saturating_sub(y))];
    let is_centred = sprite.flags & abi::PILASTER_CENTRED != 0;
    let middle = texel_count.map(|count| count as f32 / 2.0);
    let scale = from_abi::visible_scale(sprite).filter(|_| !texel_count.contains(&0))?;
    Some(Blit {
        first_texel: [x, y],
        texel_count,
        anchor: if is_centred { middle } else { from_abi::anchor(sprite, picture, [0.0; 2]) },
        tint: Tint::of(sprite, call.colours),
        light: sprite.own_light().unwrap_or(u8::MAX),
        opacity: blend_steps(sprite.opacity),
        ..Blit::new(picture, scale)
    })
}

pub unsafe extern "C" fn draw_game_text(
    host: *mut Host,
    x: f32,
    y: f32,
    text: Text<'_>,
    font: u32,
    height: f32,
    colour: u8,
) {
    with_frame(host, "draw_game_text", |call, frame| {
        if let Some(context) = call.context
            && let Some(lettering) = GameText::new(context.world, font, height)
            && are_finite(&[x, y])
        {
            lettering.draw(frame, [x, y], &text.lossy(), colour, call.colours);
        }
    });
}

pub unsafe extern "C" fn fill_rect(host: *mut Host, x: i32, y: i32, width: u32, height: u32, colour: u8) {
    with_frame(host, "fill_rect", |_, frame| frame.fill_rect(x, y, width, height, colour));
}

pub unsafe extern "C" fn draw_line(host: *mut Host, x0: i32, y0: i32, x1: i32, y1: i32, thickness: u32, colour: u8) {
    with_frame(host, "draw_line", |_, frame| frame.draw_line([x0, y0], [x1, y1], thickness, colour));
}

pub unsafe extern "C" fn draw_text(host: *mut Host, x: i32, y: i32, text: Text<'_>, scale: u32, colour: u8) {
    with_frame(host, "draw_text", |_, frame| frame.draw_text(x, y, &text.lossy(), scale, colour));
}

pub unsafe extern "C" fn recolour(host: *mut Host, x: i32, y: i32, width: u32, height: u32, table: *const u8) {
    // SAFETY: the plugin guarantees that `table` points to 256 bytes. They are copied, because they might lie inside
    // the frame.
    let Some(table) = (unsafe { table.cast::<[u8; 256]>().as_ref() }).copied() else { return };
    with_frame(host, "recolour", |call, frame| {
        call.services.recolour(&mut frame.rows_within([x.into(), y.into()], [width.into(), height.into()]), &table);
    });
}

pub unsafe extern "C" fn recolour_by_depth(host: *mut Host, tables: *const u8, count: usize, reach: f32) {
    with_frame(host, "recolour_by_depth", |call, frame| {
        let depth = call.canvas.map_or(std::ptr::null(), |canvas| canvas.depth);
        // SAFETY: the plugin guarantees `count` tables, and the canvas has one depth value per pixel.
        let (tables, depth) =
            unsafe { (abi::slice(tables.cast(), count), abi::slice(depth, frame.width() * frame.height())) };
        if !call.declared.wants_depth() {
            call.fail("`recolour_by_depth` needs depth; call `request_depth` in `update`, in every frame".into());
        } else if tables.len() > MAX_TABLES {
            call.fail(format!("`recolour_by_depth` was given {count} tables, and the limit is {MAX_TABLES}"));
        } else if !tables.is_empty() && !depth.is_empty() {
            // The scale must be at least `count`, so that the sky always uses the last table.
            let scale = ((65536.0 * count as f32 / reach).ceil() as u16).max(count as u16);
            call.services.recolour_by_depth(frame, depth, tables, scale);
        }
    });
}
