//! `pilaster pack`: makes a download that starts straight into a game.
//!
//! The download has a copy of Pilaster under the game's name, and a data folder that the copy finds beside itself.
//! `packed_game.rs` reads that folder. docs/making/shipping.md describes it.

mod archive;
mod engine;
mod game_files;
mod layout;
mod macos_bundle;
mod names;
mod plugin_sources;
mod trial;
mod windows_resources;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{NonEmptyStringValueParser, PathBufValueParser, TypedValueParser};
use formats::TextFormat;
use pilaster_api::gameplay::GameplayPlugin;
use plugin_host::{PLUGINS_FOLDER, PluginFolders, same_name};
use session::content::{self, BaseGameSearch, ContentOptions};
use session::gameplay::in_running_order;

use super::output::{OutputFile, OutputKind};
use super::plugin::PathSet;
use super::scaffold::shell_quote;
use crate::icon::Icon;
use crate::installed_games::resolve_wad_name;
use crate::packed_game::{ICON_FILE, MANIFEST_FILE, PackedManifest};
use crate::settings;
use archive::ArchiveEntry;
use engine::Engine;
use game_files::{GameFiles, MAX_TOTAL_BYTES};
use names::GameNames;
use plugin_sources::{PackedPlugin, PluginFinder};

const WINDOW_ICON_SIDE: usize = 128;
/// The report names only this many of the files that were left out.
const MAX_LISTED_FILES: usize = 30;

#[derive(Args)]
pub struct PackArgs {
    /// The game's folder. WADs, patches and other folders that you name with it are packed too, and load in this order
    #[arg(required = true, value_name = "DIR", value_parser = PathBufValueParser::new().map(resolve_wad_name))]
    files: Vec<PathBuf>,
    /// The archive to write. Its name ends in .tar.gz or .zip
    #[arg(long, value_name = "ARCHIVE", value_parser = PathBufValueParser::new().try_map(parse_archive_path))]
    out: PathBuf,
    /// Pack a plugin, which then runs in the game: its name, library, crate or package. You may repeat this flag
    #[arg(long = "plugin", value_name = "PLUGIN")]
    plugins: Vec<PathBuf>,
    /// Pack for another system, with Pilaster's download for that system: the archive, or its unpacked folder
    #[arg(long, value_name = "DOWNLOAD")]
    download: Option<PathBuf>,
    /// Check the game on top of this base WAD, but leave the WAD out. Players supply their own copy
    #[arg(long, value_name = "WAD", value_parser = PathBufValueParser::new().map(resolve_wad_name))]
    needs_base: Option<PathBuf>,
    /// The name of the program, and of the folder for players' settings and saves [default: the game's title]
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    name: Option<String>,
    /// Your settings file, beside which installed plugins are looked for
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Replace the file even if this command did not make it
    #[arg(long)]
    force: bool,
}

fn archive_kind(path: &Path) -> Option<OutputKind<'static>> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    if name.ends_with(".zip") {
        return Some(OutputKind::PackedZip);
    }
    (name.ends_with(".tar.gz") || name.ends_with(".tgz")).then_some(OutputKind::PackedTarGz)
}

fn parse_archive_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    archive_kind(&path).map(|_| path).ok_or("give a name that ends in .tar.gz or .zip")
}

