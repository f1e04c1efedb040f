//! The commands and their flags. The doc comments on commands and flags are the `--help` text.

use std::path::PathBuf;

use clap::builder::{NonEmptyStringValueParser, PathBufValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use raster::Simd;
use world::{Angle, Point, Pose};

use super::content_args::ContentArgs;
use super::output::{parse_archive_path, parse_png_path};
use crate::installed_games::resolve_wad_name;
use crate::settings::{RenderSize, ThreadCount, parse_renderer};

/// The flags that a demo or a save has its own values for.
const NEW_GAME_FLAGS: [&str; 8] =
    ["map", "warp", "episode", "skill", "no_monsters", "fast_monsters", "respawning_monsters", "compatibility"];

/// A Doom-style game and engine, rendered in software in 256 colours. With no command, it starts the game.
#[derive(Parser)]
#[command(name = "pilaster", version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Doom's flags work too: -iwad, -file, -merge, -warp, +map, -episode, -skill, -nomonsters, -fast, \
                  -respawn, -complevel, -nomusic, @FILE and more."
)]
pub struct CliArgs {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// Play in a window
    Play(PlayArgs),
    /// Save one frame as a PNG
    Shot(ShotArgs),
    /// Time the rendering of one full turn at the player's start, after one warm-up turn
    Bench(BenchArgs),
    /// Run a demo or open a saved game without a window, and print the state of the game
    Replay(ReplayArgs),
    /// Convert a picture to the game's palette, as the engine does, with its frames from left to right
    Convert(super::convert::ConvertArgs),
    /// Edit a map, or create one
    Edit {
        /// A TOML map, which need not exist yet; a game folder; or a WAD or a zip, whose map will be saved as TOML
        #[arg(id = "path", value_name = "MAP")]
        path: Option<PathBuf>,
        #[command(flatten)]
        drawing: GameArgs,
    },
    /// Check maps for errors
    Check(super::check::CheckArgs),
    /// Build BSP trees, and save them with the maps in a WAD
    Compile(super::compile::CompileArgs),
    /// Turn a WAD's map into a TOML map
    Import(super::import::ImportArgs),
    /// Turn a TOML map into a Doom-format WAD that other ports play
    Export(super::export::ExportArgs),
    /// Build a palette and its light tables from a game's pictures
    Palette(super::palette::PaletteArgs),
    /// Make a download that starts straight into a game
    Pack(PackArgs),
    /// Create a small game folder to start from
    New {
        /// A new or empty folder. The folder's name becomes the game's title
        dir: PathBuf,
        /// Also write the pictures and the music that the tutorial uses, into the folder `samples`
        #[arg(long)]
        samples: bool,
    },
    /// Locate and check the settings file, and list the names that it can use
    Config {
        #[command(subcommand)]
        command: ConfigCommand,
        /// The settings file to use
        #[arg(long, value_name = "FILE", global = true)]
        config: Option<PathBuf>,
    },
    /// Create, check, list, share and install plugins
    #[command(subcommand)]
    Plugin(PluginCommand),
    /// Print a shell completion script for these commands and flags
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum ConfigCommand {
    /// Print where the settings file is
    Path,
    /// Check the settings file for errors, and show what it changes. This starts the plugins that it enables
    Check {
        /// The file to check [default: the one in use]
        file: Option<PathBuf>,
    },
    /// List every action and input name
    Inputs,
}

#[derive(Args)]
pub struct PlayArgs {
    /// Record a demo of your game
    #[arg(long, value_name = "DEMO")]
    pub record: Option<PathBuf>,
    /// Let --record replace a file that is not a demo
    #[arg(long, requires = "record")]
    pub force: bool,
    /// Watch a demo: a file, or the name of a title demo. FILES supply its pictures and WADs
    #[arg(long, value_name = "DEMO", conflicts_with = "record", conflicts_with_all = NEW_GAME_FLAGS)]
    pub demo: Option<PathBuf>,
    /// Continue a saved game. FILES supply its pictures and WADs
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["record", "demo"], conflicts_with_all = NEW_GAME_FLAGS)]
    pub load: Option<PathBuf>,
    /// Start in the first map, and not at the title screen
    #[arg(long)]
    pub no_title: bool,
    /// Keep saves in the folder `saves` inside this one
    #[arg(long, value_name = "DIR")]
    pub save_dir: Option<PathBuf>,
    #[command(flatten)]
    pub drawing: GameArgs,
}

