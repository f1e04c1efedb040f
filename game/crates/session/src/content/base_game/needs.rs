//! Works out which base game some add-ons were made for.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use formats::{File, WadArchive, fold_name};

use crate::content::game_conf::GameConf;
use crate::content::{is_episode_map, is_numbered_map};

/// The games that can stand in for each other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Doom,
    Doom2,
    Heretic,
    Hexen,
}

/// The well-known base games, from the most wanted to the least. `*` stands for any other game.
const KNOWN_GAMES: [(&str, Option<Family>); 12] = [
    ("doom2", Some(Family::Doom2)),
    ("doom", Some(Family::Doom)),
    ("doomu", Some(Family::Doom)),
    ("tnt", Some(Family::Doom2)),
    ("plutonia", Some(Family::Doom2)),
    ("freedoom2", Some(Family::Doom2)),
    ("freedoom1", Some(Family::Doom)),
    ("heretic", Some(Family::Heretic)),
    ("hexen", Some(Family::Hexen)),
    ("*", None),
    ("freedm", Some(Family::Doom2)),
    ("doom1", Some(Family::Doom)),
];

/// What some add-ons need of a base game.
pub struct Needs {
    add_ons: Vec<WadArchive>,
    /// `None` if the add-ons would suit both Doom and Doom II.
    family: Option<Family>,
    /// The file name that a GAMECONF lump asks for.
    named: Option<String>,
}

impl Needs {
    pub fn of(add_ons: Vec<File>) -> Result<Self> {
        let add_ons = add_ons.into_iter().map(WadArchive::open_leniently).collect::<formats::Result<Vec<_>>>()?;
        let confs = Vec::from_iter(add_ons.iter().rev().filter_map(GameConf::of));
        let named = confs.iter().find_map(|conf| conf.iwad.clone()).filter(|name| !name.is_empty());
        let by_mode = |conf: &GameConf| match conf.mode.as_deref()? {
            "commercial" => Some(Family::Doom2),
            "registered" | "retail" => Some(Family::Doom),
            _ => None,
        };
        let family = (add_ons.iter().rev().find_map(family_of_maps))
            .or_else(|| KNOWN_GAMES[rank(Path::new(named.as_ref()?))].1)
            .or_else(|| confs.iter().find_map(by_mode))
            .or_else(|| family_of_lumps(&add_ons));
        Ok(Self { add_ons, family, named })
    }

    /// Lets a map's name choose between Doom and Doom II.
    pub fn with_map_named(self, name: Option<&str>) -> Self {
        let family = match name {
            Some(name) if is_episode_map(name) => Some(Family::Doom),
            Some(name) if is_numbered_map(name) => Some(Family::Doom2),
            _ => self.family,
        };
        Self { family, ..self }
    }

    /// Names the base game that is needed, for a message.
    pub fn describe(&self) -> String {
        let family = match self.family {
            Some(Family::Doom) => "Doom (doom.wad or freedoom1.wad)",
            Some(Family::Doom2) => "Doom II (doom2.wad or freedoom2.wad)",
            Some(Family::Heretic) => "Heretic (heretic.wad)",
            Some(Family::Hexen) => "Hexen (hexen.wad)",
            None => "A base game (doom2.wad, doom.wad or Freedoom)",
        };
        self.named.as_ref().map_or_else(|| family.to_owned(), |name| format!("{name:?} or {family}"))
    }

