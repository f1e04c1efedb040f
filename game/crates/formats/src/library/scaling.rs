//! Gives the library's pictures the scales that a `game.toml` asks for.

use std::collections::{BTreeMap, BTreeSet};

use world::TextureUse;

use super::Library;
use super::folders::FilesByRole;
use crate::file_role::FileRole;
use crate::interface::AssetName;
use crate::name::sprite_name;
use crate::scales::{ScalesToml, UNSCALED, WrittenScale, fold_scale_key, sprite_keys};
use crate::{TomlText, did_you_mean, fold_name};

/// Each warning needs a search for its line and for a similar name, so their number is limited.
const MAX_WARNINGS: usize = 32;

/// One table of `[scales]`, which records the keys that match a picture.
struct ScaleTable<'a> {
    written: &'a BTreeMap<AssetName, WrittenScale>,
    by_key: BTreeMap<String, [f64; 2]>,
    used_keys: BTreeSet<String>,
}

impl<'a> ScaleTable<'a> {
    fn new(written: &'a BTreeMap<AssetName, WrittenScale>) -> Self {
        let by_key = written.iter().map(|(key, scale)| (fold_scale_key(&key.folded()), scale.0)).collect();
        Self { written, by_key, used_keys: BTreeSet::new() }
    }

    /// The scale of the first of `keys` that the table has.
    fn first_of(&mut self, keys: &[&str]) -> Option<[f64; 2]> {
        let mut first = None;
        for &key in keys {
            if let Some(&scale) = self.by_key.get(key) {
                first.get_or_insert(scale);
                self.used_keys.insert(key.to_owned());
            }
        }
        first
    }

    /// The scale of the innermost folder of a file that has one. `path` begins with `textures/` or `sprites/`.
    fn of_folder(&mut self, path: &str) -> Option<[f64; 2]> {
        let path = fold_scale_key(&path[path.find('/')?..]);
        self.first_of(&Vec::from_iter(path.rmatch_indices('/').map(|(at, _)| &path[..=at])))
    }

    fn unused_keys(&self) -> impl Iterator<Item = &'a AssetName> {
        self.written.keys().filter(|key| !self.used_keys.contains(&fold_scale_key(&key.folded()))).take(MAX_WARNINGS)
    }
}

impl Library {
    /// The width and height of one pixel of a texture, in map units.
    pub fn texture_scale(&self, name: &str) -> [f64; 2] {
        self.scales.textures.get(&fold_name(name)).copied().unwrap_or(UNSCALED)
    }

    /// A subfolder's scale is for `own_files` alone. A name's scale is for any picture so far, and overrides that.
    pub(super) fn add_scales(&mut self, text: TomlText<'_>, scales: &ScalesToml, own_files: &FilesByRole) {
        if scales.textures.is_empty() && scales.sprites.is_empty() {
            return;
        }
        let mut textures = ScaleTable::new(&scales.textures);
        let mut sprites = ScaleTable::new(&scales.sprites);
        for (role, file) in own_files {
            let (name, table, scales) = match role {
                FileRole::Texture(name) => (name, &mut textures, &mut self.scales.textures),
                FileRole::Sprite(name) => (name, &mut sprites, &mut self.scales.sprite_files),
                _ => continue,
            };
            scales.extend(table.of_folder(&file.relative_path).map(|scale| (name.clone(), scale)));
        }
        for name in scales.textures.keys().map(AssetName::folded) {
            if self.texture(&name, TextureUse::Wall).is_some() {
                self.scales.textures.extend(textures.first_of(&[&name]).map(|scale| (name.clone(), scale)));
            }
        }
        for name in self.sprite_files.keys() {
            self.scales.sprite_files.extend(sprites.first_of(&sprite_keys(name)).map(|scale| (name.clone(), scale)));
        }
        for name in scales.sprites.keys().map(AssetName::folded) {
            if self.has_lump(&name) || self.wad_sprites.rotations(sprite_name(&name), 'a').is_some() {
                self.scales.wad_sprites.extend(sprites.first_of(&[&name]).map(|scale| (name.clone(), scale)));
            }
        }

        for key in textures.unused_keys() {
            let hint = did_you_mean(&key.folded(), self.walls.keys().map(String::as_str));
            self.ignored.push(text.error(key.span(), unused_key_message("texture", &key.folded(), &hint)));
        }
        for key in sprites.unused_keys() {
            let hint = did_you_mean(&key.folded(), self.sprite_files.keys().map(|name| sprite_name(name)));
            self.ignored.push(text.error(key.span(), unused_key_message("sprite", &key.folded(), &hint)));
        }
    }
}

fn unused_key_message(what: &str, key: &str, hint: &str) -> String {
    let inner_key = key.strip_prefix("./").or_else(|| key.strip_prefix(&format!("{what}s/")));
    if let Some(inner_key) = inner_key.filter(|inner_key| inner_key.ends_with('/')) {
        return format!("a subfolder's path begins inside {what}s/; write {inner_key:?}");
    }
    if key.ends_with('/') {
        return format!("there are no pictures to scale in the subfolder {key:?} of {what}s/; correct its name");
    }
    format!(
        "there is no {what} {key:?} to scale{hint}; \
         give a name with no folder or extension, or a subfolder with / at its end"
    )
}
