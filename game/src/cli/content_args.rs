//! The files and flags that say what to load, which `check` shares with `play`, `shot`, `bench` and `edit`.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use session::content::{self, BaseGameSearch, ContentOptions, LoadedFiles, StartMap, parse_compatibility};

#[derive(Args, Default)]
pub struct ContentArgs {
    /// Game folders, TOML maps, WADs, zips and DeHackEd patches; later ones override earlier ones [default: the built-in game]
    #[arg(value_parser = PathBufValueParser::new().map(crate::installed_games::resolve_wad_name))]
    pub files: Vec<PathBuf>,
    /// Choose the map by number: 7 is MAP07, or E7M1 in a game with episodes, and 2,3 is E2M3
    #[arg(long, value_name = "N[,M]", value_parser = parse_warp, conflicts_with = "map")]
    warp: Option<StartMap>,
    /// Choose the first map of this episode, unless --map or --warp chooses another
    #[arg(long, value_name = "N")]
    episode: Option<u8>,
    /// The port that WADs' maps were made for: a name, or a complevel's number [default: the WAD's COMPLVL]
    #[arg(long, value_name = "doom|boom|mbf21", value_parser = parse_compatibility)]
    compatibility: Option<&'static str>,
    /// Do not look for an installed base game when FILES have none
    #[arg(long)]
    no_base_game: bool,
    /// Leave out the DeHackEd patches that are lumps in WADs
    #[arg(long)]
    no_wad_patches: bool,
}

impl ContentArgs {
    pub fn options(&self) -> ContentOptions {
        let search = if self.no_base_game { BaseGameSearch::Off } else { BaseGameSearch::default() };
        let mut options = ContentOptions::new(&self.files, search);
        options.launch.compatibility = self.compatibility.map(str::to_owned);
        options.launch.no_wad_patches = self.no_wad_patches;
        options
    }

    /// `named` is the value of `--map`, which each command describes in its own words.
    pub fn start_map(&self, named: Option<&str>) -> Option<StartMap> {
        let named = named.map(|name| StartMap::Named(name.to_owned()));
        named.or(self.warp.clone()).or(self.episode.map(StartMap::Episode))
    }
}

/// Loads files, and logs a warning for each part of them that is not used.
pub fn load_and_warn(options: &ContentOptions) -> anyhow::Result<LoadedFiles> {
    let loaded = content::load_with(options)?;
    for warning in &loaded.unused {
        log::warn!("{warning}");
    }
    Ok(loaded)
}

fn parse_warp(text: &str) -> Result<StartMap, &'static str> {
    let numbers: Option<Vec<u8>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[number]) => Ok(StartMap::Warp(number, None)),
        Some(&[episode, map]) => Ok(StartMap::Warp(episode, Some(map))),
        _ => Err("give a map's number, as in 7; or an episode's and a map's, as in 1,3"),
    }
}
