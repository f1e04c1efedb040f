//! Finds the library and the files of each plugin that the maker has named with `--plugin`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use pilaster_api::host::is_valid_name;
use plugin_host::{PLUGINS_FOLDER, Platform, PluginFolders, file_folders, plugin_platforms};
use session::files;
use tempfile::TempDir;

use super::engine::Engine;
use crate::cli::plugin::{
    self, CARGO_MANIFEST, CargoCrate, FileContents, MANIFEST_FILE, MAX_UNPACKED_BYTES, OwnFiles, Package,
};

/// Files of these kinds in a plugin's folder are packed only if the plugin reads them.
const STRAY_EXTENSIONS: [&str; 6] = ["wad", "pk3", "save", "zip", "gz", "tgz"];

pub struct PackedPlugin {
    pub name: String,
    /// The plugin's own files, and its library for the system that the game is packed for.
    pub files: FileContents,
    /// The library for this computer, with which the game is checked. There may be none.
    pub local_library: Option<PathBuf>,
    /// The folder that holds `local_library`, if that has been unpacked from a package.
    _unpacked: Option<TempDir>,
}

pub struct PluginFinder<'a> {
    pub engine: &'a Engine,
    /// Where the maker's own plugins are installed. The game folder is never among these.
    pub folders: PluginFolders,
    /// The game's own files and folders, which may lie in a plugin's folder without being the plugin's.
    pub game_files: &'a [PathBuf],
}

