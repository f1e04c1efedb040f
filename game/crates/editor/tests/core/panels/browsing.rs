//! Searching the browsers.

use pilaster_editor::core::{BrowserItem, Search, texture_items, thing_items, used_textures, used_things};

use super::game_with;
use crate::support::{HEADER, open};

#[test]
fn items_are_found_by_name_title_category_and_number() {
    let library = game_with(
        "[things]
        'Éclair-2' = { like = 'vial', number = 7001, message = 'A Crème bun' }
        doll = { effigy = true, radius = 16, number = 700 }
        [screens.pages.roll]
        cast = [{ thing = 'bull', name = 'Minotaur' }]",
    );
    let catalogue = library.catalogue("sky").unwrap();
    let things = thing_items(&library, &catalogue);
    let textures = texture_items(&catalogue);
    let find = |items: &[BrowserItem], typed: &str| {
        Vec::from_iter(Search::new(typed).find(items).into_iter().map(|item| item.name.clone()))
    };
    for typed in ["ECLAIR", "e\u{301}cl", "creme BUN", "7001"] {
        assert_eq!(find(&things, typed), ["éclair-2"], "{typed}");
    }
    assert_eq!(find(&things, "700"), ["doll", "éclair-2"]);
    assert_eq!(find(&things, "minotaur"), ["bull"]);
    assert_eq!(find(&things, "keys"), ["key-blood", "key-moon", "key-sun"]);
    assert_eq!(find(&things, "monsters sent"), ["sentinel", "sentinel-lit"]);
    assert_eq!(find(&textures, " Moss  marb"), ["marble-moss"]);
    assert_eq!(find(&textures, "").len(), textures.len());
    assert!(find(&textures, "no such texture").is_empty());
}

#[test]
fn a_map_uses_what_its_sectors_and_things_have_and_not_an_idle_style() {
    let document = open(&format!(
        "sky = 'Dawn'\n{HEADER}styles.idle.wall_texture = 'unused'
        sector = [{{ points = [[0, 0], [64, 0], [0, 64]], ceiling_texture = 'sky' }}]
        thing = [{{ kind = 'Urn', at = [8, 8] }}]"
    ));
    let map = document.build_map().unwrap().reading.map;
    assert_eq!(Vec::from_iter(used_textures(&map)), ["a", "b", "dawn", "sky"]);
    assert_eq!(Vec::from_iter(used_things(&map, &game_with("").read_rules().unwrap())), ["urn"]);
}
