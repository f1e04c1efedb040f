//! What a real sound device is given, by way of SDL's driver that writes it to a file.

use crate::desktop::{Desktop, eventually};
use crate::support::command_line::folder;

/// An arbalest, which the player at the origin has on their left or their right, shoots at them over and over.
fn shot_from(north: i32) -> [f64; 2] {
    let map = format!(
        "start.at = [0, 0]\nthing = [{{ kind = 'arbalest', at = [0, {north}], angle = {} }}]\n[[sector]]\n\
         points = [[-512, -512], [512, -512], [512, 512], [-512, 512]]\n\
         wall_texture = 'marble'\nfloor_texture = 'tiles'\nceiling_texture = 'coffers'",
        -90 * north.signum()
    );
    let rules = "attacks.quarrel = { kind = 'hitscan', damage = 0 }\n[things.arbalest]\nlike = 'arbalest'\nspeed = 0\nrest = 0\nwake_sound = ''\n\
                 states.missile = { frames = 'G', ticks = 9, attack = 'quarrel', sound = 'arbalest-attack' }";
    let (game, mut desktop) =
        (folder(&[("maps/m.toml", map.into()), ("game.toml", rules.into())]), Desktop::new([1440, 900]));
    desktop.sound_driver = "disk";
    desktop.start("", &[game.path().to_str().unwrap()]);
    let mut loudness = [0.0; 2];
    eventually("a second of sound has come", || {
        let bytes = std::fs::read(desktop.path("sdlaudio.raw")).unwrap_or_default();
        let pairs = bytes
            .as_chunks::<4>()
            .0
            .iter()
            .map(|&[a, b, c, d]| [[a, b], [c, d]].map(|bytes| f64::from(i16::from_ne_bytes(bytes))));
        let sounding = Vec::from_iter(pairs.filter(|pair| *pair != [0.0; 2]));
        loudness = [0, 1]
            .map(|ear| (sounding.iter().map(|pair| pair[ear] * pair[ear]).sum::<f64>() / sounding.len() as f64).sqrt());
        sounding.len() > 44_100
    });
    desktop.quit();
    loudness
}

pub fn left_and_right() {
    let ([near_left, far_right], [far_left, near_right]) = (shot_from(300), shot_from(-300));
    assert!(near_left > 100.0 && near_left > 3.0 * far_right, "{near_left} {far_right}");
    assert!(near_right > 100.0 && near_right > 3.0 * far_left, "{far_left} {near_right}");
}

pub fn no_device() {
    let mut desktop = Desktop::new([1440, 900]);
    desktop.sound_driver = "none-such";
    desktop.start("", &[]);
    desktop.wait_for_text("Press any key", 2);
    desktop.xdotool("key --delay 300 Return Return Return");
    desktop.wait_for_text("doors and levers", 3);
    desktop.xdotool("click 1 sleep 0.3 key F5 sleep 0.3 key F9");
    desktop.wait_for_text("Loaded", 2);
    desktop.xdotool("key F10");
    assert!(desktop.wait_for_exit());
    let log = desktop.log();
    assert!(log.lines().count() == 1 && log.starts_with("warning: there is no sound device"), "{log}");
}
