//! What the texture and thing browsers list, and how they are searched.

use std::collections::{BTreeMap, BTreeSet};

use formats::{Catalogue, Library, fold_name, without_accents};
use world::rules::{StepId, ThingRule};
use world::{Map, Picture, Rules, Surface, TextureUse, TypeRef};

use super::rule_descriptions::{describe_texture, describe_thing, wad_numbers};
use super::thing_shapes::{Marker, light_of, picture_of};

/// The categories of things, in the order in which the browser lists them.
const THING_CATEGORIES: [&str; 10] = [
    "Monsters",
    "Weapons",
    "Ammunition",
    "Health and armour",
    "Powers",
    "Keys",
    "Other pickups",
    "Lights",
    "Scenery",
    "Markers",
];

/// What someone has typed into a search field. Letter case and accents do not count.
pub struct Search {
    words: Vec<String>,
}

fn comparable(text: &str) -> String {
    without_accents(&fold_name(text))
}

impl Search {
    pub fn new(typed: &str) -> Self {
        Self { words: comparable(typed).split_whitespace().map(String::from).collect() }
    }

    /// Whether each word is a part of `text`.
    pub fn matches(&self, text: &str) -> bool {
        let text = comparable(text);
        self.words.iter().all(|word| text.contains(word))
    }

    /// The items in which each word is found. One whose whole name or number was typed comes first, and then those
    /// that are found by their names alone.
    pub fn find<'a>(&self, items: impl IntoIterator<Item = &'a BrowserItem>) -> Vec<&'a BrowserItem> {
        let has_word = |item: &BrowserItem, word: &str| {
            item.comparable_name.contains(word) || item.keywords.contains(word) || item.number.starts_with(word)
        };
        let has_words = |item: &&BrowserItem| self.words.iter().all(|word| has_word(item, word));
        let mut found = Vec::from_iter(items.into_iter().filter(has_words));
        found.sort_by_key(|item| {
            let is_exact = self.words.iter().any(|word| *word == item.comparable_name || *word == item.number);
            (!is_exact, !self.words.iter().all(|word| item.comparable_name.contains(word)))
        });
        found
    }
}

/// A texture or a kind of thing.
pub struct BrowserItem {
    pub name: String,
    pub category: &'static str,
    /// A few lines about the item, for its tooltip.
    pub details: String,
    picture: ItemPicture,
    comparable_name: String,
    /// The other text by which the item is found, in the form in which it is compared.
    keywords: String,
    /// A thing's Doom number. Empty if it has none.
    number: String,
}

enum ItemPicture {
    Texture(usize),
    Thing(world::rules::ThingId),
    Own(Picture),
}

impl BrowserItem {
    /// The name of the item that stands for the player start.
    pub const START: &str = "player start";

    fn new(name: &str, category: &'static str, picture: ItemPicture) -> Self {
        Self {
            name: name.to_owned(),
            category,
            details: String::new(),
            picture,
            comparable_name: comparable(name),
            keywords: String::new(),
            number: String::new(),
        }
    }

    pub fn picture<'a>(&'a self, catalogue: &'a Catalogue) -> Option<&'a Picture> {
        match &self.picture {
            ItemPicture::Texture(index) => Some(catalogue.art.textures.get(*index)?.at(0)),
            ItemPicture::Thing(id) => picture_of(&catalogue.rules, &catalogue.art, &catalogue.rules[*id]),
            ItemPicture::Own(picture) => Some(picture),
        }
    }
}

/// Every texture. Only a WAD has flats: a picture file serves for walls and floors alike.
pub fn texture_items(catalogue: &Catalogue) -> Vec<BrowserItem> {
    let mut items = Vec::new();
    for (index, texture) in catalogue.textures.iter().enumerate().filter(|(_, texture)| !texture.name.is_empty()) {
        let category = if texture.used_as == TextureUse::Flat { "Flats" } else { "Textures" };
        let [width, height] = catalogue.art.textures[index].at(0).size_in_units();
        let mut details = vec![format!("{width} × {height}")];
        details.extend(describe_texture(&catalogue.rules, &texture.name));
        let item = BrowserItem::new(&texture.name, category, ItemPicture::Texture(index));
        items.push(BrowserItem { details: details.join("\n"), ..item });
    }
    items
}

