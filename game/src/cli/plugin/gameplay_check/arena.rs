//! Writes the map in which a gameplay plugin is checked. It has one of each thing and action that the plugin defines.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use pilaster_api::gameplay::GameplayPlugin;
use session::content::{BaseGameSearch, ContentOptions, StartMap};
use session::{GameOptions, Session};

pub const MAP_NAME: &str = "plugin-check";
/// Where the player must stand to leave the map. It is in a closet, so that the fight cannot stray into it.
pub const EXIT: [f64; 2] = [-1000.0, 0.0];
/// The built-in game's things, for the hooks that apply to every kind.
const COMMON_THINGS: [&str; 5] = ["scarab", "sentinel", "flask", "bolts", "cuirass"];
/// Things stand in a grid of this many columns and rows. Any more are left out.
const GRID_SIDE: usize = 10;
const GRID_SPACING: usize = 96;

/// A room with a platform and a ledge. The exit leads to the same map again.
const ROOM: &str = r#"
next = "plugin-check"
start.at = [0, 0]
defaults = { wall_texture = "marble", floor_texture = "tiles", ceiling_texture = "coffers", ceiling = 256 }
sector = [
  { points = [[-384, -576], [1216, -576], [1216, 576], [-384, 576]] },
  { points = [[-320, 128], [-128, 128], [-128, 320], [-320, 320]], floor = 16, tag = "platform" },
  { points = [[-320, -320], [-128, -320], [-128, -128], [-320, -128]], floor = 96 },
  { points = [[-1064, -64], [-936, -64], [-936, 64], [-1064, 64]] },
]

[[thing]]
kind = "vial"
at = [-1000, 0]
action = "exit"
"#;

pub struct Arena {
    /// The user's files, and then the map.
    pub paths: Vec<PathBuf>,
    /// The names of the weapons that the plugin's rules define.
    pub weapons: BTreeSet<String>,
}

impl Arena {
    /// Writes the map into `folder`. A game folder among `files` adds its things, weapons and actions too.
    pub fn write(gameplay: &[GameplayPlugin], files: &[PathBuf], folder: &Path) -> Result<Self> {
        let rules = rules_of(gameplay, files);
        let names_in = |section: &str| -> BTreeSet<String> {
            let tables = rules.iter().filter_map(|rules| rules.get(section)?.as_table());
            tables.flat_map(toml::Table::keys).map(|name| formats::fold_name(name)).collect()
        };
        let quoted = |name: &str| toml::Value::from(name).to_string();

        let mut things = Vec::new();
        for kind in names_in("things").iter().map(String::as_str).chain(COMMON_THINGS) {
            things.push(format!("kind = {}\nangle = 180", quoted(kind)));
        }
        // A pickup sets off its action however a line would have to be triggered.
        for action in names_in("actions") {
            things.push(format!("kind = 'vial'\naction = {}\ntarget = 'platform'", quoted(&action)));
        }
        let mut map = ROOM.to_owned();
        for (index, thing) in things.iter().take(GRID_SIDE * GRID_SIDE).enumerate() {
            let x = 256 + index / GRID_SIDE * GRID_SPACING;
            // Each column fills from its middle outwards.
            let row = index % GRID_SIDE;
            let sign = if row % 2 == 1 { "-" } else { "" };
            let y = row.div_ceil(2) * GRID_SPACING;
            writeln!(map, "\n[[thing]]\n{thing}\nat = [{x}, {sign}{y}]")?;
        }

        let path = folder.join(format!("{MAP_NAME}.toml"));
        session::files::replace_with_folders(&path, map.as_bytes())?;
        Ok(Self { paths: files.iter().cloned().chain([path]).collect(), weapons: names_in("weapons") })
    }

    pub fn begin(&self, gameplay: &[GameplayPlugin]) -> Result<Session> {
        let content = ContentOptions::new(&self.paths, BaseGameSearch::Off);
        // The easiest skill gives the player the best chance to outlive the plugin's monsters.
        let options = GameOptions { skill: Some("1".into()), ..GameOptions::default() };
        Session::begin_with(gameplay, &content, Some(&StartMap::Named(MAP_NAME.into())), options)
    }
}

/// Rules that cannot be read are left out. Loading the map reports their errors.
fn rules_of(gameplay: &[GameplayPlugin], files: &[PathBuf]) -> Vec<toml::Table> {
    let own_files = gameplay.iter().flat_map(|plugin| &plugin.manifest.files);
    let own = own_files.filter(|(path, _)| path == "game.toml").map(|(_, bytes)| bytes.clone());
    let in_folders = files.iter().filter_map(|folder| std::fs::read(folder.join("game.toml")).ok());
    own.chain(in_folders).filter_map(|bytes| toml::from_slice(&bytes).ok()).collect()
}
