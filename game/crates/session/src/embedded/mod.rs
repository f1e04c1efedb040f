//! A demo's header. The header embeds the maps and rules, so the demo still plays after the game's files are edited.

mod patches;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use formats::{File, Library, ParsedMap, fold_name};
use serde::{Deserialize, Serialize};

use crate::campaign::{Campaign, GameOptions};
use crate::content::{BaseGameSearch, RecordedBaseGame};
use crate::files::sha256;
use crate::fingerprint;
pub use patches::{PatchMatch, RecordedPatches};

#[derive(Serialize, Deserialize)]
pub struct EmbeddedContent {
    /// The name of the map where the demo starts.
    pub map: String,
    #[serde(default)]
    skill: Option<String>,
    #[serde(default)]
    no_monsters: bool,
    /// The simulation's revision. Demos of version 1 lack this field, and use the first revision.
    #[serde(default)]
    pub revision: Option<u32>,
    /// The starting map and the maps that follow it. Maps from WADs are not embedded.
    pub maps: Vec<EmbeddedFile>,
    /// The rules files, in the format of game.toml. Each file overrides the earlier ones.
    rules: Vec<EmbeddedFile>,
    pub wads: Vec<WadIdentity>,
    #[serde(default)]
    patches: RecordedPatches,
}

/// A text file that is stored inside a demo or a save.
#[derive(Serialize, Deserialize)]
pub struct EmbeddedFile {
    pub name: String,
    text: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct WadIdentity {
    pub name: String,
    /// Saves of version 2 lack it.
    #[serde(default)]
    pub sha256: String,
    /// Unlike the SHA-256, the fingerprint stays the same when the WAD's nodes are rebuilt. Older files lack it.
    #[serde(default)]
    fingerprint: Option<String>,
}

impl EmbeddedContent {
    /// Collects the campaign's rules, the identities of its WADs, and at most `max_maps` maps, starting at `map`.
    pub fn new(Campaign { library, options, revision, .. }: &Campaign, map: &str, max_maps: usize) -> Result<Self> {
        let mut maps = Vec::<EmbeddedFile>::new();
        let mut next = Some(map.to_owned());
        while let Some(name) = next
            .take()
            .filter(|name| maps.len() < max_maps && !maps.iter().any(|map| fold_name(&map.name) == fold_name(name)))
        {
            // A map that cannot be read is skipped here. The error is reported when the player reaches that map.
            if let Some(file) = library.map_file(&name)
                && let Ok(ParsedMap { map, .. }) = library.read_map(Some(&name)).and_then(ParsedMap::into_playable)
            {
                maps.push(EmbeddedFile::new(&map.name, file)?);
                next = map.next;
            }
        }
        Ok(Self {
            map: map.to_owned(),
            skill: options.skill.clone(),
            no_monsters: options.no_monsters,
            revision: Some(revision.number()),
            maps,
            rules: EmbeddedFile::rules_of(library)?,
            wads: library.wads().iter().map(WadIdentity::of).collect(),
            patches: RecordedPatches::of(library),
        })
    }

    pub fn options(&self) -> GameOptions {
        GameOptions { skill: self.skill.clone(), no_monsters: self.no_monsters }
    }

    /// Replaces the library's rules with the embedded rules, followed by `overrides`. `owner` is the name of the demo
    /// or save that holds the embedded rules. Fails if the library has other patches than the rules were made from.
    pub fn unpack_rules(&self, owner: &str, library: &mut Library, overrides: &[File]) -> Result<()> {
        self.patches.check(owner, library, PatchMatch::Content)?;
        let rules = self.rules.iter().map(|rules| rules.file(owner));
        Ok(library.replace_rules(rules.chain(overrides.iter().cloned()).collect())?)
    }

    pub fn unpack_maps(&self, owner: &str, library: &mut Library) {
        for map in &self.maps {
            library.replace_map(&map.name, map.file(owner));
        }
    }

    pub fn check_wads(&self, owner: &str, given: &[File]) -> Result<()> {
        let wanted = &self.wads;
        let found = Vec::from_iter(given.iter().map(WadIdentity::of));
        if wanted.len() == found.len() && wanted.iter().zip(&found).all(|(wad, found)| wad.is_same(found)) {
            return Ok(());
        }
        let names = Vec::from_iter(wanted.iter().map(|wad| wad.name.as_str())).join(" ");
        let unexpected = given.iter().zip(&found).find(|(_, found)| !wanted.iter().any(|wad| wad.is_same(found)));
        match unexpected {
            Some((file, _)) if wanted.is_empty() => bail!("{owner}: it was made with no WAD; leave out {}", file.name),
            Some((file, _)) => {
                bail!(
                    "{owner}: it was made on {names}, and {} is another WAD or another version; give the same files",
                    file.name
                )
            }
            None => bail!("{owner}: it was made on {names}; give just those WADs, in that order"),
        }
    }
}

impl EmbeddedFile {
    pub fn new(name: &str, file: &File) -> Result<Self> {
        Ok(Self { name: name.to_owned(), text: file.text()?.as_str().to_owned() })
    }

    pub fn rules_of(library: &Library) -> Result<Vec<Self>> {
        library.rules().iter().map(|file| Self::new(&base_name(file), file)).collect()
    }

    /// Returns the text as a file named `owner/name`. If that file is embedded again, only `name` is stored.
    pub fn file(&self, owner: &str) -> File {
        File::new(format!("{owner}/{}", self.name), self.text.clone().into())
    }
}

/// Returns a file's name without its folders. Demos are shared, so they must not reveal their author's paths.
pub fn base_name(file: &File) -> String {
    Path::new(&file.name).file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// How to find the base game of a demo or a save that was made on these WADs.
pub fn search_for_recorded(wads: &[WadIdentity]) -> BaseGameSearch {
    let Some((first, add_ons)) = wads.split_first() else { return BaseGameSearch::Off };
    let wanted = first.clone();
    BaseGameSearch::Recorded(RecordedBaseGame {
        name: first.name.clone(),
        has_same_content: Arc::new(move |wad| wanted.is_same(&WadIdentity::of(wad))),
        add_ons: add_ons.len(),
    })
}

impl WadIdentity {
    fn of(file: &File) -> Self {
        Self { name: base_name(file), sha256: sha256(&file.bytes), fingerprint: Some(fingerprint::of_wad(file)) }
    }

    fn is_same(&self, other: &Self) -> bool {
        self.sha256 == other.sha256 || self.fingerprint == other.fingerprint
    }
}