    /// Returns the game that GAMECONF names. Otherwise returns the game of the right family that leaves the fewest
    /// textures missing. Among equals, `preferred` and then [`KNOWN_GAMES`] decide.
    pub fn best_fit<'a>(
        &self,
        candidates: &'a [PathBuf],
        preferred: &[PathBuf],
        read: impl Fn(&Path) -> Option<File>,
    ) -> Option<&'a PathBuf> {
        if let Some(named) = candidates.iter().find(|path| self.is_named(path)) {
            return Some(named);
        }
        let may_fit = |path: &&PathBuf| KNOWN_GAMES[rank(path)].1.is_none_or(|family| self.accepts(family));
        let mut candidates = Vec::from_iter(candidates.iter().filter(may_fit));
        candidates.sort_by_key(|path| (!preferred.contains(path), rank(path)));

        let used_textures = LazyCell::new(|| self.used_textures());
        let mut best: Option<(usize, &PathBuf)> = None;
        for &path in &candidates {
            let game = read(path).and_then(|game| WadArchive::open_leniently(game).ok());
            let Some(game) = game.filter(|game| self.accepts_game(game)) else { continue };
            let missing = if candidates.len() == 1 { 0 } else { self.count_missing(&game, &used_textures) };
            if best.is_none_or(|(fewest, _)| missing < fewest) {
                best = Some((missing, path));
            }
            if missing == 0 {
                break;
            }
        }
        best.map(|(_, path)| path)
    }

    fn is_named(&self, path: &Path) -> bool {
        let wanted = self.named.as_ref().and_then(|name| Path::new(name).file_stem());
        wanted.zip(path.file_stem()).is_some_and(|(wanted, own)| wanted.eq_ignore_ascii_case(own))
    }

    fn accepts(&self, family: Family) -> bool {
        self.family.map_or(matches!(family, Family::Doom | Family::Doom2), |wanted| wanted == family)
    }

    fn accepts_game(&self, game: &WadArchive) -> bool {
        // Only Strife has XLATAB, and only Heretic and Hexen have TINTTAB.
        let (with_episodes, with_numbers) = match (game.lump("XLATAB"), game.lump("TINTTAB")) {
            (Some(_), _) => return false,
            (_, Some(_)) => (Family::Heretic, Family::Hexen),
            _ => (Family::Doom, Family::Doom2),
        };
        (self.accepts(with_episodes) && game.map_names().any(is_episode_map))
            || (self.accepts(with_numbers) && game.map_names().any(is_numbered_map))
    }

    /// The folded names of the textures in the add-ons' maps. A map that cannot be read is reported when it is played.
    fn used_textures(&self) -> HashSet<String> {
        let mut textures = HashSet::new();
        for wad in &self.add_ons {
            for map in (0..wad.map_names().count()).filter_map(|index| wad.read(index).ok()) {
                textures.extend(map.reading.map.textures.iter().map(|texture| fold_name(&texture.name)));
            }
        }
        textures
    }

    /// Counts the used textures that could not be drawn on this base game. With no maps, all the add-ons' textures count.
    fn count_missing(&self, game: &WadArchive, used: &HashSet<String>) -> usize {
        let wads = || [game].into_iter().chain(&self.add_ons);
        let lumps: HashSet<&str> = wads().flat_map(WadArchive::lump_names).collect();
        let check = |wad: &WadArchive| wad.check_textures(game, |patch| lumps.contains(patch));
        if used.is_empty() {
            return self.add_ons.iter().flat_map(check).filter(|(_, is_whole)| !is_whole).count();
        }
        let textures: HashMap<String, bool> = wads().flat_map(check).collect();
        let is_drawn =
            |name: &String| textures.get(name).copied().unwrap_or_else(|| lumps.contains(&*name.to_uppercase()));
        used.iter().filter(|name| !is_drawn(name)).count()
    }
}

/// The game's place in [`KNOWN_GAMES`].
fn rank(path: &Path) -> usize {
    let place = |stem: &str| KNOWN_GAMES.iter().position(|(name, _)| name.eq_ignore_ascii_case(stem));
    place(&path.file_stem().unwrap_or_default().to_string_lossy()).or_else(|| place("*")).unwrap_or_default()
}

fn family_of_maps(wad: &WadArchive) -> Option<Family> {
    let (index, name) = wad.map_names().enumerate().find(|(_, name)| is_episode_map(name) || is_numbered_map(name))?;
    let made_for = wad.read(index).ok().and_then(|map| map.reading.base_game).unwrap_or_default();
    Some(match is_episode_map(name) {
        _ if made_for.starts_with("Heretic") => Family::Heretic,
        _ if made_for.starts_with("Hexen") => Family::Hexen,
        true => Family::Doom,
        false => Family::Doom2,
    })
}

/// Tells Doom from Doom II by the music and the pictures of map names that the add-ons replace.
fn family_of_lumps(add_ons: &[WadArchive]) -> Option<Family> {
    let names = || add_ons.iter().flat_map(WadArchive::lump_names);
    let is_for_doom =
        names().any(|name| name.starts_with("WILV") || name.strip_prefix("D_").is_some_and(is_episode_map));
    let is_for_doom_2 = names().any(|name| name.starts_with("CWILV") || name == "D_RUNNIN");
    match (is_for_doom, is_for_doom_2) {
        (true, false) => Some(Family::Doom),
        (false, true) => Some(Family::Doom2),
        _ => None,
    }
}
