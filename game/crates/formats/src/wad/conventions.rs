//! Facts that a WAD's map does not store, and that follow from the conventions of the games and ports that read it.

use world::{Map, TextureUse, TypeRef};

/// The flats that mean sky: the first in Doom and Heretic, the second in Hexen.
pub const SKY_FLATS: [&str; 2] = ["F_SKY1", "F_SKY"];

/// Returns the name of the sky texture, which depends on the episode or the map number.
pub fn sky(map: &str) -> String {
    let number = match (map.as_bytes(), map.strip_prefix("MAP").and_then(|number| number.parse::<u32>().ok())) {
        ([b'E', episode @ b'1'..=b'4', b'M', ..], _) => episode - b'0',
        (_, Some(12..=20)) => 2,
        (_, Some(21..)) => 3,
        _ => 1,
    };
    format!("SKY{number}")
}

/// Guesses the game that a map was made for. Heretic and Hexen are recognised by the namespace or by the names of their
/// flats.
pub fn base_game(map: &Map, marker: &str, namespace: &str) -> &'static str {
    let flats = || map.textures.iter().filter(|texture| texture.used_as == TextureUse::Flat);
    let are_most = |stems: &[&str], digits: usize| {
        let is_numbered = |rest: &str| rest.len() == digits && rest.bytes().all(|byte| byte.is_ascii_digit());
        let fits = |name: &str| stems.iter().any(|stem| name.strip_prefix(stem).is_some_and(is_numbered));
        2 * flats().filter(|flat| fits(&flat.name)).count() > flats().count()
    };
    match marker.as_bytes() {
        _ if namespace == "hexen" || are_most(&["F_", "X_"], 3) => "Hexen (hexen.wad)",
        _ if namespace == "heretic" || are_most(&["FLOOR", "FLAT5"], 2) => "Heretic (heretic.wad)",
        [b'E', _, b'M', ..] => "Doom (doom.wad or freedoom1.wad)",
        _ => "Doom II (doom2.wad or freedoom2.wad)",
    }
}

/// Returns the unsupported features that the map's action and thing numbers need. A feature may appear more than once.
pub fn unsupported(map: &Map) -> impl Iterator<Item = &'static str> {
    let actions = map.triggers.iter().filter_map(|trigger| match trigger.action {
        TypeRef::Foreign(80..=85 | 226) => Some("scripts"),
        TypeRef::Foreign(118 | 181) | TypeRef::Number(340..=347) => Some("slopes"),
        TypeRef::Foreign(160) | TypeRef::Number(281 | 400..=408) => Some("3D floors"),
        TypeRef::Foreign(1..=8) => Some("polyobjects"),
        TypeRef::Foreign(57 | 156 | 182) => Some("portals and mirrors"),
        TypeRef::Foreign(209) => Some("Hexen-style deep water"),
        TypeRef::Foreign(208) => Some("Hexen-style translucent walls"),
        TypeRef::Foreign(_) => Some("Hexen-style actions"),
        _ => None,
    });
    let is_slope = |kind: &TypeRef| matches!(kind, TypeRef::Number(1500..=1505 | 9500..=9503 | 9510 | 9511));
    actions.chain(map.things.iter().any(|thing| is_slope(&thing.kind)).then_some("slopes"))
}