pub fn run(options: PackArgs) -> Result<()> {
    let kind = archive_kind(&options.out).expect("the flag's parser has checked the name");
    let output = OutputFile { path: &options.out, kind, input: None, force: options.force };
    output.check()?;
    let game_folder = find_game_folder(&options.files)?;
    let engine = options.download.as_deref().map_or_else(Engine::own, Engine::from_download)?;
    let platform = engine.platform.name();

    let store = game_files::open_config(game_folder)?;
    let mut config = store.config();
    // Plugins look for files beside the config, so the game folder serves as that place even if it has no config.
    config.folder = Some(game_folder.to_owned());
    let mut game = GameFiles::collect(&options.files, game_folder, &config)?;
    let mut manifest = PackedManifest { version: Some(PackedManifest::VERSION), ..PackedManifest::default() };
    let mut plugins = find_plugins(&options, &engine)?;
    let gameplay = try_plugins(&mut plugins, &config, &mut game, &mut manifest)?;
    trial::check_config(store, &config, &plugins)?;
    let base_game_note = check_game(&options, &gameplay, &game.left_out(game_folder))?;

    let names = GameNames::new(&game_files::read_title(game_folder)?, options.name.as_deref())?;
    manifest.title.clone_from(&names.title);
    manifest.name.clone_from(&names.plain);
    manifest.files.clone_from(&game.load_order);
    manifest.base_game = options.needs_base.as_deref().map(file_name);
    let contents_report = describe_contents(&options, &game, &manifest) + &base_game_note;

    let icon = game.icon.map_or_else(Icon::pilaster, Ok)?;
    let data = data_folder(game.data, plugins, &manifest, &icon)?;
    let layout::Layout { mut entries, start } = layout::arrange(engine, &names, &icon, data)?;
    entries.extend(game.documents);
    check_entries(&entries).with_context(|| format!("cannot pack {}", game_folder.display()))?;
    let write_archive = if kind == OutputKind::PackedZip { archive::zip } else { archive::tar_gz };
    let bytes = write_archive(&names.plain, &entries)?;
    drop(entries);
    output.write(&bytes)?;
    super::print(format!(
        "Packed {} for {platform} into {} ({:.1} MB). Players unpack it, and start {}/{start}{contents_report}",
        names.title,
        options.out.display(),
        bytes.len() as f64 / 1e6,
        names.plain
    ))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The last of the named folders supplies the title, the icon and the default config.
fn find_game_folder(paths: &[PathBuf]) -> Result<&Path> {
    for path in paths {
        path.metadata().with_context(|| session::files::cannot_read(path))?;
    }
    let folder = paths.iter().rfind(|path| path.is_dir());
    folder.map(PathBuf::as_path).context("none of the files is a game folder; give the folder that has game.toml")
}

fn find_plugins(options: &PackArgs, engine: &Engine) -> Result<Vec<PackedPlugin>> {
    let config_path = settings::usual_path(options.config.clone());
    let folders = PluginFolders::new(config_path.as_deref().and_then(Path::parent));
    let finder = PluginFinder { engine, folders, game_files: &options.files };
    let mut plugins: Vec<PackedPlugin> = Vec::new();
    for typed in &options.plugins {
        let plugin = finder.find(typed)?;
        let is_new = !plugins.iter().any(|known| same_name(&known.name, &plugin.name));
        ensure!(is_new, "--plugin {}: the plugin {} is named twice; give it once", typed.display(), plugin.name);
        plugins.push(plugin);
    }
    Ok(plugins)
}

/// Starts each plugin, and lists it in the manifest. Returns the plugins' gameplay parts.
fn try_plugins(
    plugins: &mut [PackedPlugin],
    config: &settings::Config,
    game: &mut GameFiles,
    manifest: &mut PackedManifest,
) -> Result<Vec<GameplayPlugin>> {
    let mut gameplay = Vec::new();
    for plugin in plugins {
        let trial = trial::try_plugin(plugin, config)?;
        manifest.plugins.push(plugin.name.clone());
        // A plugin that could not be tried may be one that changes the game.
        if trial.gameplay.is_some() || plugin.local_library.is_none() {
            manifest.required_plugins.push(plugin.name.clone());
        }
        gameplay.extend(trial.gameplay);
        for path in &trial.read_files {
            game.note_used(path);
        }
    }
    Ok(in_running_order(gameplay))
}

/// Runs `check`. Returns a line for the report if the game needs, or may need, a base game that is not packed.
fn check_game(options: &PackArgs, gameplay: &[GameplayPlugin], left_out: &[PathBuf]) -> Result<String> {
    if let Some(wad) = &options.needs_base {
        content::read_wad(wad)?;
        ensure!(content::is_base_game(wad), "--needs-base {}: this is not a whole game; give an IWAD", wad.display());
    }
    let paths = Vec::from_iter(options.needs_base.iter().chain(&options.files).cloned());
    let loaded = content::load_with(&ContentOptions::new(&paths, BaseGameSearch::default()))?;
    let found_base = loaded.paths.first().filter(|_| loaded.has_found_base_game).cloned();
    let lacks_base = loaded.base_game_notice.is_some();
    let lacks_art = super::check::check_files(gameplay, loaded).context("nothing was packed")?;

    let how_to_pack = "To pack one that you may share, name it before the game's folder";
    Ok(if let Some(wad) = options.needs_base.as_ref().or(found_base.as_ref()) {
        format!("\nThe game needs the base WAD {}, which is not packed. {how_to_pack}", file_name(wad))
    } else if lacks_base {
        format!("\nThe game needs a base WAD, which is not packed. {how_to_pack}")
    } else if lacks_art {
        let wad = left_out.iter().find(|path| session::files::has_extension(path, "wad"));
        let example = wad.map(|wad| format!(", such as {}", shell_quote(wad))).unwrap_or_default();
        format!(
            "\nSome pictures or things are missing. If they are in a base WAD{example}, the game needs it, and it is \
             not packed. {how_to_pack}. Give any other with --needs-base"
        )
    } else {
        String::new()
    })
}

fn data_folder(
    mut data: Vec<ArchiveEntry>,
    plugins: Vec<PackedPlugin>,
    manifest: &PackedManifest,
    icon: &Icon,
) -> Result<Vec<ArchiveEntry>> {
    for plugin in plugins {
        for (path, bytes) in plugin.files {
            data.push(ArchiveEntry::data(format!("{PLUGINS_FOLDER}/{}/{path}", plugin.name), bytes));
        }
    }
    data.push(ArchiveEntry::data(ICON_FILE, icon.resized(WINDOW_ICON_SIDE).to_png()?));
    data.push(ArchiveEntry::data(MANIFEST_FILE, toml::to_string(manifest)?));
    Ok(data)
}

/// Checks that the files can lie together on any disk, and that they are within the limit.
fn check_entries(entries: &[ArchiveEntry]) -> Result<()> {
    let mut paths = PathSet::default();
    for entry in entries {
        paths.add_file(&entry.path)?;
    }
    let total_bytes: u64 = entries.iter().map(|entry| entry.bytes.len() as u64).sum();
    ensure!(total_bytes <= MAX_TOTAL_BYTES, "it passes the limit of {} MiB; pack fewer files", MAX_TOTAL_BYTES >> 20);
    Ok(())
}

/// The report's lines about what is packed, and what is left out.
fn describe_contents(options: &PackArgs, game: &GameFiles, manifest: &PackedManifest) -> String {
    let list = |names: Vec<String>, if_empty: &str| match names.len() {
        0 => if_empty.to_owned(),
        1..=MAX_LISTED_FILES => names.join(", "),
        count => format!("{}, and {} more", names[..MAX_LISTED_FILES].join(", "), count - MAX_LISTED_FILES),
    };
    let mut left_out = Vec::new();
    for folder in options.files.iter().filter(|path| path.is_dir()) {
        for path in game.left_out(folder) {
            let ending = if path.is_dir() { "/" } else { "" };
            left_out.push(format!("{}{ending}", path.strip_prefix(folder).unwrap_or(&path).display()));
        }
    }
    let documents = game.documents.iter().map(|entry| entry.path.clone()).collect();
    let icon = if game.icon.is_some() { ICON_FILE } else { "Pilaster's, since the game has no icon.png" };
    format!(
        "\n  Game files: {}\n  Icon: {icon}\n  Plugins: {}\n  The game's licence and readme: {}\n  Left out: {}",
        game.data.len(),
        list(manifest.plugins.clone(), "none"),
        list(documents, "none"),
        list(left_out, "nothing")
    )
}
