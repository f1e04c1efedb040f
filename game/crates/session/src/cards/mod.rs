//! The screens that follow a map, which are called cards: the tally, the journey, the story and the ending.

mod cast;

use std::time::Duration;

pub use cast::{CastCard, CastStep};
use formats::interface::{AssetName, Page};
use formats::{Library, fold_name};
use pilaster_api::world::Phase;
use sim::Sim;
use world::rules::MapRule;

pub enum Card {
    Tally,
    /// Where the player goes next.
    Journey {
        next_map: String,
        next_title: String,
        next_author: String,
    },
    /// A page whose `$NAME` texts have been resolved.
    Page(Box<Page>),
    Cast(CastCard),
}

/// Cards in the order that they are shown, each with the phase that it belongs to.
pub type CardList = Vec<(Phase, Card)>;

impl Card {
    /// How long the card stays if the player does nothing. Most cards stay for ever.
    pub fn duration(&self) -> Option<Duration> {
        match self {
            Self::Cast(cast) => Some(cast.duration()),
            _ => None,
        }
    }

    /// The card's own music, which replaces that of its phase.
    pub fn music(&self) -> Option<&AssetName> {
        match self {
            Self::Page(page) => page.music.as_ref(),
            Self::Cast(cast) => cast.music.as_ref(),
            _ => None,
        }
    }
}

/// The cards between a finished map and the next one.
pub fn between_maps(library: &Library, sim: &Sim, next_map: &str) -> CardList {
    let mut cards = vec![(Phase::Tally, Card::Tally)];
    let screens = &library.episode().screens;
    let has_title_picture = screens.map(next_map).is_some_and(|map| map.title.is_some());
    let has_backdrop = screens.entering_backdrop(&sim.map().name, next_map).is_some();
    if has_title_picture || has_backdrop || screens.journey_with(next_map).is_some() {
        let next_title = map_title(library, sim, next_map);
        let next_author = map_rule(sim, next_map).map(|rule| rule.author.clone()).unwrap_or_default();
        cards.push((Phase::Tally, Card::Journey { next_map: next_map.to_owned(), next_title, next_author }));
    }
    cards.extend(story(sim).map(|page| (Phase::Story, Card::Page(Box::new(page)))));
    cards
}

/// The cards after a game's last map.
pub fn after_last_map(library: &Library, sim: &Sim) -> CardList {
    let episode = library.episode();
    let own_screens = episode.screens.map(&sim.map().name);
    let pages = own_screens.and_then(|map| map.ending.as_ref()).or(episode.screens.ending.as_ref());
    let pages = Vec::from_iter(pages.into_iter().flatten().filter_map(|page| episode.screens.resolve(page)));

    let plain_ending = (episode.ending.is_some() || pages.is_empty()).then(|| Page {
        picture: backdrop(sim),
        heading: "The End".into(),
        text: episode.ending.clone().unwrap_or_default(),
        ..Page::default()
    });
    let mut cards = Vec::new();
    if own_screens.is_none_or(|map| map.ends_without_tally != Some(true)) {
        cards.push((Phase::Tally, Card::Tally));
    }
    cards.extend(story(sim).or(plain_ending).map(|page| (Phase::Ending, Card::Page(Box::new(page)))));
    for page in pages {
        cards.extend(ending_cards(library, page));
    }
    cards.extend(credits(library));
    // An ending may be the very picture that the credits begin with.
    cards.dedup_by(|(_, later), (_, earlier)| {
        bare_picture(later).is_some_and(|name| bare_picture(earlier) == Some(name))
    });
    cards
}

/// The folded name of a card's picture, if the card has nothing else.
fn bare_picture(card: &Card) -> Option<String> {
    let Card::Page(page) = card else { return None };
    let is_bare =
        page.heading.is_empty() && page.text.is_empty() && page.music.is_none() && page.pictures().count() == 1;
    page.picture.as_ref().filter(|_| is_bare).map(AssetName::folded)
}

/// The game's credits, or no cards if it has none.
pub fn credits(library: &Library) -> CardList {
    let screens = &library.episode().screens;
    let pages = screens.credits.iter().flatten().filter_map(|page| screens.resolve(page));
    pages.flat_map(|page| ending_cards(library, page)).collect()
}

fn ending_cards(library: &Library, page: &Page) -> Vec<(Phase, Card)> {
    if !page.cast.is_empty() {
        return cast::cards(library, page).into_iter().map(|cast| (Phase::Ending, Card::Cast(cast))).collect();
    }
    let heading = library.player_text(&page.heading);
    let text = library.player_text(&page.text);
    vec![(Phase::Ending, Card::Page(Box::new(Page { heading, text, ..page.clone() })))]
}

/// What the rules in play say about a map.
pub fn map_rule<'a>(sim: &'a Sim, map: &str) -> Option<&'a MapRule> {
    sim.rules().maps.get(&fold_name(map))
}

/// The page that the rules give to the exit that the player took.
fn story(sim: &Sim) -> Option<Page> {
    let rule = map_rule(sim, &sim.map().name)?;
    let text = rule.exit(sim.exit()).story.clone();
    (!text.is_empty()).then(|| Page { picture: backdrop(sim), text, ..Page::default() })
}

fn backdrop(sim: &Sim) -> Option<AssetName> {
    let frame = map_rule(sim, &sim.map().name)?.backdrop?;
    Some(AssetName::new(&sim.rules()[frame].sprite))
}

/// Finds a map's title without loading the map's art. A WAD's map has no title of its own, so it is not read.
fn map_title(library: &Library, sim: &Sim, map: &str) -> String {
    let from_rules = map_rule(sim, map).map(|rule| rule.name.clone());
    let from_file = library.map_file(map).and_then(|_| library.read_map(Some(map)).ok()).map(|parsed| parsed.map.title);
    let has_text = |title: &String| !title.is_empty() && fold_name(title) != fold_name(map);
    from_rules.filter(has_text).or(from_file.filter(has_text)).unwrap_or_else(|| map.to_owned())
}
