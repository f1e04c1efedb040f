//! A compact HUD in place of the game's own. This plugin shows how to hide the HUD, how to read the player, and how to
//! draw with the game's own fonts and pictures.

mod painter;

use painter::{Align, Painter};
use pilaster_api::plugin::{Canvas, Event, EventKind, Font, Layer, PictureId, Plugin, Result, Scene, Setup, World};

/// These sizes are in dots. See [`Painter`].
const MARGIN: f32 = 8.0;
const PANEL: [f32; 2] = [128.0, 40.0];
const SMALL_TEXT: f32 = 8.5;
const LINE_HEIGHT: f32 = 15.0;

const MESSAGE_SECONDS: f32 = 4.0;
const MAX_MESSAGE_LINES: usize = 5;
const HURT_SECONDS: f32 = 0.6;
const WHITE: [u8; 3] = [240, 232, 210];
const GREY: [u8; 3] = [130, 125, 115];
const RED: [u8; 3] = [230, 50, 35];
const GREEN: [u8; 3] = [110, 200, 90];
const BLUE: [u8; 3] = [100, 160, 240];

struct MessageLine {
    text: String,
    seconds_left: f32,
}

struct Hud {
    size: f32,
    accent: [u8; 3],
    shows_tally: bool,
    shade: [u8; 256],
    messages: Vec<MessageLine>,
    /// The direction that the last hit on the player came from, and how much longer it is shown.
    hurt_bearing: f32,
    hurt_seconds_left: f32,
}

impl Plugin for Hud {
    const LAYER: Layer = Layer::OverHud;

    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        setup.label("colour", "Accent colour", "The colour of the crosshair, the ammunition and the weapon in use.");
        setup.label("tally", "Tally", "Shows the kills and secrets so far, and the time.");
        Ok(Self {
            size: setup.number("size", 1.0, 0.5..=2.0),
            accent: setup.colour("colour", [255, 195, 70]),
            shows_tally: setup.flag("tally", true),
            shade: setup.palette().tint([0; 3], 0.6),
            messages: Vec::new(),
            hurt_bearing: 0.0,
            hurt_seconds_left: 0.0,
        })
    }

    fn event(&mut self, world: &World<'_>, event: &Event<'_>) {
        match event.kind() {
            EventKind::MapStart => {
                self.messages.clear();
                self.hurt_seconds_left = 0.0;
                self.add_message(world.map_title(), MESSAGE_SECONDS);
            }
            EventKind::Message | EventKind::Pickup => {
                self.add_message(event.message(), event.amount.max(MESSAGE_SECONDS))
            }
            EventKind::Damage if event.target() == Some(world.player().id) => {
                if let Some([east, north, _]) = event.direction() {
                    self.hurt_bearing = (-north).atan2(-east);
                    self.hurt_seconds_left = HURT_SECONDS;
                }
            }
            _ => {}
        }
    }

    fn update(&mut self, world: &World<'_>, scene: &mut Scene<'_>) {
        scene.hide_hud();
        self.hurt_seconds_left -= world.delta_seconds();
        for message in &mut self.messages {
            message.seconds_left -= world.delta_seconds();
        }
        self.messages.retain(|message| message.seconds_left > 0.0);
    }

    fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        let mut painter = Painter::new(world, canvas, &self.shade, self.size);
        self.draw_health(world, &mut painter);
        self.draw_weapons(world, &mut painter);
        if !world.is_automap_open() && world.player().health > 0 {
            self.draw_crosshair(world, &mut painter);
        }
        for (index, message) in self.messages.iter().enumerate() {
            let top = [painter.width / 2.0, 3.0 * MARGIN + LINE_HEIGHT * index as f32];
            painter.label(top, Align::Middle, &message.text, WHITE);
        }
    }
}

impl Hud {
    /// A line that is showing already moves to the end, so that a repeated message does not fill the log.
    fn add_message(&mut self, text: &str, seconds: f32) {
        for line in text.lines().filter(|line| !line.is_empty()) {
            self.messages.retain(|old| old.text != line);
            self.messages.push(MessageLine { text: line.to_owned(), seconds_left: seconds });
        }
        self.messages.drain(..self.messages.len().saturating_sub(MAX_MESSAGE_LINES));
    }

