//! Turns a UMAPINFO entry into the tables of `game.toml` that mean the same.

use toml::{Table, Value};

use super::boss_actions::BossAction;
use super::defaults::{EarlierRules, MapNumber};
use super::umapinfo::{Ending, MapEntry};

const USUAL_STORY_BACKDROP: &str = "FLOOR4_8";

/// Changes a map's `[maps.NAME]`, which holds its defaults, to what its entry says.
pub fn apply_to_rule(rule: &mut Table, map: &str, entry: &MapEntry, earlier: &EarlierRules) {
    if let Some(title) = entry.level_name.as_deref().filter(|title| !title.is_empty()) {
        set(rule, "title", plain_text(title));
        set(rule, "label", plain_text(entry.label.as_deref().unwrap_or(map)));
    }
    set(rule, "for_boom", true);
    set_if_given(rule, "author", entry.author.as_deref().map(plain_text));
    set_if_given(rule, "sky", entry.sky.as_deref());
    set_if_given(rule, "music", entry.music.as_deref());
    set_if_given(rule, "deaths", entry.boss_actions.as_ref().map(|actions| Vec::from_iter(actions.iter().map(death))));
    set_exits(rule, map, entry);
    set_stories(rule, map, entry, earlier);
}

fn ends_game(entry: &MapEntry) -> bool {
    entry.ending.as_ref().is_some_and(|ending| *ending != Ending::GoesOn)
}

fn set_exits(rule: &mut Table, map: &str, entry: &MapEntry) {
    if ends_game(entry) {
        set(rule, "next", "");
    } else if let Some(next) = &entry.next {
        set(rule, "next", next.as_str());
    } else if let (Some(Ending::GoesOn), Some(number)) = (&entry.ending, MapNumber::of(map)) {
        rule.entry("next").or_insert(number.following().name().into());
    }
    // With no `secret_next`, the secret exit leads where the normal exit does.
    set(rule, "secret_next", entry.next_secret.as_deref().unwrap_or_default());
    set(rule, "secret_repeats", false);
}

fn set_stories(rule: &mut Table, map: &str, entry: &MapEntry, earlier: &EarlierRules) {
    // A map that ends the game has its episode's story.
    let finale = MapNumber::of(map).and_then(MapNumber::episode_finale).filter(|_| ends_game(entry));
    if let Some(finale) = finale.and_then(|finale| earlier.map(&finale.name())) {
        for key in ["story", "backdrop"] {
            if let Some(value) = finale.get(key).filter(|_| entry.story.is_none()) {
                rule.entry(key).or_insert(value.clone());
            }
        }
    }
    // Doom's own story follows either exit, but an entry's `intertext` follows only the normal one.
    if let Some(story) = rule.get("story").cloned() {
        rule.entry("secret_story").or_insert(story);
    }
    let story = |text: &str| {
        let has_nothing_to_show = text.trim().is_empty() && entry.story_backdrop.is_none();
        if has_nothing_to_show { String::new() } else { plain_text(text) }
    };
    set_if_given(rule, "story", entry.story.as_deref().map(story));
    set_if_given(rule, "secret_story", entry.secret_story.as_deref().map(story));
    set_if_given(rule, "backdrop", entry.story_backdrop.as_deref().map(plain_text));
    rule.entry("backdrop").or_insert(USUAL_STORY_BACKDROP.into());
}

fn death(BossAction { thing, action, tag }: &BossAction) -> Table {
    let mut death = Table::new();
    set(&mut death, "thing", thing.as_str());
    set(&mut death, "action", *action);
    set_if_given(&mut death, "tag", Some(*tag).filter(|&tag| tag != 0));
    set(&mut death, "always", true);
    death
}

/// A map's `[screens.maps.NAME]`.
pub fn screens(map: &str, entry: &MapEntry) -> Table {
    let mut screens = Table::new();
    // The base game's picture shows the old name, so a new name cancels it.
    let no_picture = entry.level_name.as_ref().map(|_| "");
    set_if_given(&mut screens, "title", entry.level_picture.as_deref().or(no_picture));
    set_if_given(&mut screens, "par", entry.par_seconds);
    set_if_given(&mut screens, "tally_backdrop", entry.exit_picture.as_deref());
    set_if_given(&mut screens, "entering_backdrop", entry.enter_picture.as_deref());
    set_if_given(&mut screens, "story_music", entry.story_music.as_deref());
    set(&mut screens, "ends_without_tally", entry.skips_tally);
    let page = |key: &str, name: &str| Table::from_iter([(key.to_owned(), name.into())]);
    let ending = match &entry.ending {
        Some(Ending::Picture(picture)) => Some(page("picture", picture)),
        Some(Ending::Bunny) => Some(page("page", "bunny")),
        Some(Ending::Cast) => Some(page("page", "cast")),
        Some(Ending::Usual) => match MapNumber::of(map).and_then(|number| number.episode) {
            Some(2) => Some(page("page", "victory")),
            Some(3) => Some(page("page", "bunny")),
            Some(4) => Some(page("page", "end_picture")),
            _ => None,
        },
        Some(Ending::GoesOn) | None => None,
    };
    set_if_given(&mut screens, "ending", ending);
    screens
}

/// One item of `chapters`.
pub fn chapter(first_map: &str, picture: &str, title: &str) -> Value {
    let mut chapter = Table::new();
    set(&mut chapter, "first_map", first_map);
    set(&mut chapter, "picture", picture);
    set(&mut chapter, "title", plain_text(if title.trim().is_empty() { first_map } else { title }));
    chapter.into()
}

/// Doubles a leading `$`, which would otherwise refer to an entry of `[strings]`.
fn plain_text(text: &str) -> String {
    if text.starts_with('$') { format!("${text}") } else { text.to_owned() }
}

pub fn set(table: &mut Table, key: &str, value: impl Into<Value>) {
    table.insert(key.to_owned(), value.into());
}

fn set_if_given(table: &mut Table, key: &str, value: Option<impl Into<Value>>) {
    if let Some(value) = value {
        set(table, key, value);
    }
}
