//! What a WAD's map does not say, and is known only from the custom of the games and ports that read it.

use world::{Kind, Map, TextureUse};

/// Doom's and Heretic's, then Hexen's.
pub const SKY_FLATS: [&str; 2] = ["F_SKY1", "F_SKY"];

/// It follows from the episode, or the map's number.
pub fn sky(map: &str) -> String {
    let number = match (map.as_bytes(), map.strip_prefix("MAP").and_then(|number| number.parse::<u32>().ok())) {
        ([b'E', episode @ b'1'..=b'4', b'M', ..], _) => episode - b'0',
        (_, Some(12..=20)) => 2,
        (_, Some(21..)) => 3,
        _ => 1,
    };
    format!("SKY{number}")
}

/// Heretic and Hexen are told by how they name their flats.
pub fn base_game(map: &Map, namespace: &str) -> &'static str {
    let flats = || map.textures.iter().filter(|texture| texture.used_as == TextureUse::Flat);
    let are_most = |stems: &[&str], digits: usize| {
        let is_numbered = |rest: &str| rest.len() == digits && rest.bytes().all(|byte| byte.is_ascii_digit());
        let fits = |name: &str| stems.iter().any(|stem| name.strip_prefix(stem).is_some_and(is_numbered));
        2 * flats().filter(|flat| fits(&flat.name)).count() > flats().count()
    };
    match map.name.as_bytes() {
        _ if namespace == "hexen" || are_most(&["F_", "X_"], 3) => "Hexen (hexen.wad)",
        _ if namespace == "heretic" || are_most(&["FLOOR", "FLAT5"], 2) => "Heretic (heretic.wad)",
        [b'E', _, b'M', ..] => "Doom (doom.wad or freedoom1.wad)",
        _ => "Doom II (doom2.wad or freedoom2.wad)",
    }
}

/// The features that its actions and things ask for by number. One may come many times.
pub fn unsupported(map: &Map) -> impl Iterator<Item = &'static str> {
    let actions = map.triggers.iter().filter_map(|trigger| match trigger.action {
        Kind::Foreign(80..=85 | 226) => Some("scripts"),
        Kind::Foreign(118 | 181) | Kind::Number(340..=347) => Some("slopes"),
        Kind::Foreign(160) | Kind::Number(281 | 400..=408) => Some("3D floors"),
        Kind::Foreign(1..=8) => Some("polyobjects"),
        Kind::Foreign(57 | 156 | 182) => Some("portals and mirrors"),
        Kind::Foreign(209) | Kind::Number(242) => Some("deep water"),
        Kind::Foreign(208) | Kind::Number(260) => Some("translucent walls"),
        Kind::Foreign(_) => Some("Hexen-style actions"),
        _ => None,
    });
    let is_slope = |kind: &Kind| matches!(kind, Kind::Number(1500..=1505 | 9500..=9503 | 9510 | 9511));
    actions.chain(map.things.iter().any(|thing| is_slope(&thing.kind)).then_some("slopes"))
}
