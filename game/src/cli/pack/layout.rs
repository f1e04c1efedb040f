//! Puts the program and the game's data where each system expects them.

use anyhow::Result;

use super::archive::ArchiveEntry;
use super::engine::Engine;
use super::names::GameNames;
use super::{macos_bundle, windows_resources};
use crate::icon::Icon;
use crate::packed_game::DATA_FOLDER;

/// The folder for Pilaster's licences, apart from the game's own. A program's name never has an underscore.
const LICENCE_FOLDER: &str = "engine_licences";
const DESKTOP_ICON_SIDE: usize = 256;
/// The images of a macOS icon: each one's type code, and its side in pixels.
const ICNS_IMAGES: [(&[u8], usize); 5] = [(b"ic11", 32), (b"ic12", 64), (b"ic07", 128), (b"ic08", 256), (b"ic09", 512)];
const ICNS_HEADER_BYTES: usize = 8;

/// Everything in the archive, except for the game's own licences and readme files.
pub struct Layout {
    pub entries: Vec<ArchiveEntry>,
    /// The name of the file or the bundle that players start.
    pub start: String,
}

/// `data` has the files for the data folder.
pub fn arrange(engine: Engine, names: &GameNames, icon: &Icon, data: Vec<ArchiveEntry>) -> Result<Layout> {
    let licences = engine.licences().map(|(name, text)| ArchiveEntry::data(format!("{LICENCE_FOLDER}/{name}"), text));
    let mut layout = if engine.platform.is_windows() {
        for_windows(engine, names, icon, data)
    } else if engine.platform.is_macos() {
        for_macos(engine, names, icon, data)?
    } else {
        for_linux(engine, names, icon, data)?
    };
    layout.entries.extend(licences);
    Ok(layout)
}

fn program_entry(path: String, engine: Engine) -> ArchiveEntry {
    ArchiveEntry { path, bytes: engine.program, is_program: true }
}

fn in_folder(folder: &str, entries: Vec<ArchiveEntry>) -> Vec<ArchiveEntry> {
    entries.into_iter().map(|entry| ArchiveEntry { path: format!("{folder}/{}", entry.path), ..entry }).collect()
}

fn for_linux(mut engine: Engine, names: &GameNames, icon: &Icon, data: Vec<ArchiveEntry>) -> Result<Layout> {
    engine.mark_as_packed();
    let name = &names.folder_name;
    // The title goes in last, so that it may contain text that looks like a placeholder.
    let desktop_file = include_str!("../../../packaging/packed-game.desktop")
        .replace("@PROGRAM@", name)
        .replace("@TITLE@", &names.title.replace('\\', r"\\"));
    let mut entries = vec![
        program_entry(name.clone(), engine),
        ArchiveEntry::data(format!("{name}.desktop"), desktop_file),
        ArchiveEntry::data(format!("{name}.png"), icon.resized(DESKTOP_ICON_SIDE).to_png()?),
    ];
    entries.extend(in_folder(DATA_FOLDER, data));
    Ok(Layout { entries, start: name.clone() })
}

fn for_windows(mut engine: Engine, names: &GameNames, icon: &Icon, data: Vec<ArchiveEntry>) -> Layout {
    engine.mark_as_packed();
    match windows_resources::with_icon_and_title(&engine.program, icon, &names.title) {
        Ok(program) => engine.program = program,
        Err(error) => log::warn!("the exe keeps Pilaster's icon, since its resources cannot be changed: {error:#}"),
    }
    let start = format!("{}.exe", names.app_name);
    let mut entries = vec![program_entry(start.clone(), engine)];
    entries.extend(in_folder(DATA_FOLDER, data));
    Layout { entries, start }
}

/// The program's bytes stay as they are, because macOS refuses to run a program that differs from its signature.
fn for_macos(engine: Engine, names: &GameNames, icon: &Icon, data: Vec<ArchiveEntry>) -> Result<Layout> {
    let name = &names.folder_name;
    let bundle = format!("{}.app", names.app_name);
    let mut contents = vec![
        program_entry(format!("MacOS/{name}"), engine),
        ArchiveEntry::data("Info.plist", macos_bundle::info_plist(&names.title, &names.bundle_identifier(), name)),
        ArchiveEntry::data(format!("Resources/{name}.icns"), icns(icon)?),
    ];
    contents.extend(in_folder(&format!("Resources/{DATA_FOLDER}"), data));
    let mut entries = in_folder(&format!("{bundle}/Contents"), contents);
    let signed = match cfg!(target_os = "macos") {
        true => macos_bundle::sign_bundle(&bundle, &mut entries, &macos_bundle::codesign),
        false => Err(anyhow::anyhow!("only a Mac can sign it")),
    };
    if let Err(error) = signed {
        log::warn!(
            "the app is not signed ({error:#}), so macOS calls a downloaded copy damaged; \
             docs/making/shipping.md has the command that fixes that"
        );
    }
    Ok(Layout { entries, start: bundle })
}

/// A macOS icon file. The file and each image in it begin with a type code and a length.
fn icns(icon: &Icon) -> Result<Vec<u8>> {
    let block = |code: &[u8], body: &[u8]| {
        let length = (ICNS_HEADER_BYTES + body.len()) as u32;
        [code, &length.to_be_bytes(), body].concat()
    };
    let mut images = Vec::new();
    for (code, side) in ICNS_IMAGES {
        images.extend(block(code, &icon.resized(side).to_png()?));
    }
    Ok(block(b"icns", &images))
}