#[derive(Args)]
pub struct PackArgs {
    /// The game's folder. WADs, patches and other folders that you name with it are packed too, and load in this order
    #[arg(required = true, value_name = "DIR", value_parser = PathBufValueParser::new().map(resolve_wad_name))]
    pub files: Vec<PathBuf>,
    /// The archive to write. Its name ends in .tar.gz or .zip
    #[arg(long, value_name = "ARCHIVE", value_parser = PathBufValueParser::new().try_map(parse_archive_path))]
    pub out: PathBuf,
    /// Pack a plugin, which then runs in the game: its name, library, crate or package. You may repeat this flag
    #[arg(long = "plugin", value_name = "PLUGIN")]
    pub plugins: Vec<PathBuf>,
    /// Pack for another system, with Pilaster's download for that system: the archive, or its unpacked folder
    #[arg(long, value_name = "DOWNLOAD")]
    pub download: Option<PathBuf>,
    /// Check the game on top of this base WAD, but leave the WAD out. Players supply their own copy
    #[arg(long, value_name = "WAD", value_parser = PathBufValueParser::new().map(resolve_wad_name))]
    pub needs_base: Option<PathBuf>,
    /// The name of the program, and of the folder for players' settings and saves [default: the game's title]
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    pub name: Option<String>,
    /// Your settings file, beside which installed plugins are looked for
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Replace the file even if this command did not make it
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// A demo made with --record, or a saved game
    #[arg(value_name = "DEMO|SAVE")]
    pub file: PathBuf,
    /// The WADs or zips that the demo or save was made with; or maps and game folders to replace the copies stored in it
    #[arg(value_parser = PathBufValueParser::new().map(resolve_wad_name))]
    pub files: Vec<PathBuf>,
    /// Load a gameplay plugin that the demo or save needs: its name, library or crate. Plugins are trusted native code
    #[arg(long = "plugin", value_name = "LIBRARY")]
    pub plugins: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum PluginCommand {
    /// Create a plugin crate that is ready to build
    New {
        /// A new or empty folder. The folder's name becomes the plugin's name
        dir: PathBuf,
        /// Make a gameplay plugin with a new monster, instead of an effect
        #[arg(long)]
        gameplay: bool,
    },
    /// Test a plugin in a separate process for crashes, hangs, writes outside the frame and gameplay that is not repeatable
    Check(PluginCheckArgs),
    /// Show the plugins that are installed or configured
    List {
        /// The settings file to use
        #[arg(long, value_name = "FILE")]
        config: Option<PathBuf>,
    },
    /// Put a built plugin and its files into a package that others can install
    Pack(PluginPackArgs),
    /// Install a plugin from a package, or upgrade it. Plugins are trusted native code
    Install(PluginInstallArgs),
    /// Remove a plugin that `install` installed
    Remove(PluginRemoveArgs),
    /// Load a plugin and report its description. `list` and every plugin load run this in a child process
    #[command(hide = true)]
    Describe { library: PathBuf },
    /// Run the steps of a plugin check. `check` runs this in a child process
    #[command(hide = true)]
    Drive(PluginCheckArgs),
    /// Play one run of a gameplay plugin's check. `check` runs this in several child processes
    #[command(hide = true)]
    Fight {
        #[arg(long)]
        request: String,
        #[command(flatten)]
        check: PluginCheckArgs,
    },
}

#[derive(Args)]
pub struct PluginPackArgs {
    /// The plugin's crate, built with `cargo build --release`. For a plugin in C, the folder that has its files
    #[arg(value_name = "CRATE")]
    pub folder: PathBuf,
    /// The package to write
    #[arg(long, value_name = "ZIP")]
    pub out: PathBuf,
    /// Add a library that was built elsewhere, such as one for another system. You may repeat this flag
    #[arg(long = "library", value_name = "FILE")]
    pub libraries: Vec<PathBuf>,
    /// Replace the file even if this command did not make it
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct PluginInstallArgs {
    /// A package that `pilaster plugin pack` made
    pub file: PathBuf,
    /// Also turn the plugin on in the settings file
    #[arg(long)]
    pub enable: bool,
    /// The settings file to use. The plugin goes into the folder `plugins` beside it
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

#[derive(Args)]
pub struct PluginRemoveArgs {
    /// The plugin's name, as `pilaster plugin list` shows it
    pub name: String,
    /// The settings file that the plugin was installed for
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

#[derive(Args)]
pub struct PluginCheckArgs {
    /// A plugin's library file, its crate's folder, or the name of an installed plugin
    pub library: PathBuf,
    /// The game folders, maps and WADs that --demo or a gameplay plugin's rules need
    #[arg(value_parser = PathBufValueParser::new().map(resolve_wad_name))]
    pub files: Vec<PathBuf>,
    /// Play this demo with the plugin [default: each of the built-in game's title demos]
    #[arg(long, value_name = "DEMO")]
    pub demo: Option<PathBuf>,
    /// Slow one run of a gameplay plugin's fight to this length, to find timers that use the clock. 100 is real time
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(..=3600))]
    pub seconds: u64,
    /// The settings file that contains the plugin's table
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

#[derive(Args)]
pub struct GameArgs {
    #[command(flatten)]
    pub content: ContentArgs,
    /// The map to start in [default: the first map of the last file that has maps]
    #[arg(long, value_name = "NAME")]
    pub map: Option<String>,
    /// The skill, by name or by number from 1. The built-in game has easy, normal and hard [default: the middle one]
    #[arg(long, value_name = "NAME")]
    pub skill: Option<String>,
    /// Leave out the monsters, except those whose death opens the way forward
    #[arg(long)]
    pub no_monsters: bool,
    /// Make the monsters fast on every skill
    #[arg(long)]
    pub fast_monsters: bool,
    /// Make dead monsters come back on every skill
    #[arg(long)]
    pub respawning_monsters: bool,
    /// Turn the music off for this run
    #[arg(long)]
    pub no_music: bool,
    /// Turn the sound effects off for this run
    #[arg(long)]
    pub no_sound_effects: bool,
    /// Fill the screen for this run
    #[arg(long, overrides_with = "windowed")]
    pub fullscreen: bool,
    /// Play in a window for this run
    #[arg(long)]
    pub windowed: bool,
    /// The renderer: one of the game's own two, or an installed plugin that is a renderer
    #[arg(long, value_name = "bsp|grid|PLUGIN", value_parser = parse_renderer)]
    pub renderer: Option<String>,
    /// The frame's size in pixels
    #[arg(long, value_name = "WxH")]
    pub size: Option<RenderSize>,
    /// The number of rendering threads; 0 means one per core
    #[arg(long, value_name = "N")]
    pub threads: Option<ThreadCount>,
    /// The highest SIMD instruction set that rendering may use [default: the best that this CPU has]
    #[arg(long, value_name = "scalar|avx2|avx512|neon", value_parser = parse_simd)]
    pub simd: Option<Simd>,
    /// The settings file to use
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Also run a plugin: a library, a crate's folder, or an installed plugin's name. Plugins are trusted native code
    #[arg(long = "plugin", value_name = "LIBRARY")]
    pub plugins: Vec<PathBuf>,
}

#[derive(Args)]
pub struct ShotArgs {
    /// The picture to write
    #[arg(long, value_name = "PNG", value_parser = PathBufValueParser::new().try_map(parse_png_path))]
    pub out: PathBuf,
    /// Replace the file even if this command did not make it
    #[arg(long)]
    pub force: bool,
    /// The player's position and direction, in degrees anticlockwise from east [default: the player's start]
    #[arg(long, value_name = "X,Y,DEGREES", value_parser = parse_pose, allow_hyphen_values = true)]
    pub at: Option<Pose>,
    /// Draw a moment of a demo: a file, or the name of a title demo. FILES supply its pictures and WADs
    #[arg(long, value_name = "DEMO", requires = "tick", conflicts_with = "at", conflicts_with_all = NEW_GAME_FLAGS)]
    pub demo: Option<PathBuf>,
    /// How many ticks to play first. There are 35 a second. Without a demo, the player stands still
    #[arg(long, value_name = "N")]
    pub tick: Option<u64>,
    /// Leave out every overlay and plugin
    #[arg(long)]
    pub bare: bool,
    #[command(flatten)]
    pub drawing: GameArgs,
}

#[derive(Args)]
pub struct BenchArgs {
    /// How many frames the turn takes
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub frames: u32,
    /// Also time the conversion to 32-bit colour that a window needs
    #[arg(long)]
    pub convert: bool,
    /// Print JSON, with each frame's time
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub drawing: GameArgs,
}

fn parse_simd(text: &str) -> Result<Simd, String> {
    let named = Simd::ALL.into_iter().find(|simd| simd.name().eq_ignore_ascii_case(text));
    named.ok_or_else(|| "use scalar, avx2, avx512 or neon".into())
}

fn parse_pose(text: &str) -> Result<Pose, String> {
    let numbers: Option<Vec<f64>> =
        text.split(',').map(|part| part.trim().parse().ok().filter(|number: &f64| number.is_finite())).collect();
    match numbers.as_deref() {
        Some(&[x, y, degrees]) if x.abs().max(y.abs()) <= Point::LIMIT => {
            Ok(Pose { at: Point::from_units([x, y]), angle: Angle::from_degrees(degrees) })
        }
        Some([_, _, _]) => Err(format!("X and Y must be from -{0} to {0}", Point::LIMIT)),
        _ => Err("give three numbers, as in 128,-64,90".into()),
    }
}
