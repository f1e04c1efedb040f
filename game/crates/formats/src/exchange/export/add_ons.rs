//! Collects what a map needs from the WADs other than the base game. Their lumps are copied unchanged.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use world::{Rules, TextureName, TextureUse};

use super::NamedLump;
use crate::appearance::cycles::Cycles;
use crate::exchange::losses::Losses;
use crate::library::TextureSource;
use crate::wad::picture_writer::TextureDefinition;
use crate::wad::{self, Lump, colormap_lumps};
use crate::{File, Library, Result, fold_name};

/// The lumps that change how every map looks or plays.
const GAME_LUMPS: [&str; 6] = ["playpal", "colormap", "tranmap", "complvl", "options", "dehacked"];
/// The lists from which an export takes the entries that its map needs.
const REBUILT_LUMPS: [&str; 7] = ["PNAMES", "TEXTURE1", "TEXTURE2", "ANIMATED", "SWITCHES", "UMAPINFO", "MUSINFO"];
const SOUND_PREFIX: &str = "DS";
const MUSIC_PREFIX: &str = "D_";
/// The names that Boom gives a meaning, although they need be neither a texture nor a lump.
const TABLE_NAMES: [&str; 3] = ["colormap", "tranmap", "watermap"];

#[derive(Default)]
pub struct AddOnArt {
    /// In the order of their WADs' lists, which is also the order of an animation's frames.
    pub textures: Vec<TextureDefinition>,
    pub patches: Vec<NamedLump>,
    pub flats: Vec<NamedLump>,
    pub sprites: Vec<NamedLump>,
    pub colormaps: Vec<NamedLump>,
    pub others: Vec<NamedLump>,
}

fn copied(lump: &Lump) -> NamedLump {
    (lump.name.clone(), lump.bytes().to_vec())
}

impl AddOnArt {
    /// `used` has the folded names of the map's wall textures, and then those of its flats.
    pub fn collect(
        library: &Library,
        base_game: &File,
        rules: &Rules,
        used: &[BTreeSet<String>; 2],
        losses: &mut Losses,
    ) -> Result<Self> {
        let mut art = Self::default();
        let cycles = Cycles::new(library, rules);
        let mut walls = used[TextureUse::Wall as usize].clone();
        walls.extend(switch_partners(library, &walls));
        walls.extend(library.first_texture.iter().map(|(name, _)| name.clone()));
        art.add_textures(library, base_game, &with_animations(&cycles, walls, TextureUse::Wall), losses);

        let flats = with_animations(&cycles, used[TextureUse::Flat as usize].clone(), TextureUse::Flat);
        for name in last_of_each(library.texture_order(TextureUse::Flat)).filter(|name| flats.contains(*name)) {
            if let Some(TextureSource::Flat(lump)) = library.flats.get(name)
                && !lump.is_in(base_game)
            {
                art.flats.push(copied(lump));
            }
        }

        let from_add_on = |lump: &&Lump| !lump.is_in(base_game);
        let colormaps = colormap_lumps(library.wads());
        let add_on_colormaps = colormaps.iter().filter(|(_, lump)| from_add_on(lump));
        for (used_as, names) in [TextureUse::Wall, TextureUse::Flat].into_iter().zip(used) {
            // Boom's actions read the names of colormaps and blend tables from a wall's textures.
            for name in
                names.iter().filter(|name| library.texture(name, used_as).is_none() && !colormaps.contains_key(*name))
            {
                match library.lumps.get(name) {
                    _ if TABLE_NAMES.contains(&name.as_str()) => {}
                    Some(lump) => art.others.extend(Some(lump).filter(from_add_on).map(copied)),
                    None => losses
                        .add_named("missing textures (give the WAD that has them, or ports may refuse the map)", name),
                }
            }
        }
        let is_used = |name: &str| used[TextureUse::Wall as usize].contains(name);
        art.colormaps.extend(add_on_colormaps.filter(|(name, _)| is_used(name)).map(|(_, lump)| copied(lump)));

        for add_on in add_on_wads(library, base_game) {
            let contents = wad::read(add_on, None)?;
            art.sprites.extend(contents.sprites.iter().map(copied));
            let is_wanted = |lump: &&Lump| {
                lump.name.starts_with(SOUND_PREFIX) || GAME_LUMPS.contains(&fold_name(&lump.name).as_str())
            };
            art.others.extend(contents.others.iter().filter(is_wanted).map(copied));
        }
        art.others.extend(library.patch_files().iter().map(|patch| ("DEHACKED".to_owned(), patch.bytes.to_vec())));
        Ok(art)
    }

