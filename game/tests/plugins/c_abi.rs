//! Plugins in C, which meet the ABI with no SDK between.

use std::path::{Path, PathBuf};

use crate::rig::{Rig, logged, studio};
use crate::support::command_line::{assert_one_error, run, shot};
use crate::support::libraries::{self, library_name};

const CURRENT_HEADER: &str = "engine-api/include";

/// `fields` go in the descriptor, and `draw` is that callback's body.
fn plugin(folder: &Path, fields: &str, draw: &str) -> PathBuf {
    let source = format!(
        "#include <stdlib.h>\n#include \"pilaster.h\"
        void absent_function(void);
        void draw(void *instance, PilasterHost *host, const PilasterView *view, const PilasterCanvas *canvas) {{ {draw}; }}
        const PilasterPlugin *pilaster_plugin(uint32_t version) {{
            static struct {{ PilasterPlugin plugin; char later[64]; }} all = {{{{sizeof(PilasterPlugin), 1, PILASTER_TEXT(\"c\"), .draw = draw}}}};
            PilasterPlugin *plugin = &all.plugin;
            {fields};
            return plugin;
        }}"
    );
    libraries::c(folder, "c", CURRENT_HEADER, &source)
}

#[test]
fn a_plugin_built_on_the_frozen_version_1_header_still_works() {
    let studio = studio("[[thing]]\nkind = 'Statue'\nat = [-300, 0]\nangle = 90");
    let build = || {
        let built = libraries::c(
            studio.path(),
            "every-call",
            "game/tests/fixtures/v1/plugin",
            include_str!("../fixtures/v1/plugin/every-call.c"),
        );
        std::fs::rename(built, studio.path().join("libevery-call.so")).unwrap();
    };
    build();
    std::fs::write(studio.path().join("config.toml"), include_str!("../fixtures/v1/plugin/config.toml")).unwrap();
    let mut rig = Rig::configured(&studio, &[]);
    assert_eq!(rig.step().picture()[640..646], [100, 200, 50, 51, 60, 70]);
    assert_eq!((rig.at(320, 240), rig.backend.palette().colours()[255]), (201, [255, 0, 255]));
    let said = || logged().replace("plugin every-call: ", "");
    assert_eq!(
        Vec::from_iter(said().lines()),
        [
            "settings 1 7 2.5 505050 1 é 2 bc",
            "colours 90 90",
            "pictures 40x60x1 0 junk",
            "start studio studio 41",
            "view 640x480 1.0 0.1 41 0 0 4 1",
            "line 1048576 0 1 1",
            "sector 0 128 255 0",
            "actor 2 statue -300 1.57 5 60",
            "seen 480 336 160 2.0 2.4",
        ]
    );
    rig.wait().hold("I", 1.0).step();
    assert_eq!(said(), "poked 1 0, moved 1, facing 1.57");
    build();
    rig.wait();
    assert!(said().ends_with("restored kept\ndestroyed\nplugin every-call is reloaded"));
}

#[test]
fn the_c_example_builds_alone_and_draws_as_the_shipped_one_does() {
    let folder = studio("");
    libraries::c(folder.path(), "own", CURRENT_HEADER, include_str!("../../../plugins/compass/compass.c"));
    std::fs::copy(libraries::shipped("compass"), folder.path().join("shipped")).unwrap();
    let [own, shipped] = [&library_name("own"), "shipped"].map(|library| shot(&folder, &format!("--plugin {library}")));
    assert!(own == shipped && own.2[1280 * 40..] != shot(&folder, "").2[1280 * 40..]);
}

#[test]
fn a_descriptor_may_be_longer_or_shorter_than_the_games() {
    let studio = studio("");
    for (size, expected) in
        [("sizeof all", 101), ("offsetof(PilasterPlugin, save)", 101), ("offsetof(PilasterPlugin, draw)", 20)]
    {
        let library = plugin(studio.path(), &format!("plugin->size = {size}"), "canvas->pixels[0] = 101");
        assert_eq!(Rig::new(&studio, "", &[&library]).step().at(0, 0), expected, "{size}");
    }
}

#[test]
fn misusing_the_host_disables_the_plugin_and_says_how() {
    let studio = studio("");
    for (misuse, expected) in [
        ("host->request_depth(host)", "it called `request_depth` in `draw`; call it in `update`"),
        ("PilasterSprite sprite = PILASTER_SPRITE(0); host->draw_sprite(host, &sprite, 0, 0)", "it has no picture 0"),
        ("host->recolour_by_depth(host, canvas->palette, 1, 100)", "`recolour_by_depth` needs depth"),
        ("host->fail(host, (PilasterText)PILASTER_TEXT(\"tired \\xff\"))", "tired \u{fffd}"),
    ] {
        Rig::new(&studio, "", &[&plugin(studio.path(), "", misuse)]).wait();
        assert!(logged().starts_with(&format!("plugin c is disabled until it is rebuilt: {expected}")), "{misuse}");
    }
}

#[test]
fn a_library_that_cannot_run_here_is_refused_by_name() {
    let (folder, name) = (studio(""), library_name("c"));
    let refused = |expected: &str| {
        assert_one_error(&folder, &format!("shot --out a.png --plugin {name}"), &format!("{name}: {expected}"))
    };
    for (fields, expected) in [
        ("plugin->abi_version = 2", "it is built for plugin ABI version 2, and this Pilaster has version 1"),
        ("plugin->least_host_size = sizeof(PilasterHost) + 8", "it is built with a newer SDK"),
        ("plugin = NULL", "it declines this plugin ABI"),
        ("plugin->size = 0", "its `size` is 0"),
        ("plugin->name.length = 0", "it calls itself \"\""),
        ("abort()", "it crashed (signal: 6"),
    ] {
        plugin(folder.path(), fields, "");
        refused(expected);
    }
    plugin(folder.path(), "", "absent_function()");
    refused("the system cannot load it: ");
    assert!(run(&folder, &format!("shot --out a.png --plugin {name}")).2.contains("absent_function"));
    let library = libraries::c(folder.path(), "c", CURRENT_HEADER, "int other(void) { return 1; }");
    refused("it has no symbol `pilaster_plugin`");
    if cfg!(target_os = "linux") {
        // An ELF file names its machine at offset 18.
        let mut bytes = std::fs::read(&library).unwrap();
        bytes[18..20].copy_from_slice(&243_u16.to_le_bytes());
        std::fs::write(&library, bytes).unwrap();
        refused(&format!("this library is for riscv64, and this CPU is {}", std::env::consts::ARCH));
    }
}

#[test]
fn check_fails_a_plugin_that_crashes_hangs_or_writes_astray() {
    let (folder, name) = (studio(""), library_name("c"));
    for (draw, expected) in [
        ("*(volatile int *)8 = 1", "running at 640x480: it crashed (signal: 11"),
        ("if (canvas->width == 1) exit(0)", "running at 1x1: it ended the process"),
        ("while (*(volatile uint32_t *)&canvas->height == 17) {}", "running at 63x17: it hung for 5 seconds"),
        ("canvas->pixels[canvas->width] = 0xa5", "running at 640x480: it wrote outside the frame, beside the rows"),
        ("canvas->pixels[-1] = 0", "wrote outside the frame, above the top row"),
        (
            "canvas->pixels[100 * canvas->stride] = 0",
            "running at 1x1: it wrote outside the frame, below the bottom row",
        ),
        ("static int frames; if (++frames == 1 && view->seconds > 1) abort()", "reloading: it crashed"),
    ] {
        plugin(folder.path(), "", draw);
        let (code, out, errors) = run(&folder, &format!("plugin check {name}"));
        assert!(
            code == 1
                && !out.contains("passed")
                && errors.contains(&format!("{name} failed while "))
                && errors.contains(expected),
            "{draw}: {errors}"
        );
    }
}

#[test]
fn a_c_plugin_reads_the_player_traces_a_ray_moves_the_camera_restyles_an_actor_and_keeps_data() {
    let studio = studio("[[thing]]\nkind = 'statue'\nat = [100, 0]");
    let source = r#"#include "pilaster.h"
        static uint8_t loaded;
        static void control_camera(void *instance, PilasterHost *host, const PilasterView *view) {
            PilasterCamera camera = {sizeof camera, {-100, 0, 41}, 0, 0, 0};
            host->set_camera(host, &camera);
        }
        static void update(void *instance, PilasterHost *host, const PilasterView *view) {
            PilasterSprite look = PILASTER_SPRITE(0);
            look.tint = 0x404040;
            look.tint_strength = 1;
            host->set_actor_look(host, host->actor(host, 0)->id, &look);
            host->hide_hud(host, PILASTER_HUD_ALL);
        }
        static void draw(void *instance, PilasterHost *host, const PilasterView *view, const PilasterCanvas *canvas) {
            const PilasterPlayer *player = host->player(host);
            const float ahead[3] = {900, 0, 41};
            canvas->pixels[0] = player->health;
            canvas->pixels[1] = host->trace(host, player->eye, ahead, true)->distance + 0.5f;
            canvas->pixels[2] = host->pixels(host, host->floor_at(host, 0, 0)->texture, 0, 0)->indices[0];
            canvas->pixels[3] = loaded;
        }
        static void save_to_game(void *instance, PilasterHost *host) { host->keep_state(host, (const uint8_t *)"*", 1); }
        static void load_from_game(void *instance, PilasterHost *host, const uint8_t *data, size_t length) {
            loaded = data ? data[0] : 0;
        }
        const PilasterPlugin *pilaster_plugin(uint32_t version) {
            static const PilasterPlugin plugin = {
                sizeof plugin, 1, PILASTER_TEXT("c"), .control_camera = control_camera, .update = update, .draw = draw,
                .save_to_game = save_to_game, .load_from_game = load_from_game};
            return &plugin;
        }"#;
    let mut rig = Rig::new(&studio, "", &[&libraries::c(studio.path(), "c", CURRENT_HEADER, source)]);
    assert_eq!(rig.step().picture()[..4], [100, 95, 20, 0]);
    assert_eq!([15.0, 25.0].map(|right| rig.showing(200.0, right, 45.0)), [0x40, 10]);
    assert_eq!(rig.tap("F5 F9").at(3, 0), b'*');
}
