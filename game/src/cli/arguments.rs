//! The commands and their flags.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use raster::Simd;
use world::{Angle, Point, Pose};

use crate::files::has_extension;
use crate::settings::{RendererKind, Size, Threads};

/// A Doom-style game and engine, drawn in software in 256 colours. With no command, it plays.
#[derive(Parser)]
#[command(name = "pilaster", version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "As in Doom, -iwad FILE, -file FILES, -warp [EPISODE] MAP, -skill NUMBER and -nomonsters work too."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play in a window
    Play(Play),
    /// Save one frame as a PNG
    Shot(Shot),
    /// Time one full turn on the spot at the player's start, after a turn to warm up
    Bench(Bench),
    /// Run a demo or open a save with no window, and say how the game stands
    Replay(Replay),
    /// Write a picture as the engine sees it: in the game's palette, with its frames left to right
    Convert(super::convert::Convert),
    /// Edit a map, or begin one
    Edit {
        /// A TOML map, which need not exist; or a WAD, whose map (see --map) is saved as TOML
        #[arg(id = "path", value_name = "MAP")]
        path: PathBuf,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// Find the faults in maps
    Check(super::check::Check),
    /// Build BSP trees, and save them with the maps in a WAD
    Compile(super::compile::Compile),
    /// Write a small game folder to start from
    New {
        /// A new or empty folder, which gives the game its title
        dir: PathBuf,
    },
    /// Find and check the settings, and list the names that they can use
    Config {
        #[command(subcommand)]
        command: ConfigCommand,
        /// The settings file to use
        #[arg(long, value_name = "FILE", global = true)]
        config: Option<PathBuf>,
    },
    /// Start, check and list plugins
    #[command(subcommand)]
    Plugin(PluginCommand),
    /// Print the script that lets a shell complete these commands and flags
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum ConfigCommand {
    /// Print where the settings file is
    Path,
    /// Find mistakes in the settings file, and show what it changes. This starts its plugins
    Check {
        /// The file to check [default: the one in use]
        file: Option<PathBuf>,
    },
    /// List every action and input name
    Inputs,
}

#[derive(Args)]
pub struct Play {
    /// Record what you play
    #[arg(long, value_name = "DEMO")]
    pub record: Option<PathBuf>,
    /// Let --record replace a file that is not a demo
    #[arg(long, requires = "record")]
    pub force: bool,
    /// Watch a recording. FILES give it its pictures and WADs
    #[arg(long, value_name = "DEMO", conflicts_with_all = ["record", "map", "skill", "no_monsters"])]
    pub demo: Option<PathBuf>,
    /// Go on from a save. FILES give it its pictures and WADs
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["record", "demo", "map", "skill", "no_monsters"])]
    pub load: Option<PathBuf>,
    #[command(flatten)]
    pub drawing: Drawing,
}

#[derive(Args)]
pub struct Replay {
    /// A recording made with --record, or a saved game
    #[arg(value_name = "DEMO|SAVE")]
    pub file: PathBuf,
    /// The WADs that it was made on; or maps and game folders, to take the place of those that it carries
    #[arg(value_parser = PathBufValueParser::new().map(crate::doom::found))]
    pub files: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum PluginCommand {
    /// Write a plugin crate that builds as it is
    New {
        /// A new or empty folder, which gives the plugin its name
        dir: PathBuf,
    },
    /// Try a plugin in another process for crashes, hangs and stray writes, and time it
    Check(Subject),
    /// Show the plugins that are installed or configured
    List {
        /// The settings file to use
        #[arg(long, value_name = "FILE")]
        config: Option<PathBuf>,
    },
    /// What `list` and every load run in a child process
    #[command(hide = true)]
    Describe { library: PathBuf },
    /// What `check` runs in a child process
    #[command(hide = true)]
    Drive(Subject),
}

#[derive(Args)]
pub struct Subject {
    /// A plugin's library, its crate's folder, or an installed one's name
    pub library: PathBuf,
    /// The settings file that has its table
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

#[derive(Args)]
pub struct Drawing {
    /// Game folders, TOML maps and WADs; later ones override earlier ones [default: the built-in game]
    #[arg(value_parser = PathBufValueParser::new().map(crate::doom::found))]
    pub files: Vec<PathBuf>,
    /// The map to go straight into [default: the first in the last file that has any]
    #[arg(long, value_name = "NAME")]
    pub map: Option<String>,
    /// The skill to play at, by name or from 1 up; the built-in game has easy, normal and hard [default: the middle one]
    #[arg(long, value_name = "NAME")]
    pub skill: Option<String>,
    /// Leave out the monsters, but for those whose death opens the way
    #[arg(long)]
    pub no_monsters: bool,
    /// How to find the visible walls
    #[arg(long, value_name = "bsp|grid")]
    pub renderer: Option<RendererKind>,
    /// The frame's size in pixels
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// How many threads draw; 0 for one a core
    #[arg(long, value_name = "N")]
    pub threads: Option<Threads>,
    /// The most that the drawing kernels may use [default: the best that this CPU has]
    #[arg(long, value_name = "scalar|avx2|avx512|neon", value_parser = simd)]
    pub simd: Option<Simd>,
    /// The settings file to use
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Run a plugin too: its library, its crate's folder, or an installed one's name. It is trusted native code
    #[arg(long = "plugin", value_name = "LIBRARY")]
    pub plugins: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Shot {
    /// The picture to write
    #[arg(long, value_name = "PNG", value_parser = PathBufValueParser::new().try_map(png_path))]
    pub out: PathBuf,
    /// Replace the file even if this command did not make it
    #[arg(long)]
    pub force: bool,
    /// Where to stand; degrees run anticlockwise from east [default: the player's start]
    #[arg(long, value_name = "X,Y,DEGREES", value_parser = pose, allow_hyphen_values = true)]
    pub at: Option<Pose>,
    /// Leave out every overlay and plugin
    #[arg(long)]
    pub bare: bool,
    #[command(flatten)]
    pub drawing: Drawing,
}

#[derive(Args)]
pub struct Bench {
    /// How many frames the turn takes
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub frames: u32,
    /// Include the expansion to 32 bits that a window needs
    #[arg(long)]
    pub convert: bool,
    /// Print JSON, with each frame's time
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub drawing: Drawing,
}

fn simd(text: &str) -> Result<Simd, String> {
    let named = Simd::ALL.into_iter().find(|simd| simd.name().eq_ignore_ascii_case(text));
    named.ok_or_else(|| "use scalar, avx2, avx512 or neon".into())
}

/// A new PNG must not be named as another format. For a file that exists, [`crate::output`] decides.
pub fn png_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_other = ["toml", "wad", "gif", "pcx", "jpg", "jpeg", "bmp"].iter().any(|other| has_extension(&path, other));
    if is_other && !path.exists() { Err("the picture is a PNG; give it a name that ends in .png") } else { Ok(path) }
}

fn pose(text: &str) -> Result<Pose, String> {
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