    /// Adds the definitions and the patches that the base game lacks, for some wall textures.
    fn add_textures(&mut self, library: &Library, base_game: &File, names: &BTreeSet<String>, losses: &mut Losses) {
        let mut patches = BTreeMap::new();
        for name in last_of_each(library.texture_order(TextureUse::Wall)).filter(|name| names.contains(*name)) {
            let Some(TextureSource::Composite(texture)) = library.walls.get(name) else { continue };
            let mut definition = texture.parse();
            for (patch, _) in &definition.patches {
                match library.lumps.get(&fold_name(patch)) {
                    Some(lump) if lump.is_in(base_game) => {}
                    Some(lump) => patches.extend([(patch.clone(), lump)]),
                    None => losses.add_named("missing patches of textures", patch),
                }
            }
            // Other ports refuse to start if any texture has a patch that does not exist.
            definition.patches.retain(|(patch, _)| library.has_lump(patch));
            if !texture.is_in(base_game) {
                self.textures.push(definition);
            }
        }
        self.patches = patches.into_values().map(copied).collect();
    }
}

fn add_on_wads<'a>(library: &'a Library, base_game: &File) -> impl Iterator<Item = &'a File> {
    library.wads().iter().filter(|wad| !std::sync::Arc::ptr_eq(&wad.bytes, &base_game.bytes))
}

/// Lists the add-ons' lumps that are not among the `written` ones, apart from other maps and the art for those.
pub fn list_other_lumps(library: &Library, base_game: &File, written: &[NamedLump], losses: &mut Losses) -> Result<()> {
    let mut unlisted = HashSet::<String>::from_iter(written.iter().map(|(name, _)| name.clone()));
    unlisted.extend(REBUILT_LUMPS.map(str::to_owned));
    for file in library.wads() {
        unlisted.extend(wad::lumps_named(file, "PNAMES")?.iter().flat_map(Lump::patch_names));
    }
    for add_on in add_on_wads(library, base_game) {
        for lump in wad::read(add_on, None)?.others {
            let what = match lump.name.as_str() {
                name if unlisted.contains(name) || wad::is_node_builder_lump(name) => continue,
                name if wad::ignored::LUMPS.contains(&name) => {
                    "lumps for other ports, which may change how the map plays"
                }
                name if name.starts_with(MUSIC_PREFIX) => "music that the map does not play",
                _ => "screen pictures and other lumps that are not part of the map",
            };
            losses.add_named(what, &lump.name);
        }
    }
    Ok(())
}

/// Each name once, where it comes last.
fn last_of_each(names: &[String]) -> impl Iterator<Item = &String> {
    let mut seen = HashSet::new();
    let mut last = Vec::new();
    for name in names.iter().rev() {
        if seen.insert(name) {
            last.push(name);
        }
    }
    last.into_iter().rev()
}

/// The textures that switches with these textures change to.
fn switch_partners(library: &Library, names: &BTreeSet<String>) -> Vec<String> {
    let mut partners = Vec::new();
    for name in names {
        for (own, other) in [("sw1", "sw2"), ("sw2", "sw1")] {
            partners.extend(name.strip_prefix(own).map(|rest| format!("{other}{rest}")));
        }
    }
    let pairs = library.switches_lump().map(|list| list.records).unwrap_or_default();
    partners.extend(pairs.into_iter().filter(|pair| pair.iter().any(|name| names.contains(name))).flatten());
    partners
}

/// Adds every frame of the animations that the textures are in.
fn with_animations(cycles: &Cycles<'_>, mut names: BTreeSet<String>, used_as: TextureUse) -> BTreeSet<String> {
    let found = names.iter().filter_map(|name| cycles.find(&TextureName { name: name.clone(), used_as }));
    for cycle in BTreeSet::from_iter(found.map(|frame| frame.cycle)) {
        names.extend(cycles.list[cycle].names.iter().cloned());
    }
    names
}