    /// Draws the bottom left corner: health and armour, and over them the tally and the power-ups.
    fn draw_health(&self, world: &World<'_>, painter: &mut Painter<'_, '_>) {
        let player = world.player();
        let mut top = painter.height - MARGIN - PANEL[1];
        let share = player.health as f32 / player.full_health as f32;
        let colour = if share > 0.25 { GREEN } else { RED };
        draw_gauge(painter, [MARGIN, top], Some(PictureId::HEALTH_ICON), "Health", player.health, share, colour);
        if player.armour > 0 {
            top -= PANEL[1] + 2.0;
            let share = player.armour as f32 / 100.0;
            draw_gauge(painter, [MARGIN, top], Some(PictureId::ARMOUR_ICON), "Armour", player.armour, share, BLUE);
        }

        let mut lines = Vec::new();
        if self.shows_tally {
            let tally = world.tally();
            let seconds = world.seconds() as u32;
            lines.push(format!("Time {}:{:02}", seconds / 60, seconds % 60));
            lines.push(format!("Secrets {}/{}", tally.secrets, tally.total_secrets));
            lines.push(format!("Kills {}/{}", tally.kills, tally.total_kills));
        }
        for power in world.powers().filter(|power| power.seconds_left.is_finite()) {
            lines.push(format!("{} {:.0}", power.name().replace('_', " "), power.seconds_left.ceil()));
        }
        for line in lines {
            top -= LINE_HEIGHT;
            painter.label([MARGIN, top - 1.0], Align::Left, &line, WHITE);
        }
    }

    /// Draws the bottom right corner: ammunition, and over it the weapons' slots and the keys.
    fn draw_weapons(&self, world: &World<'_>, painter: &mut Painter<'_, '_>) {
        let right = painter.width - MARGIN;
        let mut top = painter.height - MARGIN;
        if let Some(ammo) = world.held_ammo() {
            top -= PANEL[1];
            let share = ammo.count as f32 / ammo.limit as f32;
            draw_gauge(
                painter,
                [right - PANEL[0], top],
                ammo.icon(),
                ammo.name(),
                ammo.count as i32,
                share,
                self.accent,
            );
        }

        top -= 18.0;
        let held = world.player().weapon();
        let mut left = right + 2.0;
        for slot in (1..=9).rev() {
            let in_slot = || world.weapons().filter(|weapon| weapon.is_owned && weapon.slot == slot);
            if in_slot().next().is_none() {
                continue;
            }
            let is_held = in_slot().any(|weapon| Some(weapon.name()) == held);
            left -= 18.0;
            painter.darken([left, top], [16.0, 16.0]);
            painter.text([left + 8.0, top + 2.5], Align::Middle, &slot.to_string(), Font::Text, SMALL_TEXT, WHITE);
            painter.fill([left, top + 14.0], [16.0, 2.0], if is_held { self.accent } else { GREY });
        }

        for (index, key) in world.keys().filter(|key| key.is_owned).enumerate() {
            let middle = [right - 12.0 - 24.0 * index as f32, top - 15.0];
            if !painter.icon(key.icon(), middle, 22.0) {
                painter.fill([middle[0] - 6.0, middle[1] - 8.0], [12.0, 18.0], [0; 3]);
                painter.fill([middle[0] - 5.0, middle[1] - 7.0], [10.0, 16.0], key.colour);
            }
        }
    }

