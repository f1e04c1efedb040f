//! Saving config.toml while the game runs, and what its settings do to the picture.

use std::time::{Duration, Instant};

use pilaster::api::{BackendError, Frame, GraphicsBackend, HeadlessBackend, InputEvent, Palette};

use crate::rig::Rig;
use crate::support::read_png;

const PLAIN: &str = "video.frame_counter = false\n";

/// Whether holding `key` moves the player. Only the rows above any notices are compared.
fn walks(rig: &mut Rig, key: &str) -> bool {
    let before = rig.frames(12, 200);
    let after = rig.hold(key, 1.0).frames(1, 100);
    rig.hold(key, 0.0);
    before[..320 * 150] != after[..320 * 150]
}

#[test]
fn a_saved_file_applies_and_a_mistake_is_shown_while_the_last_good_settings_stay() {
    let mut rig = Rig::new("");
    assert!(rig.save(&format!("{PLAIN}bindings.forward = 'I'")).shows("Settings reloaded"));
    assert!(walks(&mut rig, "I") && !walks(&mut rig, "W"));
    for (mistake, shown) in [
        ("video.renderer = 'gird'", ["c.toml:2:18:", "\"grid\""]),
        ("bindings.forward = ['W'", ["c.toml:2:", "unclosed"]),
        ("bindings.forward = 'Spcae'", ["c.toml:2:20:", "\"Space\"?)"]),
    ] {
        rig.resize([1500, 240]).save(&format!("{PLAIN}{mistake}"));
        assert!(shown.iter().all(|text| rig.shows(text)), "{mistake}");
        assert!(walks(rig.resize([320, 240]), "I") && !walks(&mut rig, "W"), "{mistake}");
    }
    assert!(walks(rig.save(PLAIN), "W"));
}

#[test]
fn a_broken_or_read_only_file_is_never_overwritten() {
    let mut rig = Rig::new("");
    assert!(rig.save("[video").tap("F2").shows("not saved") && rig.config() == "[video");
    let mut rig = Rig::new("");
    let (path, before) = (rig.folder.path().join("c.toml"), rig.config());
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    assert!(rig.tap("F2").shows("not saved") && rig.config() == before);
}

#[test]
fn comments_order_unknown_keys_and_line_ends_survive_a_save() {
    let text = "\u{feff}# Mine: é\r\nfuture = { a = 1 }\r\n\r\n[mouse]\r\nsensitivity = 2e-1\r\n\r\n[Video] # last\r\n  Renderer='bsp'   # why\r\nzzz = 1\r\n";
    let mut rig = Rig::with_config(text);
    assert_eq!(rig.tap("F2").config(), text.replace("'bsp'", "\"grid\""));
    // Another program saves the config, and the game has not noticed yet.
    std::fs::write(rig.folder.path().join("c.toml"), "video = { gamma = 1.5 }\n").unwrap();
    let saved: toml::Table = rig.tap("F11").config().parse().unwrap();
    assert_eq!(saved, "video = { gamma = 1.5, fullscreen = true }".parse().unwrap());
}