/// The player start, and then every kind of thing that a map can usefully have, by category.
pub fn thing_items(library: &Library, catalogue: &Catalogue) -> Vec<BrowserItem> {
    let Catalogue { rules, art, .. } = catalogue;
    let titles = cast_titles(library);
    let numbers = wad_numbers(&rules.thing_kinds);
    let mut items = Vec::new();
    for (kind, &id) in &rules.thing_kinds {
        let TypeRef::Name(name) = kind else { continue };
        let rule = &rules[id];
        let has_picture = picture_of(rules, art, rule).is_some();
        let number = numbers.get(&id).map(u16::to_string).unwrap_or_default();
        if number.is_empty() && !is_worth_placing(rules, rule, has_picture) {
            continue;
        }
        let category = category_of(rules, rule, has_picture);
        let message = rule.pickup.as_ref().map(|pickup| &pickup.message);
        let title = titles.get(name).or(message).cloned().unwrap_or_default();
        let picture = match has_picture {
            true => ItemPicture::Thing(id),
            false => ItemPicture::Own(Marker::of(rules, rule).picture(&art.palette)),
        };
        let filing = if number.is_empty() { category.to_owned() } else { format!("{category}, number {number}") };
        let keywords = comparable(&format!("{title} {category}"));
        let mut details = vec![title, filing];
        details.extend(describe_thing(rules, rule));
        details.retain(|line| !line.is_empty());
        let item = BrowserItem::new(name, category, picture);
        items.push(BrowserItem { details: details.join("\n"), keywords, number, ..item });
    }
    items.sort_by_key(|item| THING_CATEGORIES.iter().position(|&category| category == item.category));
    let start = BrowserItem::new(BrowserItem::START, "Markers", ItemPicture::Own(Marker::Plain.picture(&art.palette)));
    items.insert(0, BrowserItem { details: "Where the player begins".into(), keywords: "markers".into(), ..start });
    items
}

/// The names that the game's cast rolls give to things.
fn cast_titles(library: &Library) -> BTreeMap<String, String> {
    let screens = &library.episode().screens;
    let pages = screens.named_pages.values().chain(screens.ending.iter().flatten());
    let cast = pages.flat_map(|page| &page.cast);
    cast.map(|member| (member.thing.folded(), library.player_text(&member.name))).collect()
}

/// Projectiles and hit effects remove themselves, and a pickup with no picture is a pattern for others to copy.
fn is_worth_placing(rules: &Rules, thing: &ThingRule, has_picture: bool) -> bool {
    let stays =
        thing.steps.clone().map(|step| rules[StepId(step)]).all(|step| step.next.is_some() || step.ticks.is_none());
    if thing.pickup.is_some() { has_picture } else { thing.health > 0 || (stays && thing.death.is_none()) }
}

fn category_of(rules: &Rules, thing: &ThingRule, has_picture: bool) -> &'static str {
    match &thing.pickup {
        _ if thing.is_voodoo_doll => "Markers",
        _ if thing.is_monster() => "Monsters",
        Some(pickup) if pickup.weapon.is_some() => "Weapons",
        Some(pickup) if pickup.key.is_some() => "Keys",
        Some(pickup) if pickup.power.is_some() => "Powers",
        Some(pickup) if pickup.is_backpack || !pickup.ammo.is_empty() => "Ammunition",
        Some(pickup) if pickup.health.amount > 0 || pickup.armour.amount > 0 => "Health and armour",
        Some(_) => "Other pickups",
        None if light_of(rules, thing).is_some() => "Lights",
        None if has_picture => "Scenery",
        None => "Markers",
    }
}

/// The folded names of the textures that a map uses.
pub fn used_textures(map: &Map) -> BTreeSet<String> {
    let mut names = BTreeSet::from_iter(map.textures.iter().map(|texture| fold_name(&texture.name)));
    if map.sectors.iter().any(|sector| [sector.floor_surface, sector.ceiling_surface].contains(&Surface::Sky)) {
        names.extend(["sky".to_owned(), fold_name(&map.sky)]);
    }
    names
}

/// The folded names of the kinds of things that a map has.
pub fn used_things(map: &Map, rules: &Rules) -> BTreeSet<String> {
    let kinds = BTreeSet::from_iter(map.things.iter().map(|thing| &thing.kind));
    kinds.into_iter().filter_map(|kind| Some(rules[*rules.thing_kinds.get(kind)?].name.clone())).collect()
}
