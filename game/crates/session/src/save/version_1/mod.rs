//! Reads saves of version 1, and finds the folders that they were kept in. No other module knows that version.
//!
//! Version 1 is one line of JSON: a demo's header, and a dump of the simulation's structs as they then were.

mod migrate;
mod schema;

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use formats::{File, Library, fold_name};
use schema::{Carry, Save, Snapshot};
use sim::Sim;

use super::envelope::VerifiedSave;
use super::game_folder::{safe_name, saves_in, unclaimed_folders};
use super::{OpenedSave, Summary, WadCheck, damaged_message, read_file, wrong_wads_message};
use crate::campaign::Campaign;
use crate::effects::Marks;
use crate::embedded::{WadIdentity, base_name};
use crate::files;
use crate::files::sha256;

pub const VERSION: u32 = 1;

fn parse(name: &str, content: &str) -> Result<Save> {
    serde_json::from_str(content).ok().with_context(|| damaged_message(name))
}

pub fn summary(name: &str, content: &str) -> Result<Summary> {
    let [title, details] = parse(name, content)?.summary;
    Ok(Summary { title, details, is_test_run: false, gameplay_plugins: Vec::new(), picture: None })
}

pub fn recorded_wads(name: &str, content: &str) -> Result<Vec<WadIdentity>> {
    Ok(parse(name, content)?.embedded.wads)
}

/// Opens a version 1 save. Such a save embeds no map from a WAD, so a WAD that has changed since is accepted only if
/// its map still matches the snapshot.
pub fn open(name: &str, content: &str, library: &Library, check: WadCheck) -> Result<OpenedSave> {
    let Save { embedded, entry, snapshot, .. } = parse(name, content)?;
    let given = library.wads();
    let made_on = Vec::from_iter(embedded.wads.iter().map(|wad| wad.name.as_str()));
    ensure!(made_on.len() == given.len(), wrong_wads_message(name, &made_on, given));
    let mut rebuilt = None;
    for (saved, file) in embedded.wads.iter().zip(given).filter(|(saved, file)| saved.sha256 != sha256(&file.bytes)) {
        let has_same_name = fold_name(&saved.name) == fold_name(&base_name(file));
        ensure!(has_same_name || check == WadCheck::AnyWads, wrong_wads_message(name, &made_on, given));
        rebuilt = Some(&file.name);
    }

    let mut campaign =
        Campaign { entry: entry.map(Carry::migrate), ..Campaign::new(library.clone(), embedded.options()) };
    embedded.unpack_rules(name, &mut campaign.library, &[])?;
    embedded.unpack_maps(name, &mut campaign.library);
    let fresh = campaign.start_without_pictures(&embedded.map).with_context(|| format!("{name} cannot be loaded"))?;
    if let Some(wad) = rebuilt {
        ensure!(
            snapshot.matches_map(&fresh),
            "{name}: its map, {}, has been changed in {wad}; give the WAD as it was when the game was saved",
            embedded.map
        );
    }
    let snapshot = snapshot.migrate(fresh.map(), fresh.rules()).with_context(|| damaged_message(name))?;
    Ok(OpenedSave { name: name.to_owned(), campaign, map: embedded.map, snapshot, marks: Marks::default(), hash: None })
}

/// The folders in `saves` where version 1 may have put this game's saves. Several games could share one, so they are
/// only ever read.
pub fn folders(saves: &Path, game_files: &[PathBuf], library: &Library) -> Vec<PathBuf> {
    // Version 1 named a folder for the last file, after any IWAD before it.
    let iwad = game_files.iter().rev().skip(1).find(|path| has_iwad_signature(path));
    let name = |path: &PathBuf| Some(safe_name(&path.canonicalize().ok()?.file_name()?.to_string_lossy()));
    let names = Vec::from_iter(iwad.into_iter().chain(game_files.last()).filter_map(name));
    let by_name = saves.join(names.join("-"));
    // A WAD may have been renamed since, so WADs are also recognised by their hashes.
    let has_only_wads = !game_files.is_empty() && game_files.len() == library.wads().len();
    let is_ours = |folder: &PathBuf| *folder == by_name || (has_only_wads && was_saved_on_wads(folder, library.wads()));
    unclaimed_folders(saves).filter(is_ours).collect()
}

fn has_iwad_signature(path: &Path) -> bool {
    let mut signature = [0; 4];
    files::open(path).is_ok_and(|mut file| file.read_exact(&mut signature).is_ok()) && &signature == b"IWAD"
}

/// Whether a folder's first save was made on just these WADs, with no map from any other file.
fn was_saved_on_wads(folder: &Path, wads: &[File]) -> bool {
    let read = |path: PathBuf| parse("", &VerifiedSave::new(&read_file(&path).ok()?).ok()?.content).ok();
    let Some(Save { embedded, .. }) = saves_in(folder).min().and_then(read) else { return false };
    // The last WAD is compared first, since the first is the same large IWAD for many games.
    embedded.maps.is_empty()
        && embedded.wads.len() == wads.len()
        && embedded.wads.iter().zip(wads).rev().all(|(saved, file)| saved.sha256 == sha256(&file.bytes))
}

impl Snapshot {
    /// Whether a newly started map matches the saved one: the same numbers of sectors, lines and triggers, with things
    /// at the same starting positions and the player in the same sector.
    fn matches_map(&self, fresh: &Sim) -> bool {
        let map = fresh.map();
        let places = BTreeSet::from_iter(map.things.iter().map(|thing| [thing.pose.at.x, thing.pose.at.y]));
        let has_player_inside = self.actors.first().is_some_and(|player| {
            let sector = map.sector_at(fresh.grid(), world::Point::from_units(player.body.at.units()));
            sector.is_some_and(|sector| sector.0 == player.sector)
        });
        self.sectors.len() == map.sectors.len()
            && self.state.seen.len() == map.lines.len()
            && self.state.spent.len() == map.triggers.len()
            && self.actors.iter().filter_map(|actor| actor.home).all(|(at, _)| places.contains(&[at.x, at.y]))
            && has_player_inside
    }
}
