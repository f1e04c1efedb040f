//! `pilaster plugin pack`: puts a built plugin and its files into a package.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use plugin_host::{Platform, plugin_platforms};
use session::files;

use super::cargo_crate::{CARGO_MANIFEST, CargoCrate};
use super::list::{PluginIdentity, read_identity};
use super::own_files::OwnFiles;
use super::package::{self, MAX_UNPACKED_BYTES, Manifest};
use crate::cli::arguments::PluginPackArgs;
use crate::cli::output::{OutputFile, OutputKind};
use crate::cli::scaffold::shell_quote;

/// The game removes one of these from the start of a plugin's name.
const NAME_PREFIXES: [&str; 2] = ["pilaster-", "pilaster_"];

/// A library that goes into the package.
struct BuiltLibrary {
    platform: Platform,
    /// The file that the library was read from.
    source: PathBuf,
    bytes: Vec<u8>,
}

/// One library for each platform, by the platform's name.
type BuiltLibraries = BTreeMap<String, BuiltLibrary>;

pub fn run(arguments: &PluginPackArgs) -> Result<()> {
    let folder = plugin_folder(&arguments.folder)?;
    let cargo_crate = CargoCrate::read(folder)?;
    let libraries = choose_libraries(cargo_crate.as_ref(), &arguments.libraries)?;
    ensure!(!libraries.is_empty(), no_library_message(folder, cargo_crate.is_some()));
    let identity = identify(cargo_crate.as_ref(), &libraries)?;
    let version = cargo_crate.and_then(|cargo_crate| cargo_crate.version);
    let mut manifest = Manifest::new(identity.name, identity.description, version);

    let mut excluded = vec![arguments.out.as_path()];
    excluded.extend(arguments.libraries.iter().map(PathBuf::as_path));
    let own_files = OwnFiles::collect(folder, &excluded)?;
    let report = report(&arguments.out, &manifest, &libraries, &own_files);

    let mut contents = own_files.contents;
    for (platform_name, library) in libraries {
        let path = format!("libraries/{platform_name}/{}", library.platform.library_file_name(&manifest.name));
        contents.insert(path.clone(), library.bytes);
        manifest.libraries.insert(platform_name, path);
    }
    let zip =
        package::write_package(&manifest, contents).with_context(|| format!("cannot pack {}", folder.display()))?;
    let output =
        OutputFile { path: &arguments.out, kind: OutputKind::PluginPackage, input: None, force: arguments.force };
    output.write(&zip)?;
    crate::cli::print(report)
}

/// Returns the plugin's folder. A crate may also be named by its Cargo.toml.
fn plugin_folder(typed: &Path) -> Result<&Path> {
    let folder = match typed.parent() {
        _ if typed == Path::new(CARGO_MANIFEST) => Path::new("."),
        Some(parent) if typed.ends_with(CARGO_MANIFEST) => parent,
        _ => typed,
    };
    ensure!(
        folder.is_dir(),
        "{}: this is not a folder; give the plugin's crate, or its folder and `--library FILE`",
        folder.display()
    );
    Ok(folder)
}

/// Chooses one library for each platform. A library from `--library` comes first, and then the crate's newest build.
fn choose_libraries(cargo_crate: Option<&CargoCrate>, given: &[PathBuf]) -> Result<BuiltLibraries> {
    let mut chosen = BuiltLibraries::new();
    for build in cargo_crate.map(CargoCrate::release_builds).unwrap_or_default() {
        chosen.extend(read_library(&build)?);
    }
    let mut added = BuiltLibraries::new();
    for path in given {
        for (platform, library) in read_library(path)? {
            if let Some(first) = added.get(&platform) {
                bail!("{} and {} are both for {platform}; give only one", first.source.display(), path.display());
            }
            added.insert(platform, library);
        }
    }
    chosen.extend(added);
    Ok(chosen)
}

/// Reads a library file, and returns it once for each platform that it runs on.
fn read_library(path: &Path) -> Result<BuiltLibraries> {
    let file = files::read(path, MAX_UNPACKED_BYTES, "a plugin package")?;
    let mut libraries = BuiltLibraries::new();
    for platform in plugin_platforms(&file.bytes).with_context(|| path.display().to_string())? {
        let library = BuiltLibrary { platform, source: path.to_owned(), bytes: file.bytes.to_vec() };
        libraries.insert(library.platform.name(), library);
    }
    Ok(libraries)
}

fn no_library_message(folder: &Path, is_crate: bool) -> String {
    if !is_crate {
        return format!("{}: this folder has no Cargo.toml; give the library with `--library FILE`", folder.display());
    }
    format!(
        "{}: this crate has no release build; run `cargo build --release --manifest-path {}`, \
         or if it is built elsewhere, add `--library FILE`",
        folder.display(),
        shell_quote(&folder.join(CARGO_MANIFEST))
    )
}

/// Finds the name that the plugin has in the game, and its description. A library for this computer is loaded and
/// asked. Without one, the name comes from the crate, or else from a library's file name.
fn identify(cargo_crate: Option<&CargoCrate>, libraries: &BuiltLibraries) -> Result<PluginIdentity> {
    if let Some(library) = libraries.get(&Platform::current().name()) {
        return read_identity(&library.source);
    }
    let name = match cargo_crate {
        Some(cargo_crate) => without_name_prefix(&cargo_crate.name),
        None => libraries.values().next().map(|library| name_from_file(&library.source)).unwrap_or_default(),
    };
    let description = cargo_crate.and_then(|cargo_crate| cargo_crate.description.clone());
    Ok(PluginIdentity { name, description: description.unwrap_or_default() })
}

fn without_name_prefix(name: &str) -> String {
    NAME_PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name).to_owned()
}

/// The plugin's name that a library's file name suggests: `libpilaster_compass.so` gives `compass`.
pub fn name_from_file(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let prefix = if files::has_extension(path, "dll") { "" } else { "lib" };
    without_name_prefix(stem.strip_prefix(prefix).unwrap_or(&stem))
}

/// Lists what was packed, and what was left out.
fn report(out: &Path, manifest: &Manifest, libraries: &BuiltLibraries, own_files: &OwnFiles) -> String {
    let mut text = format!("Packed {} into {}:", manifest.summary(), out.display());
    for (platform, library) in libraries {
        text += &format!("\n  the library for {platform}, from {}", library.source.display());
    }
    for path in own_files.contents.keys() {
        text += &format!("\n  {path}");
    }
    if !own_files.left_out.is_empty() {
        text += &format!("\nLeft out: {}", own_files.left_out.join(", "));
    }
    text
}