#[test]
fn the_field_of_view_gamma_and_head_bob_change_the_picture_as_they_say() {
    // The far wall is 512 ahead and 87 above the eye, so its top is 32.6 rows over the middle at 90 degrees.
    // It is 56.51 rows at 60 degrees, and 18.8 at 120. A row shows the wall if the middle of the row does.
    let top_of_wall = |degrees: u32| {
        let map = format!(
            "start.at = [0, 0]\n{}wall_texture = 'w'\nceiling_texture = 'c'\nfloor_texture = 'c'\nlight = 255",
            crate::studio::ROOM
        );
        let (wall, other) = (crate::studio::plain(255), crate::studio::plain(0));
        let config = format!("video.field_of_view = {degrees}").into();
        let folder = crate::support::command_line::folder(&[
            ("maps/m.toml", map.into()),
            ("textures/w.png", wall),
            ("textures/c.png", other),
            ("c.toml", config),
        ]);
        let pixels = crate::support::command_line::shot(&folder, ". --config c.toml --size 320x240 --bare").2;
        120 - (0..240).find(|y| pixels[y * 320 + 160][0] > 100).unwrap()
    };
    assert_eq!([60, 90, 120].map(top_of_wall), [57, 33, 19]);

    let [plain, bright] = ["", "video.gamma = 2"].map(|config| {
        let mut rig = Rig::with_config(config);
        rig.frames(1, 0);
        rig.backend.palette().colours().as_flattened().to_vec()
    });
    assert!(plain.iter().zip(bright).all(|(&plain, bright)| (f64::from(plain) * 255.0).sqrt().round() as u8 == bright));

    let [[calm, calm_at_rest], [bobbing, bobbing_at_rest]] = [0, 1].map(|bob| {
        let mut rig = Rig::with_config(&format!("{PLAIN}comfort.head_bob = {bob}"));
        [rig.hold("W", 1.0).frames(7, 100), rig.hold("W", 0.0).frames(20, 200)]
    });
    assert!(calm != bobbing && calm_at_rest == bobbing_at_rest);
}

#[test]
fn the_screenshot_key_saves_the_frame_under_a_new_name_each_time() {
    let mut rig = Rig::new("");
    let frame = rig.frames(1, 0);
    rig.tap("F12 F12");
    for name in ["pilaster-0001.png", "pilaster-0002.png"] {
        let pixels = read_png(&rig.folder.path().join("screenshots").join(name)).2;
        assert!(
            pixels.len() == frame.len()
                && pixels
                    .iter()
                    .zip(&frame)
                    .all(|(saved, &index)| saved[..3] == rig.backend.palette().colours()[usize::from(index)])
        );
    }
    assert!(rig.frames(1, 0) != frame);
}

/// A back end that counts flips. It has no vsync, and closes after it has been polled `looks_left` times.
struct Counter {
    inner: HeadlessBackend,
    looks_left: std::cell::Cell<u32>,
    flips: u32,
    is_minimised: bool,
    /// If set, a pointer movement is sent through this channel at each flip.
    stirrer: Option<std::sync::mpsc::Sender<InputEvent>>,
}

impl GraphicsBackend for Counter {
    fn back_buffer(&mut self) -> Frame<'_> {
        self.inner.back_buffer()
    }
    fn set_palette(&mut self, _: &Palette) -> Result<(), BackendError> {
        Ok(())
    }
    fn flip(&mut self) -> Result<(), BackendError> {
        self.flips += 1;
        self.stirrer.iter().for_each(|events| events.send(InputEvent::Pointer { x: self.flips as i32, y: 0 }).unwrap());
        Ok(())
    }
    fn set_vsync(&mut self, _: bool) -> Result<(), BackendError> {
        Err("no vsync".into())
    }
    fn is_minimised(&self) -> bool {
        self.is_minimised
    }
    fn is_open(&self) -> bool {
        self.looks_left.replace(self.looks_left.get().saturating_sub(1)) > 0
    }
}

#[test]
fn the_cap_holds_with_no_vsync_and_a_menu_in_use_draws_as_often_as_play_but_an_idle_game_does_not() {
    let run = |is_paused: bool, is_stirred: bool, is_minimised: bool| {
        let mut rig = Rig::with_config("video.frame_cap = 50");
        let stirrer = is_stirred.then(|| rig.events.clone());
        let mut backend =
            Counter { inner: HeadlessBackend::new(32, 20), looks_left: 20.into(), flips: 0, is_minimised, stirrer };
        let began = Instant::now();
        rig.hold("Escape", is_paused.into()).game.run(&mut backend).unwrap();
        assert!(began.elapsed() >= backend.flips * Duration::from_millis(20));
        backend.flips
    };
    assert_eq!(
        [run(false, false, false), run(true, true, false), run(true, false, false), run(false, false, true)],
        [20, 20, 1, 0]
    );
}
