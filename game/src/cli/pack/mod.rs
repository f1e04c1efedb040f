//! `pilaster pack`: makes a download that starts straight into a game.
//!
//! The download has a copy of Pilaster under the game's name, and a data folder that the copy finds beside itself.
//! `packed_game.rs` reads that folder. docs/making/shipping.md describes it.

mod archive;
mod engine;
mod game_content;
mod game_files;
mod layout;
mod macos_bundle;
mod names;
mod plugin_check;
mod plugin_sources;
mod report;
mod windows_resources;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use formats::TextFormat;
use pilaster_api::gameplay::GameplayPlugin;
use plugin_host::{PLUGINS_FOLDER, PluginFolders, same_name};
use session::files;
use session::gameplay::in_running_order;

use super::arguments::PackArgs;
use super::output::{OutputFile, OutputKind, archive_kind};
use super::plugin::PathSet;
use crate::icon::Icon;
use crate::packed_game::{ICON_FILE, MANIFEST_FILE, PackedManifest};
use crate::settings;
use archive::ArchiveEntry;
use engine::Engine;
use game_content::GameContent;
use game_files::{GameFiles, MAX_TOTAL_BYTES};
use names::GameNames;
use plugin_sources::{PackedPlugin, PluginFinder};
use report::list;

const WINDOW_ICON_SIDE: usize = 128;

pub fn run(options: PackArgs) -> Result<()> {
    let kind = archive_kind(&options.out).expect("the flag's parser has checked the name");
    let output = OutputFile { path: &options.out, kind, input: None, force: options.force };
    output.check()?;
    files::check_writable(&options.out)?;
    let game_folder = find_game_folder(&options.files)?;
    let engine = options.download.as_deref().map_or_else(Engine::own, Engine::from_download)?;
    let platform = engine.platform.name();

    let store = game_files::open_config(game_folder)?;
    let mut config = store.config();
    // Plugins look for files beside the config, so the game folder serves as that place even if it has no config.
    config.folder = Some(game_folder.to_owned());
    let mut manifest = PackedManifest { version: Some(PackedManifest::VERSION), ..PackedManifest::default() };
    let mut plugins = find_plugins(&options, &engine)?;
    let (gameplay, files_of_plugins) = try_plugins(&mut plugins, &config, &mut manifest)?;
    plugin_check::check_config(store, &config, &plugins)?;
    let content = GameContent::load(&options.files, options.needs_base.as_deref(), &gameplay)?;
    let mut game = GameFiles::collect(&options.files, &content.folders, game_folder, &config)?;
    for path in &files_of_plugins {
        game.note_used(path);
    }
    let mut report_lines = describe_contents(&options, &game, &content, &config, &manifest.plugins);
    let has_all_plugins = plugins.iter().all(|plugin| plugin.local_library.is_some());
    report_lines.extend(content.check(&gameplay, has_all_plugins, &game.left_out(game_folder))?);

    let names = GameNames::new(&game_files::read_title(game_folder)?, options.name.as_deref())?;
    manifest.title.clone_from(&names.title);
    manifest.name.clone_from(&names.folder_name);
    manifest.files.clone_from(&game.load_order);
    manifest.base_game = options.needs_base.as_deref().map(files::file_name);

    let icon = game.icon.map_or_else(Icon::pilaster, Ok)?;
    let data = data_folder(game.data, plugins, &manifest, &icon)?;
    let layout::Layout { mut entries, start } = layout::arrange(engine, &names, &icon, data)?;
    entries.extend(game.documents);
    check_entries(&entries).with_context(|| format!("cannot pack {}", game_folder.display()))?;
    let write_archive = if kind == OutputKind::PackedZip { archive::zip } else { archive::tar_gz };
    let bytes = write_archive(&names.folder_name, &entries)?;
    drop(entries);
    output.write(&bytes)?;
    super::print(format!(
        "Packed {} for {platform} into {} ({:.1} MB). Players unpack it, and start {}/{start}\n{}",
        names.title,
        options.out.display(),
        bytes.len() as f64 / 1e6,
        names.folder_name,
        report_lines.join("\n")
    ))
}

/// The last of the named folders supplies the title, the icon and the default config.
fn find_game_folder(paths: &[PathBuf]) -> Result<&Path> {
    for path in paths {
        path.metadata().with_context(|| files::cannot_read(path))?;
    }
    let folder = paths.iter().rfind(|path| path.is_dir());
    folder.map(PathBuf::as_path).context("none of the files is a game folder; give the folder that has game.toml")
}

fn plugin_folders(options: &PackArgs) -> PluginFolders {
    let config_path = settings::usual_path(options.config.clone());
    PluginFolders::new(config_path.as_deref().and_then(Path::parent))
}

fn find_plugins(options: &PackArgs, engine: &Engine) -> Result<Vec<PackedPlugin>> {
    let finder = PluginFinder { engine, folders: plugin_folders(options), game_files: &options.files };
    let mut plugins: Vec<PackedPlugin> = Vec::new();
    for typed in &options.plugins {
        let plugin = finder.find(typed)?;
        let is_new = !plugins.iter().any(|known| same_name(&known.name, &plugin.name));
        ensure!(is_new, "--plugin {}: the plugin {} is named twice; give it once", typed.display(), plugin.name);
        plugins.push(plugin);
    }
    Ok(plugins)
}

/// Starts each plugin, and lists it in the manifest. Returns the plugins' gameplay parts, and the files that they read.
fn try_plugins(
    plugins: &mut [PackedPlugin],
    config: &settings::Config,
    manifest: &mut PackedManifest,
) -> Result<(Vec<GameplayPlugin>, Vec<PathBuf>)> {
    let mut gameplay = Vec::new();
    let mut read_files = Vec::new();
    for plugin in plugins {
        let started = plugin_check::try_plugin(plugin, config)?;
        manifest.plugins.push(plugin.name.clone());
        // A plugin that could not be tried may be one that changes the game.
        if started.gameplay.is_some() || plugin.local_library.is_none() {
            manifest.required_plugins.push(plugin.name.clone());
        }
        gameplay.extend(started.gameplay);
        read_files.extend(started.read_files);
    }
    Ok((in_running_order(gameplay), read_files))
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
fn describe_contents(
    options: &PackArgs,
    game: &GameFiles,
    content: &GameContent,
    config: &settings::Config,
    plugins: &[String],
) -> Vec<String> {
    let mut left_out = Vec::new();
    for folder in content.folders.keys() {
        left_out.extend(report::relative_paths(&game.left_out(folder), folder));
    }
    let documents = Vec::from_iter(game.documents.iter().map(|entry| entry.path.clone()));
    let icon = if game.icon.is_some() { ICON_FILE } else { "Pilaster's, since the game has no icon.png" };
    let mut lines = vec![
        format!("  Game files: {}", game.data.len()),
        format!("  Icon: {icon}"),
        format!("  Default settings: {}", list(&report::default_settings(config, plugins), "Pilaster's")),
        format!("  Plugins: {}", list(plugins, "none")),
        format!("  The game's licence and readme: {}", list(&documents, "none")),
        format!("  Left out: {}", list(&left_out, "nothing")),
    ];
    if !content.spare_files.is_empty() {
        let spare = list(&content.spare_files, "");
        lines.push(format!("These files are left out because they are in spare subfolders, or not used: {spare}"));
    }
    let forgotten = report::forgotten_plugins(options.config.clone(), &plugin_folders(options), plugins);
    if !forgotten.is_empty() {
        let names = list(&forgotten, "");
        lines.push(format!("You play with plugins that players will not get: {names}. To pack one, add --plugin NAME"));
    }
    lines
}
