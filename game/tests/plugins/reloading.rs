//! Rebuilding a plugin while the game runs.

use crate::rig::{Rig, drawing, logged, stateless, studio};
use crate::support::libraries;
use crate::support::pictures::{plain, png};

/// A plugin that shows its build, how many reloads its state has survived, and how many frames this build has drawn.
fn counter(build: u8) -> String {
    format!(
        "thread_local!(static FRAMES: std::cell::RefCell<Vec<u8>> = Default::default());
        struct Test(u8);
        impl Plugin for Test {{
            fn new(_: &mut Setup<'_>) -> Result<Self> {{ Ok(Self(0)) }}
            fn draw(&mut self, _: &World<'_>, canvas: &mut Canvas<'_>) {{
                let frames = FRAMES.with_borrow_mut(|frames| {{ frames.push({build}); frames.len() }});
                canvas.row_mut(0)[..3].copy_from_slice(&[{build}, self.0, frames as u8]);
            }}
            fn save(&self) -> Vec<u8> {{ vec![self.0 + 1] }}
            fn restore(&mut self, state: &[u8]) {{ self.0 = state[0] }}
        }}"
    )
}

#[test]
fn a_new_palette_starts_a_plugin_again_without_a_word() {
    let studio = studio("");
    let mut rig = Rig::new(&studio, "", &[&libraries::rust(studio.path(), "counter", &counter(100))]);
    rig.step();
    std::fs::write(studio.path().join("palette.png"), png(16, 16, |x, y| Some((16 * x + y) as u8))).unwrap();
    assert_eq!((rig.wait().wait().picture()[1], logged().as_str()), (1, ""));
}

#[test]
fn fifty_reloads_of_a_plugin_with_a_thread_local_each_run_the_new_code() {
    let studio = studio("");
    let mut rig = Rig::new(&studio, "", &[&libraries::rust(studio.path(), "counter", &counter(100))]);
    assert_eq!(rig.step().picture()[..3], [100, 0, 1]);
    for reloads in 1..=50 {
        libraries::rust(studio.path(), "counter", &counter(100 + reloads));
        assert_eq!(rig.wait().picture()[..3], [100 + reloads, reloads, 2]);
        assert_eq!(logged(), "plugin counter is reloaded");
    }
}

#[test]
fn a_half_written_or_broken_library_leaves_the_old_one_running() {
    let studio = studio("");
    let bytes = |path: std::path::PathBuf| std::fs::read(path).unwrap();
    let next = bytes(libraries::rust(studio.path(), "counter", &counter(102)));
    let panicking = bytes(stateless(studio.path(), "counter", "panic!(\"not today\")", ""));
    let library = libraries::rust(studio.path(), "counter", &counter(101));
    let mut rig = Rig::new(&studio, "", &[&library]);
    let mut unfilled = next.clone();
    unfilled[next.len() / 2..].fill(0);
    let cut =
        [64, 5000, next.len() / 2, next.len() * 9 / 10, next.len() - 1].map(|length| (&next[..length], "half written"));
    let others = [
        (&[][..], "is empty"),
        (b"not a library at all", "not a library"),
        (&unfilled, "half written"),
        (&panicking, "not today"),
    ];
    for (broken, expected) in cut.into_iter().chain(others) {
        // Overwrite the library in place. That would crash a game that had loaded the file itself, and not a copy.
        std::fs::write(&library, broken).unwrap();
        assert_eq!(rig.wait().wait().picture()[..2], [101, 0]);
        let log = logged();
        assert!(
            log.starts_with("plugin counter keeps running its previous build: ")
                && log.contains(expected)
                && log.lines().count() == 1,
            "{log}"
        );
        assert!(rig.shows_a_notice());
    }
    std::fs::remove_file(&library).unwrap();
    assert_eq!((rig.wait().at(0, 0), logged()), (101, String::new()));
    std::fs::write(&library, next).unwrap();
    assert_eq!(rig.wait().picture()[..2], [102, 1]);
}

#[test]
fn a_file_that_is_still_growing_is_left_alone() {
    let studio = studio("");
    let library = libraries::rust(studio.path(), "counter", &counter(101));
    let (mut rig, whole) = (Rig::new(&studio, "", &[&library]), std::fs::read(&library).unwrap());
    for tenths in 1..=10 {
        std::fs::write(&library, &whole[..whole.len() * tenths / 10]).unwrap();
        rig.step();
    }
    rig.step();
    assert_eq!(logged(), "plugin counter is reloaded");
}

#[test]
fn a_mended_plugin_comes_back_and_its_notice_goes() {
    let studio = studio("");
    let mut rig = Rig::new(&studio, "", &[&stateless(studio.path(), "counter", "", &drawing("panic!()"))]);
    assert!(rig.step().shows_a_notice());
    libraries::rust(studio.path(), "counter", &counter(101));
    assert_eq!(rig.wait().at(0, 0), 101);
    (0..11).for_each(|_| _ = rig.wait());
    assert!(!rig.shows_a_notice());
}

#[test]
fn saving_a_picture_reloads_its_plugin() {
    let studio = studio("");
    let source = "struct Test(Picture); impl Plugin for Test {
        fn new(setup: &mut Setup<'_>) -> Result<Self> { Ok(Self(setup.load_picture(\"a.png\")?)) }
        fn draw(&mut self, _: &World<'_>, canvas: &mut Canvas<'_>) { canvas.draw_sprite(self.0.sprite(), 0.0, 0.0) }
    }";
    let save = |bytes: &[u8]| std::fs::write(studio.path().join("a.png"), bytes).unwrap();
    save(&plain(101));
    let mut rig = Rig::new(&studio, "", &[&libraries::rust(studio.path(), "gallery", source)]);
    save(b"half a picture");
    assert_eq!(rig.wait().at(0, 0), 101);
    assert!(logged().contains("a.png: this is not a GIF, JPEG, PNG or PCX picture"));
    save(&plain(102));
    assert_eq!(rig.wait().at(0, 0), 102);
}

#[test]
fn an_exclusive_plugin_lets_go_before_its_successor_starts_and_comes_back_if_that_fails() {
    let studio = studio("");
    let build = |mark: u8| {
        let source = format!(
            "struct Test(std::fs::File, u8); impl Plugin for Test {{
                const EXCLUSIVE: bool = true;
                fn new(_: &mut Setup<'_>) -> Result<Self> {{
                    let file = std::fs::File::open({:?})?;
                    // Another test's child process may hold a copy of it for an instant.
                    (0..100).find(|_| file.try_lock().map_err(|_| std::thread::sleep(std::time::Duration::from_millis(10))).is_ok()).ok_or(\"locked\")?;
                    if {mark} == 0 {{ Err(\"no mark\".into()) }} else {{ Ok(Self(file, 0)) }}
                }}
                fn draw(&mut self, _: &World<'_>, canvas: &mut Canvas<'_>) {{ canvas.row_mut(0)[..2].copy_from_slice(&[{mark}, self.1]) }}
                fn save(&self) -> Vec<u8> {{ vec![self.1 + 1] }}
                fn restore(&mut self, state: &[u8]) {{ self.1 = state[0] }}
            }}",
            studio.path().join("game.toml")
        );
        libraries::rust(studio.path(), "holder", &source)
    };
    let mut rig = Rig::new(&studio, "", &[&build(101)]);
    for (mark, expected) in [(102, [102, 1]), (0, [102, 2]), (103, [103, 3])] {
        build(mark);
        assert_eq!(rig.wait().picture()[..2], expected);
    }
}

#[test]
fn a_crate_that_is_built_after_the_start_is_taken_up_and_a_debug_build_is_pointed_out() {
    let studio = studio("");
    let folder = |path: &str| {
        std::fs::create_dir_all(studio.path().join(path)).unwrap();
        studio.path().join(path)
    };
    std::fs::write(folder("late/src").join("lib.rs"), "").unwrap();
    std::fs::write(folder("late").join("Cargo.toml"), "").unwrap();
    let mut rig = Rig::new(&studio, "plugins.late.library = 'late'", &[]);
    assert!(rig.wait().shows_a_notice() && logged().contains("run `cargo build --release`"));
    libraries::rust(&folder("late/target/release"), "counter", &counter(101));
    assert_eq!(rig.wait().at(0, 0), 101);
    libraries::rust(&folder("late/target/debug"), "counter", &counter(102));
    assert!(rig.wait().at(0, 0) == 101 && logged().contains("add `--release`"));
}

#[test]
fn saving_the_config_starts_tunes_and_stops_plugins() {
    let studio = studio("");
    let source = "struct Test(u8); impl Plugin for Test {
        fn new(setup: &mut Setup<'_>) -> Result<Self> { Ok(Self(setup.integer(\"mark\", 0, 0..=200) as u8)) }
        fn draw(&mut self, _: &World<'_>, canvas: &mut Canvas<'_>) { canvas.row_mut(0)[0] = self.0; canvas.colours_mut()[0] = [200; 3] }
    }";
    std::fs::create_dir(studio.path().join("plugins")).unwrap();
    libraries::rust(&studio.path().join("plugins"), "zebra", source);
    let mut rig = Rig::new(&studio, "", &[]);
    for (table, expected) in
        [("mark = 101", 101), ("mark = 102", 102), ("mark = 999", 102), ("enabled = false", 20), ("Mark = 103", 103)]
    {
        let text = format!("video.frame_counter = false\ncomfort.flashes = 0.25\n[plugins.zebra]\n{table}");
        std::fs::write(studio.path().join("config.toml"), text).unwrap();
        assert_eq!(rig.wait().at(0, 0), expected, "{table}");
    }
    assert_eq!(rig.backend.palette().colours()[0], [50; 3]);

    let mut tap = |keys: &str| {
        rig.tap(keys);
        (rig.at(0, 0), std::fs::read_to_string(studio.path().join("config.toml")).unwrap())
    };
    // The last plugin by name, whichever others have been built. While it runs, its setting has a row under it.
    let (pixel, config) = tap("Escape Up Up Return Up Up Return Up Up Up Return Escape Escape Escape");
    assert!(pixel == 20 && config.ends_with("Mark = 103\nenabled = false\n"), "{config}");
    assert_eq!(tap("Escape Up Up Return Up Up Return Up Up Return Escape Escape Escape").0, 103);
}
