//! The gauges for health, armour and ammunition in the frame's corners, and the player's keys.

use pilaster_api::World;
use pilaster_api::world::hud::HudPart;
use pilaster_api::world::{Picture, Player, SpriteId};

use crate::canvas::{BACKGROUND, GOLD, RED, UiCanvas};

/// These sizes are in dots.
const PLATE: [f64; 2] = [124.0, 44.0];
const MARGIN: f64 = 6.0;
const ICON: f64 = 30.0;
const ICON_MIDDLE: f64 = 24.0;
const DIGITS_LEFT: f64 = 48.0;
const DIGIT_WIDTH: f64 = 22.0;
/// Health is framed in red from this share of full health down.
const LOW_HEALTH: f64 = 0.25;

/// The pictures that all gauges share.
struct GaugeStyle<'a> {
    plate: Option<&'a Picture>,
    /// The digits 0 to 9, side by side.
    digits: Option<&'a Picture>,
}

pub fn draw(canvas: &mut UiCanvas<'_, '_>, world: World<'_>, player: &Player<'_>, is_hurt: bool) {
    let layout = world.hud_layout();
    let picture = |sprite: Option<SpriteId>| world.sprite_picture(sprite?);
    let style = GaugeStyle { plate: picture(layout.plate), digits: picture(layout.digits) };
    let width = canvas.size[0];
    let top = canvas.size[1] - MARGIN - PLATE[1];

    if !world.is_hidden(HudPart::Health) {
        if is_hurt || f64::from(player.health) <= LOW_HEALTH * f64::from(player.full_health) {
            canvas.fill([MARGIN - 3.0, top - 3.0], PLATE.map(|side| side + 6.0), RED);
        }
        style.draw(canvas, [MARGIN, top], picture(layout.health_icon), player.health as u32);
    }
    if player.armour > 0 && !world.is_hidden(HudPart::Armour) {
        style.draw(canvas, [MARGIN, top - PLATE[1] - MARGIN / 2.0], picture(layout.armour_icon), player.armour as u32);
    }
    if let Some(ammo) = player.held_weapon.and_then(|weapon| weapon.ammo)
        && !world.is_hidden(HudPart::Ammo)
    {
        style.draw(canvas, [width - MARGIN - PLATE[0], top], picture(ammo.icon), ammo.count);
    }
    if world.is_hidden(HudPart::Keys) {
        return;
    }
    for (place, key) in player.keys().filter(|key| key.is_owned).enumerate() {
        let middle = [width - MARGIN - ICON * (0.5 + place as f64), top - ICON * 0.6];
        match picture(key.icon) {
            Some(icon) => draw_icon(canvas, icon, middle),
            None => canvas.fill(middle.map(|along| along - ICON / 4.0), [ICON / 2.0; 2], key.colour),
        }
    }
}

impl GaugeStyle<'_> {
    fn draw(&self, canvas: &mut UiCanvas<'_, '_>, [left, top]: [f64; 2], icon: Option<&Picture>, value: u32) {
        let middle_y = top + PLATE[1] / 2.0;
        match self.plate {
            Some(plate) => canvas.centred(plate, [left + PLATE[0] / 2.0, middle_y], PLATE[0] / plate.width as f64),
            None => canvas.fill([left, top], PLATE, BACKGROUND),
        }
        if let Some(icon) = icon {
            draw_icon(canvas, icon, [left + ICON_MIDDLE, middle_y]);
        }
        let value = value.min(999) as usize;
        for (place, worth) in [100, 10, 1].into_iter().enumerate() {
            if value >= worth || worth == 1 {
                self.draw_digit(canvas, [left + DIGITS_LEFT + DIGIT_WIDTH * place as f64, top], value / worth % 10);
            }
        }
    }

    fn draw_digit(&self, canvas: &mut UiCanvas<'_, '_>, [left, top]: [f64; 2], digit: usize) {
        let Some(digits) = self.digits.filter(|digits| digits.width >= 10) else {
            canvas.text([left + DIGIT_WIDTH / 2.0, top + 12.0], &"0123456789"[digit..=digit], 3.0, GOLD);
            return;
        };
        let cell = digits.width / 10;
        let scale = DIGIT_WIDTH / cell as f64;
        let corner = [left, top + (PLATE[1] - digits.height as f64 * scale) / 2.0];
        canvas.picture(digits, digit * cell..(digit + 1) * cell, corner, scale, None);
    }
}

fn draw_icon(canvas: &mut UiCanvas<'_, '_>, icon: &Picture, middle: [f64; 2]) {
    canvas.centred(icon, middle, (ICON / icon.width.max(icon.height) as f64).min(1.5));
}