    /// Draws a cross where the player's shots go. After a hit, the arm on the attacker's side is red.
    fn draw_crosshair(&self, world: &World<'_>, painter: &mut Painter<'_, '_>) {
        let aim = world.player().camera();
        let far_point = aim.point([2000.0, 0.0, 0.0]);
        let target = world.trace(aim.position, far_point).map_or(far_point, |hit| hit.position);
        let Some([x, y]) = painter.place_of(target) else { return };
        let (hurt_left, hurt_ahead) = (self.hurt_bearing - aim.angle).sin_cos();
        for [right, down] in [[0.0_f32, -1.0], [-1.0, 0.0], [0.0, 1.0], [1.0, 0.0]] {
            let faces_attacker = self.hurt_seconds_left > 0.0 && -right * hurt_left - down * hurt_ahead > 0.5;
            let (length, colour) = if faces_attacker { (14.0, RED) } else { (4.0, self.accent) };
            let size = [right, down].map(|along| if along == 0.0 { 1.5 } else { length });
            let reach = 3.0 + length / 2.0;
            let corner = [x + right * reach - size[0] / 2.0, y + down * reach - size[1] / 2.0];
            painter.fill(corner.map(|along| along - 0.7), size.map(|along| along + 1.4), [0; 3]);
            painter.fill(corner, size, colour);
        }
    }
}

/// Draws a panel with a number and a bar. It shows its icon, or its name if the game has no such icon.
fn draw_gauge(
    painter: &mut Painter<'_, '_>,
    [left, top]: [f32; 2],
    icon: Option<PictureId>,
    name: &str,
    value: i32,
    share: f32,
    colour: [u8; 3],
) {
    painter.darken([left, top], PANEL);
    if !painter.icon(icon, [left + 20.0, top + 17.0], 24.0) {
        painter.text([left + 6.0, top + 19.0], Align::Left, name, Font::Text, SMALL_TEXT, WHITE);
    }
    painter.text([left + PANEL[0] - 6.0, top + 5.0], Align::Right, &value.to_string(), Font::Digits, 22.0, WHITE);
    let bar = [left + 6.0, top + PANEL[1] - 8.0];
    let length = PANEL[0] - 12.0;
    painter.fill(bar, [length, 4.0], [30, 28, 25]);
    if share > 0.0 {
        painter.fill(bar, [length * share.min(1.0), 4.0], colour);
    }
}

pilaster_api::export_plugin!(Hud);

#[cfg(test)]
mod tests {
    use pilaster_api::plugin::{Harness, HudPart};

    use super::*;

    #[test]
    fn the_health_bar_shortens_and_turns_red() {
        let mut harness = Harness::<Hud>::new(&[]).unwrap();
        // A dot is one pixel here, and the bar runs from x = 14 to x = 130.
        let mut bar_at = |health: i32| {
            harness.player_mut().health = health;
            harness.frame(640, 400, 0.0);
            [20, 120].map(|x| harness.colour_at(x, 386))
        };
        assert_eq!(bar_at(100), [[102, 204, 102]; 2]);
        let [start, end] = bar_at(20);
        assert!(start == [255, 51, 51] && end[1] < 40, "{start:?} {end:?}");
        assert!(harness.is_hidden(HudPart::Health) && harness.is_hidden(HudPart::Messages));
        assert!(!harness.is_hidden(HudPart::Weapon));
    }

    #[test]
    fn the_score_and_each_timed_power_are_shown() {
        let mut harness = Harness::<Hud>::new(&[]).unwrap();
        let picture = |harness: &mut Harness<Hud>| {
            harness.frame(640, 400, 0.0);
            harness.pixels().to_vec()
        };
        let at_first = picture(&mut harness);
        harness.player_mut().powers.push(("map".into(), f32::INFINITY));
        assert!(picture(&mut harness) == at_first);
        harness.player_mut().powers.push(("haste".into(), 20.0));
        let with_power = picture(&mut harness);
        harness.set_tally([3, 9], [0, 0], [1, 2]);
        assert!(with_power != at_first && picture(&mut harness) != with_power);
    }

    #[test]
    fn a_repeated_message_has_one_line_until_its_time_is_up() {
        let mut harness = Harness::<Hud>::new(&[]).unwrap();
        harness.frame(320, 200, 5.0);
        for _ in 0..3 {
            harness.send(Event::new(EventKind::Pickup, "bolts", [0.0; 3]).with_message("Bolts"));
        }
        harness.frame(320, 200, 3.0);
        assert_eq!(harness.plugin().messages.len(), 1);
        harness.frame(320, 200, 2.0);
        assert!(harness.plugin().messages.is_empty());
    }
}
