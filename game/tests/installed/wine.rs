//! The program for Windows, in a window under Wine. `cargo xtask cross-check` builds it, and runs this.

use std::path::Path;
use std::process::Command;

use crate::desktop::{COURT, Desktop, eventually, share_differing};
use crate::support::libraries::{REPOSITORY, succeed};

/// Fills the frame with `COLOUR`.
const PLUGIN: &str = r#"
#include "pilaster.h"
static void draw(void *instance, PilasterHost *host, const PilasterView *view, const PilasterCanvas *canvas) {
  host->fill_rect(host, 0, 0, canvas->width, canvas->height, host->nearest_colour(host, COLOUR));
}
PILASTER_EXPORT const PilasterPlugin *pilaster_plugin(uint32_t version) {
  static const PilasterPlugin plugin = {
      .size = sizeof plugin, .abi_version = PILASTER_ABI_VERSION, .name = PILASTER_TEXT("wash"), .draw = draw};
  return &plugin;
}"#;

fn start(desktop: &mut Desktop, program: &Path, plugin: &Path) {
    desktop.save_config("");
    let mut wine = Command::new("wine");
    desktop.start_program(wine.arg(program).args([COURT, "--config", "config.toml", "--plugin"]).arg(plugin));
}

pub fn plays(program: &Path) {
    let mut desktop = Desktop::new([1440, 900]);
    start(&mut desktop, program, &program.with_file_name("pilaster_minimap.dll"));
    let (before, corner) = (desktop.wait_until_still(), || desktop.screen([1100, 60], [100, 100]));
    let first = corner();
    desktop.xdotool("key m");
    eventually("the minimap comes or goes", || share_differing(&corner(), &first) > 0.5);
    desktop.walk_away_from("w", &before, [1280, 720]);
    desktop.xdotool("key F5");
    eventually("the game is saved", || desktop.path("saves/court-toml/quick.save").exists());
    desktop.quit();
    succeed(Command::new("wineserver").arg("--wait"));
}

pub fn reloads(program: &Path) {
    let mut desktop = Desktop::new([1440, 900]);
    let (source, library) = (desktop.path("wash.c"), desktop.path("wash.dll"));
    std::fs::write(&source, PLUGIN).unwrap();
    let build = |colour: &str| {
        let mut cc = Command::new("x86_64-w64-mingw32-gcc");
        cc.arg(format!("-DCOLOUR={colour}")).arg(format!("-I{REPOSITORY}/engine-api/include"));
        succeed(cc.arg(&source).args(["-shared", "-o"]).arg(&library));
    };
    build("0xc41a20");
    start(&mut desktop, program, &library);
    let strongest = || (0..3).max_by_key(|&channel| desktop.screen([600, 300], [1, 1])[0][channel]);
    eventually("the first build is red", || strongest() == Some(0));
    build("0x2040c8");
    eventually("the second build is blue", || strongest() == Some(2));
    desktop.quit();
    succeed(Command::new("wineserver").arg("--wait"));
}
