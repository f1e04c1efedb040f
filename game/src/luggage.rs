//! A demo's header: the maps and rules that it carries, so that it outlives edits to the game's own.

use std::path::Path;

use anyhow::{Result, bail};
use formats::{File, Library, Reading, fold};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::course::{Course, Terms};
use crate::fingerprint;

#[derive(Serialize, Deserialize)]
pub struct Luggage {
    /// Where it begins.
    pub map: String,
    #[serde(default)]
    skill: Option<String>,
    #[serde(default)]
    no_monsters: bool,
    /// The simulation's revision. Version 1 of the format has none, and means the first.
    #[serde(default)]
    pub revision: Option<u32>,
    /// That one and those that follow it, unless they are in WADs.
    pub maps: Vec<Carried>,
    /// In the format of game.toml, each over those before.
    rules: Vec<Carried>,
    pub wads: Vec<Wad>,
}

/// A text file that is stored inside a demo or a save.
#[derive(Serialize, Deserialize)]
pub struct Carried {
    pub name: String,
    text: String,
}

#[derive(Serialize, Deserialize)]
pub struct Wad {
    pub name: String,
    pub sha256: String,
    /// Unlike the SHA-256, this stays the same when the WAD's nodes are rebuilt. Version 1 has none.
    #[serde(default)]
    fingerprint: Option<String>,
}

impl Luggage {
    /// With at most so many maps.
    pub fn of(Course { library, terms, revision, .. }: &Course, map: &str, most_maps: usize) -> Result<Self> {
        let (mut maps, mut next) = (Vec::<Carried>::new(), Some(map.to_owned()));
        while let Some(name) =
            next.take().filter(|name| maps.len() < most_maps && !maps.iter().any(|map| fold(&map.name) == fold(name)))
        {
            // One that cannot be read is reported when the player gets there.
            if let Some(file) = library.map_file(&name)
                && let Ok(Reading { map, .. }) = library.read_map(Some(&name)).and_then(Reading::playable)
            {
                maps.push(Carried::new(&map.name, file)?);
                next = map.next;
            }
        }
        Ok(Self {
            map: map.to_owned(),
            skill: terms.skill.clone(),
            no_monsters: terms.no_monsters,
            revision: Some(revision.number()),
            maps,
            rules: Carried::rules_of(library)?,
            wads: library.wads().iter().map(Wad::of).collect(),
        })
    }

    pub fn terms(&self) -> Terms {
        Terms { skill: self.skill.clone(), no_monsters: self.no_monsters }
    }

    /// Puts its rules in place of the library's, under any that are given. `owner` is the file that it came in.
    pub fn unpack_rules(&self, owner: &str, library: &mut Library, over: &[File]) -> Result<()> {
        let rules = self.rules.iter().map(|rules| rules.file(owner));
        Ok(library.replace_rules(rules.chain(over.iter().cloned()).collect())?)
    }

    pub fn unpack_maps(&self, owner: &str, library: &mut Library) {
        self.maps.iter().for_each(|map| library.replace_map(&map.name, map.file(owner)));
    }

    pub fn check_wads(&self, owner: &str, given: &[File]) -> Result<()> {
        let (wanted, names) = (&self.wads, Vec::from_iter(self.wads.iter().map(|wad| wad.name.as_str())).join(" "));
        let found = Vec::from_iter(given.iter().map(Wad::of));
        let stranger = given.iter().zip(&found).find(|(_, found)| !wanted.iter().any(|wad| wad.is_same(found)));
        match stranger {
            _ if wanted.len() == found.len() && wanted.iter().zip(&found).all(|(wad, found)| wad.is_same(found)) => {
                Ok(())
            }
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

impl Carried {
    pub fn new(name: &str, file: &File) -> Result<Self> {
        Ok(Self { name: name.to_owned(), text: file.text()?.as_str().to_owned() })
    }

    pub fn rules_of(library: &Library) -> Result<Vec<Self>> {
        library.rules().iter().map(|file| Self::new(&base_name(file), file)).collect()
    }

    /// Saved again, it keeps its plain name.
    pub fn file(&self, owner: &str) -> File {
        File::new(format!("{owner}/{}", self.name), self.text.clone().into())
    }
}

/// A demo is shared, and its maker's folders are nobody's business.
pub fn base_name(file: &File) -> String {
    Path::new(&file.name).file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Wad {
    fn of(file: &File) -> Self {
        Self { name: base_name(file), sha256: sha256(&file.bytes), fingerprint: Some(fingerprint::of_wad(file)) }
    }

    fn is_same(&self, other: &Self) -> bool {
        self.sha256 == other.sha256 || self.fingerprint == other.fingerprint
    }
}

/// In hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
