//! The `[screens]` table: one episode's title picture, journey maps, ending and credits.

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use serde::Deserialize;

use super::lists;
use super::names::{AssetName, override_with, seconds};
use crate::fold_name;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Screens {
    pub title: Option<AssetName>,
    #[serde(deserialize_with = "lists::items")]
    pub journeys: Option<Vec<Journey>>,
    /// The pages after a last map that has no ending of its own.
    #[serde(deserialize_with = "lists::items")]
    pub ending: Option<Vec<Page>>,
    #[serde(deserialize_with = "lists::items")]
    pub credits: Option<Vec<Page>>,
    /// Keyed by each map's folded name.
    pub maps: BTreeMap<String, MapScreens>,
    /// Pages that endings and credits can name, by their folded names.
    #[serde(rename = "pages")]
    pub named_pages: BTreeMap<String, Page>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapScreens {
    /// A picture of the map's title.
    pub title: Option<AssetName>,
    /// The time to beat, in seconds.
    #[serde(deserialize_with = "seconds")]
    pub par: Option<u32>,
    /// The picture behind this map's tally, and behind the next map's title unless that has its own.
    pub tally_backdrop: Option<AssetName>,
    /// The picture behind this map's title on the way in.
    pub entering_backdrop: Option<AssetName>,
    /// The music for the story and the ending that follow this map.
    pub story_music: Option<AssetName>,
    /// Whether the tally is left out, if the game ends with this map.
    pub ends_without_tally: Option<bool>,
    /// The pages that follow this map, if the game ends with it.
    #[serde(deserialize_with = "lists::items")]
    pub ending: Option<Vec<Page>>,
}

/// A picture that shows where the maps are. Doom's term is the episode map.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Journey {
    pub picture: AssetName,
    /// The places are measured on this many columns in the middle of the picture, instead of on all of it.
    pub width: Option<NonZeroU16>,
    /// The marker on a finished map.
    pub done: Option<AssetName>,
    /// The marker on the next map. The first one that fits on the picture is used.
    #[serde(default, deserialize_with = "lists::names")]
    pub here: Vec<AssetName>,
    /// Whether a dotted line joins the places.
    #[serde(default)]
    pub route: bool,
    /// Whether the picture is also the tally's backdrop for these maps.
    #[serde(default)]
    pub behind_tally: bool,
    /// In the order of play, with any secret maps last.
    #[serde(deserialize_with = "lists::items")]
    pub places: Vec<JourneyPlace>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JourneyPlace {
    pub map: AssetName,
    pub at: [i16; 2],
    #[serde(default)]
    pub secret: bool,
}

/// One screen of a story, an ending or the credits.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Page {
    /// An entry of `[screens.pages]`, which is shown in place of this page.
    #[serde(rename = "page")]
    pub named_page: Option<AssetName>,
    pub picture: Option<AssetName>,
    pub heading: String,
    pub text: String,
    /// Whether the text rolls up the screen. In such text, a line that begins with `#` is a heading.
    pub rolls: bool,
    pub music: Option<AssetName>,
    /// A second picture, which slides in from the left.
    pub pans_to: Option<AssetName>,
    /// Pictures that appear in the middle of the screen, each in place of the one before.
    #[serde(deserialize_with = "lists::names")]
    pub stamps: Vec<AssetName>,
    pub stamp_sound: Option<AssetName>,
    /// Things that are shown one by one, each of which walks, attacks and dies.
    #[serde(deserialize_with = "lists::items")]
    pub cast: Vec<CastMember>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CastMember {
    pub thing: AssetName,
    pub name: String,
}

impl Screens {
    pub(crate) fn merge(&mut self, later: Self) {
        override_with(&mut self.title, later.title);
        override_with(&mut self.journeys, later.journeys);
        override_with(&mut self.ending, later.ending);
        override_with(&mut self.credits, later.credits);
        for (name, later) in later.maps {
            let map = self.maps.entry(fold_name(&name)).or_default();
            override_with(&mut map.title, later.title);
            override_with(&mut map.par, later.par);
            override_with(&mut map.tally_backdrop, later.tally_backdrop);
            override_with(&mut map.entering_backdrop, later.entering_backdrop);
            override_with(&mut map.story_music, later.story_music);
            override_with(&mut map.ends_without_tally, later.ends_without_tally);
            override_with(&mut map.ending, later.ending);
        }
        for (name, page) in later.named_pages {
            self.named_pages.insert(fold_name(&name), page);
        }
    }

    /// The page that is shown for a written one. Gives `None` if that names a page that the game lacks.
    pub fn resolve<'a>(&'a self, page: &'a Page) -> Option<&'a Page> {
        page.named_page.as_ref().map_or(Some(page), |name| self.named_pages.get(&name.folded()))
    }

    /// A map's own picture behind its tally.
    pub fn tally_backdrop(&self, map: &str) -> Option<&AssetName> {
        self.map(map)?.tally_backdrop.as_ref().filter(|name| !name.is_empty())
    }

    /// The picture that either map gives to the way from one to the other.
    pub fn entering_backdrop(&self, from: &str, to: &str) -> Option<&AssetName> {
        let own = self.map(to).and_then(|map| map.entering_backdrop.as_ref());
        own.filter(|name| !name.is_empty()).or_else(|| self.tally_backdrop(from))
    }

    pub fn map(&self, name: &str) -> Option<&MapScreens> {
        self.maps.get(&fold_name(name))
    }

    /// The journey that has a place for a map.
    pub fn journey_with(&self, map: &str) -> Option<&Journey> {
        self.journeys.iter().flatten().find(|journey| journey.place_of(map).is_some())
    }

    pub(crate) fn pages(&self) -> impl Iterator<Item = &Page> {
        let of_maps = self.maps.values().flat_map(|map| map.ending.iter().flatten());
        self.ending.iter().chain(&self.credits).flatten().chain(of_maps).chain(self.named_pages.values())
    }

    pub(crate) fn pictures(&self) -> impl Iterator<Item = &AssetName> {
        let of_maps = self.maps.values().flat_map(|map| [&map.title, &map.tally_backdrop, &map.entering_backdrop]);
        let journeys = self.journeys.iter().flatten().flat_map(Journey::pictures);
        self.title.iter().chain(of_maps.flatten()).chain(journeys).chain(self.pages().flat_map(Page::pictures))
    }
}

impl Journey {
    /// A place's position on a picture that is this many pixels wide, from the middle of the picture's top edge.
    pub fn offset_of(&self, place: &JourneyPlace, picture_width: usize) -> [f64; 2] {
        let width = self.width.map_or(picture_width as f64, |width| width.get().into());
        [f64::from(place.at[0]) - width / 2.0, f64::from(place.at[1])]
    }

    /// The index of a map's place.
    pub fn place_of(&self, map: &str) -> Option<usize> {
        let map = fold_name(map);
        self.places.iter().position(|place| place.map.folded() == map)
    }

    pub fn pictures(&self) -> impl Iterator<Item = &AssetName> {
        [&self.picture].into_iter().chain(&self.done).chain(&self.here)
    }
}

impl Page {
    pub fn pictures(&self) -> impl Iterator<Item = &AssetName> {
        self.picture.iter().chain(&self.pans_to).chain(&self.stamps)
    }
}