impl PluginFinder<'_> {
    pub fn find(&self, typed: &Path) -> Result<PackedPlugin> {
        let typed = typed.parent().filter(|_| typed.ends_with(CARGO_MANIFEST)).unwrap_or(typed);
        let is_crate = typed.join(CARGO_MANIFEST).is_file();
        match typed.to_str() {
            Some(name) if is_valid_name(name) && !typed.is_file() && !is_crate => self.find_by_name(name),
            _ if is_crate => self.find_in_crate(typed),
            _ if typed.is_dir() => self.find_in_folder(typed),
            _ if files::has_extension(typed, "zip") => self.find_in_package(typed),
            _ => self.find_beside_library(typed),
        }
    }

    fn find_by_name(&self, name: &str) -> Result<PackedPlugin> {
        let installed = self.folders.by_name(name);
        let is_makers_own = installed.as_ref().is_ok_and(|library| !is_beside_this_program(library));
        if let Some(library) = self.engine.bundled_plugin(name).filter(|_| !is_makers_own) {
            let name = name.to_lowercase();
            let files = FileContents::from([(self.engine.platform.library_file_name(&name), library.to_vec())]);
            return Ok(PackedPlugin { name, files, local_library: installed.ok(), _unpacked: None });
        }
        let library = installed?;
        let target = &self.engine.platform;
        if !is_makers_own && *target != Platform::current() {
            bail!("the download has no plugin {name:?}; give its crate or its package, built for {}", target.name());
        }
        // A plugin that was installed from a package has a folder of its own.
        match library.parent().filter(|folder| folder.parent().is_some_and(|above| above.ends_with(PLUGINS_FOLDER))) {
            Some(folder) if !is_beside_this_program(&library) => self.find_in_folder(folder),
            _ => self.choose(&library, std::slice::from_ref(&library), None),
        }
    }

    fn find_in_crate(&self, folder: &Path) -> Result<PackedPlugin> {
        let builds = CargoCrate::read(folder)?.map(|found| found.release_builds()).unwrap_or_default();
        if builds.is_empty() {
            bail!("{}: this crate has no release build; run `cargo build --release` in it", folder.display());
        }
        self.choose(folder, &builds, Some(folder))
    }

    fn find_in_folder(&self, folder: &Path) -> Result<PackedPlugin> {
        let is_library = |path: &PathBuf| ["so", "dll", "dylib"].iter().any(|kind| files::has_extension(path, kind));
        let libraries = Vec::from_iter(files::sorted_entries(folder).into_iter().filter(is_library));
        let Some(first) = libraries.first() else {
            bail!(
                "{}: this folder has no Cargo.toml and no library; give a plugin's library or its crate",
                folder.display()
            );
        };
        if libraries.iter().any(|other| plugin::name_from_file(other) != plugin::name_from_file(first)) {
            bail!("{} has several libraries; give the path of one", folder.display());
        }
        self.choose(folder, &libraries, Some(folder))
    }

    /// The rest of a library's folder is not packed, since that may be any folder. Starting the plugin finds the files
    /// that it needs there.
    fn find_beside_library(&self, library: &Path) -> Result<PackedPlugin> {
        let own_crate = file_folders(library).into_iter().find(|folder| folder.join("src/lib.rs").is_file());
        let named = [library.to_owned()];
        let plugin = self.choose(library, &named, own_crate.as_deref())?;
        // A library for another system may be in a crate that has a build for this computer too.
        match own_crate.as_deref().map(CargoCrate::read).transpose()?.flatten() {
            Some(found) if plugin.local_library.is_none() => {
                self.choose(library, &[found.release_builds(), named.into()].concat(), own_crate.as_deref())
            }
            _ => Ok(plugin),
        }
    }

    fn find_in_package(&self, path: &Path) -> Result<PackedPlugin> {
        let package = Package::read(path)?;
        let name = package.manifest.name.clone();
        if !package.manifest.libraries.contains_key(&self.engine.platform.name()) {
            return Err(self.wrong_system(path, package.manifest.libraries.keys().cloned().collect()));
        }
        let files = package.into_files_for(&self.engine.platform).with_context(|| path.display().to_string())?;
        let Ok(local_files) = Package::read(path)?.into_files_for(&Platform::current()) else {
            return Ok(PackedPlugin { name, files, local_library: None, _unpacked: None });
        };
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        for (relative, bytes) in &local_files {
            files::replace_with_folders(&folder.path().join(relative), bytes)?;
        }
        let local_library = Some(folder.path().join(Platform::current().library_file_name(&name)));
        Ok(PackedPlugin { name, files, local_library, _unpacked: Some(folder) })
    }

    /// Takes the last of the builds that is for the packed game's system, and the files in the plugin's own folder.
    fn choose(&self, source: &Path, builds: &[PathBuf], own_folder: Option<&Path>) -> Result<PackedPlugin> {
        let mut chosen = None;
        let mut local_library = None;
        let mut platform_names = Vec::new();
        for path in builds {
            let file = files::read(path, MAX_UNPACKED_BYTES, "a plugin")?;
            let platforms = plugin_platforms(&file.bytes).with_context(|| path.display().to_string())?;
            platform_names.extend(platforms.iter().map(Platform::name));
            if platforms.contains(&Platform::current()) {
                local_library = Some(std::path::absolute(path)?);
            }
            if platforms.contains(&self.engine.platform) {
                chosen = Some((path, file));
            }
        }
        let Some((path, file)) = chosen else { return Err(self.wrong_system(source, platform_names)) };
        let name = match &local_library {
            Some(library) => plugin::read_identity(library)?.name,
            None => plugin::name_from_file(path),
        };
        if !is_valid_name(&name) {
            bail!("{}: {name:?} cannot be a plugin's name; use ASCII letters, digits, - and _", path.display());
        }
        let mut files = own_folder.map(|folder| self.own_files(folder)).transpose()?.unwrap_or_default();
        files.insert(self.engine.platform.library_file_name(&name), file.bytes.to_vec());
        Ok(PackedPlugin { name, files, local_library, _unpacked: None })
    }

    fn own_files(&self, folder: &Path) -> Result<FileContents> {
        // An installed plugin's folder has its package's manifest.
        let manifest = folder.join(MANIFEST_FILE);
        let excluded = Vec::from_iter(self.game_files.iter().chain([&manifest]).map(PathBuf::as_path));
        let mut contents = OwnFiles::collect(folder, &excluded)?.contents;
        contents.retain(|path, _| !STRAY_EXTENSIONS.iter().any(|stray| files::has_extension(Path::new(path), stray)));
        Ok(contents)
    }

    fn wrong_system(&self, source: &Path, platform_names: Vec<String>) -> anyhow::Error {
        let target = &self.engine.platform;
        anyhow!(
            "{}: this plugin is built for {}, and the game is packed for {}; build it with `cargo build --release \
             --target {}` and give its crate, or give a package that has a library for that system",
            source.display(),
            platform_names.join(" and "),
            target.name(),
            target.rust_target()
        )
    }
}

/// Whether a library lies where the plugins that come with Pilaster do: beside the program, or in `plugins` there.
fn is_beside_this_program(library: &Path) -> bool {
    let Ok(program) = std::env::current_exe() else { return false };
    let folder = library.parent();
    folder == program.parent() || folder == Some(&program.with_file_name(PLUGINS_FOLDER))
}
