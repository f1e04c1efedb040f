//! Replaces the HUD with one of its own: a health bar, the ammunition, the kills and the latest message.
//!
//! `cargo run --release --example own_hud` writes the picture to own_hud.ppm.

use std::time::Duration;

use pilaster::api::{Frame, HeadlessBackend, Overlay, OverlayContext};
use pilaster::{BuiltInOverlay, Game, Options};

const WIDTH: usize = 640;
const HEIGHT: usize = 480;
const BAR_WIDTH: i32 = 200;
const GREEN: [u8; 3] = [40, 220, 40];

#[derive(Default)]
struct BarHud {
    message: String,
}

impl Overlay for BarHud {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let world = context.world();
        let Some(player) = world.player() else { return };
        if let Some(event) = world.events().filter(|event| !event.message.is_empty()).last() {
            self.message = event.message.to_owned();
        }

        let [black, white, green] = [[0; 3], [255; 3], GREEN].map(|colour| world.palette().nearest(colour));
        let bottom = frame.height() as i32;
        let filled = BAR_WIDTH * player.health.min(player.full_health) / player.full_health;
        frame.fill_rect(8, bottom - 28, BAR_WIDTH as u32 + 4, 20, black);
        frame.fill_rect(10, bottom - 26, filled as u32, 16, green);

        let kills = world.tally().kills;
        let mut text = format!("Kills {}/{}", kills.count, kills.total);
        if let Some(ammo) = player.held_weapon.and_then(|weapon| weapon.ammo) {
            text += &format!("   {} {}", ammo.count, ammo.name);
        }
        frame.draw_text(10, bottom - 50, &text, 2, white);
        frame.draw_text(10, 10, &self.message, 2, white);
    }
}

fn draw_one_frame(hud: impl Overlay + 'static) -> Result<HeadlessBackend, pilaster::Error> {
    let mut game = Game::open(&Options::default().with_map("temple"))?;
    game.replace_overlay(BuiltInOverlay::Hud, hud);
    let mut backend = HeadlessBackend::new(WIDTH, HEIGHT);
    _ = game.step(&mut backend, Duration::ZERO)?;
    Ok(backend)
}

fn main() -> Result<(), pilaster::Error> {
    let backend = draw_one_frame(BarHud::default())?;
    let mut file = format!("P6 {WIDTH} {HEIGHT} 255\n").into_bytes();
    file.extend(backend.front_buffer().iter().flat_map(|&index| backend.palette().colours()[usize::from(index)]));
    Ok(std::fs::write("own_hud.ppm", file)?)
}

#[test]
fn the_bar_is_full_and_nothing_of_the_usual_hud_is_left() {
    let own = draw_one_frame(BarHud::default()).unwrap();
    let none = draw_one_frame(pilaster::api::NoOverlay).unwrap();
    let bar = &own.front_buffer()[(HEIGHT - 20) * WIDTH + 10..][..BAR_WIDTH as usize];
    assert!(bar.iter().all(|&index| index == own.palette().nearest(GREEN)));

    // The usual HUD has a crosshair, the map's title and an ammunition gauge, all outside the new HUD's corner.
    let mut usual = HeadlessBackend::new(WIDTH, HEIGHT);
    _ = Game::open(&Options::default().with_map("temple")).unwrap().step(&mut usual, Duration::ZERO).unwrap();
    let upper_rows = ..(HEIGHT - 50) * WIDTH;
    assert!(own.front_buffer()[upper_rows] == none.front_buffer()[upper_rows]);
    assert!(usual.front_buffer()[upper_rows] != none.front_buffer()[upper_rows]);
}
