//! Loads the game as players will get it, without its spare files, and checks it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use formats::{FolderFile, Library};
use pilaster_api::gameplay::GameplayPlugin;
use session::content::{self, BaseGameSearch, ContentOptions, LoadedFiles};
use session::files::{file_name, has_extension};
use session::gameplay::with_plugins_files;

use super::report::list;
use crate::cli::check::check_files;
use crate::cli::plugin::is_hidden;
use crate::cli::scaffold::shell_quote;

const HOW_TO_PACK_WAD: &str = "To pack one that you may share, name it before the game's folder";

/// The files to pack, for each folder that the maker has named.
pub type FolderFiles = BTreeMap<PathBuf, Vec<FolderFile>>;

pub struct GameContent {
    pub folders: FolderFiles,
    /// The paths in their folders of the files that are in spare subfolders, or that have given way to other files.
    pub spare_files: Vec<String>,
    /// The game that `folders` and the other named files make.
    loaded: LoadedFiles,
    /// The base WAD that players must supply.
    needed_base: Option<PathBuf>,
}

impl GameContent {
    pub fn load(named: &[PathBuf], needed_base: Option<&Path>, gameplay: &[GameplayPlugin]) -> Result<Self> {
        if let Some(wad) = needed_base {
            content::read_wad(wad)?;
            let shown = wad.display();
            ensure!(content::is_base_game(wad), "--needs-base {shown}: this is not a whole game; give an IWAD");
        }
        let needed_base = needed_base.map(Path::to_owned);
        let mut folders = FolderFiles::new();
        for folder in named.iter().filter(|path| path.is_dir()) {
            let mut files = content::read_folder(folder)?;
            files.retain(|file| !file.relative_path.split('/').any(is_hidden));
            folders.insert(folder.clone(), files);
        }
        let paths = Vec::from_iter(needed_base.iter().chain(named).cloned());
        let options = ContentOptions::new(&paths, BaseGameSearch::default());
        let mut loaded = content::load_with_read_folders(&options, &folders)?;
        let spare = take_spare_files(&mut folders, &loaded.library)?;
        if !spare.is_empty() {
            refuse_files_in_use(&spare, &with_plugins_files(&loaded.library, gameplay)?)?;
            loaded = content::load_with_read_folders(&options, &folders)?;
        }
        let spare_files = spare.into_iter().map(|file| file.relative_path).collect();
        Ok(Self { folders, spare_files, loaded, needed_base })
    }

    /// Runs `check`, and returns notes for the report. `left_out` is what is not packed of the game's folder. A plugin
    /// that could not be started here may supply any thing, so `has_all_plugins` says whether all were started.
    pub fn check(
        self,
        gameplay: &[GameplayPlugin],
        has_all_plugins: bool,
        left_out: &[PathBuf],
    ) -> Result<Vec<String>> {
        let Self { loaded, needed_base, .. } = self;
        let mut notes = Vec::new();
        if !loaded.has_toml_maps && loaded.library.map_file(loaded.library.first_map()).is_some() {
            notes.push("The game has no maps of its own, so players get Pilaster's. Put yours in maps/".to_owned());
        }
        let found_base = loaded.paths.first().filter(|_| loaded.has_found_base_game).cloned();
        let lacks_base = loaded.base_game_notice.is_some() && found_base.is_none();
        let has_base = loaded.paths.iter().any(|path| content::is_base_game(path));
        let missing = check_files(gameplay, loaded).context("nothing was packed")?;

        // A map that was imported from a WAD may have numbers that only other ports know.
        let unexplained = missing.unknown_in_toml_maps.iter().filter(|kind| kind.is_string() || !has_base);
        let unexplained = BTreeSet::from_iter(unexplained.map(ToString::to_string));
        ensure!(
            unexplained.is_empty() || lacks_base || !has_all_plugins,
            "nothing was packed, because the maps use things, actions or effects that are unknown: {}. {}",
            list(&Vec::from_iter(unexplained), ""),
            advice_for_missing_names(left_out)
        );
        if let Some(wad) = needed_base {
            notes.push(format!("The game needs the base WAD {}, which players must supply", file_name(&wad)));
        } else if let Some(wad) = found_base {
            let name = file_name(&wad);
            notes.push(format!("The game needs the base WAD {name}, which is not packed. {HOW_TO_PACK_WAD}"));
        } else if lacks_base {
            notes.push(format!("The game needs a base WAD, which is not packed. {HOW_TO_PACK_WAD}"));
        } else if missing.lacks_art {
            let advice = advice_for_missing_names(left_out);
            notes.push(format!("Some pictures or things are missing, as the warnings above say. {advice}"));
        }
        Ok(notes)
    }
}

/// Removes the spare files from the folders, and returns them.
fn take_spare_files(folders: &mut FolderFiles, library: &Library) -> Result<Vec<FolderFile>> {
    let mut spare = Vec::new();
    for (folder, files) in folders {
        spare.extend(files.extract_if(.., |file| library.is_spare_file(file)));
        ensure!(!files.is_empty(), "{}: this folder has only spare files, so it has nothing to pack", folder.display());
    }
    Ok(spare)
}

fn refuse_files_in_use(spare: &[FolderFile], library: &Library) -> Result<()> {
    let in_use = library.files_in_use()?;
    let needed = Vec::from_iter(spare.iter().map(|spare| spare.file.name.clone()).filter(|name| in_use.contains(name)));
    ensure!(
        needed.is_empty(),
        "{}: the game uses this, but spare subfolders are not packed; move it out, or rename its subfolder",
        list(&needed, "")
    );
    Ok(())
}

fn advice_for_missing_names(left_out: &[PathBuf]) -> String {
    let wad = left_out.iter().find(|path| has_extension(path, "wad"));
    let example = wad.map(|wad| format!(", such as {}", shell_quote(wad))).unwrap_or_default();
    format!(
        "Check their spelling. If a plugin supplies them, add --plugin NAME. If they are in a base WAD{example}, the \
         game needs it, and it is not packed: name it before the game's folder if you may share it, or else give it \
         with --needs-base"
    )
}
