//! The `[scales]` table of `game.toml`, which gives the size of pictures' pixels in map units.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::fold_name;
use crate::interface::AssetName;
use crate::name::{sprite_name, stem};

/// The scale of a picture that has none: one map unit for each pixel, across and down.
pub const UNSCALED: [f64; 2] = [1.0; 2];
/// The renderers make mipmaps for this range, and allow for no larger texel when they place lights.
const LIMITS: RangeInclusive<f64> = 1.0 / 64.0..=16.0;

/// Each key is a picture's name, or a subfolder's path with `/` at its end.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScalesToml {
    pub textures: BTreeMap<AssetName, WrittenScale>,
    pub sprites: BTreeMap<AssetName, WrittenScale>,
}

pub struct WrittenScale(pub [f64; 2]);

impl<'de> Deserialize<'de> for WrittenScale {
    fn deserialize<Source: Deserializer<'de>>(source: Source) -> Result<Self, Source::Error> {
        let number = |value: &toml::Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
        let value = toml::Value::deserialize(source)?;
        let pair = match value.as_array().map(Vec::as_slice) {
            Some([across, down]) => number(across).zip(number(down)),
            _ => number(&value).zip(number(&value)),
        };
        let hint = "give the size of one pixel in map units, such as 0.25 or [0.25, 0.5], \
                    and write the name with no extension";
        let scale: [f64; 2] = pair.ok_or_else(|| Error::custom(hint))?.into();
        match scale.iter().find(|units| !LIMITS.contains(units)) {
            Some(units) => Err(Error::custom(format!(
                "a scale of {units} is past the limit; use a number from {} to {}",
                LIMITS.start(),
                LIMITS.end()
            ))),
            None => Ok(Self(scale)),
        }
    }
}

/// Returns a key or a path in the form in which the two are compared. A folder's key begins and ends with `/`.
pub fn fold_scale_key(key: &str) -> String {
    let key = fold_name(key).replace('\\', "/");
    if key.contains('/') { format!("/{}", key.trim_start_matches('/')) } else { key }
}

/// The keys that can give a sprite's file its scale, from the narrowest: `imp-a-1`, `imp-a` and `imp`.
pub fn sprite_keys(name: &str) -> [&str; 3] {
    [name, stem(name), sprite_name(name)]
}

/// The scales of the pictures that a library has now. A picture that is replaced loses its scale.
#[derive(Clone, Default)]
pub struct Scales {
    pub textures: BTreeMap<String, [f64; 2]>,
    /// Keyed by the name of each file.
    pub sprite_files: BTreeMap<String, [f64; 2]>,
    /// Keyed by the name of a sprite, or of one frame, as in `troo-a`.
    pub wad_sprites: BTreeMap<String, [f64; 2]>,
}

impl Scales {
    pub fn of_sprite_file(&self, name: &str) -> [f64; 2] {
        self.sprite_files.get(name).copied().unwrap_or(UNSCALED)
    }

    pub fn of_wad_sprite(&self, sprite: &str, letter: char) -> [f64; 2] {
        let of_frame = self.wad_sprites.get(&format!("{sprite}-{letter}"));
        of_frame.or(self.wad_sprites.get(sprite)).copied().unwrap_or(UNSCALED)
    }
}
