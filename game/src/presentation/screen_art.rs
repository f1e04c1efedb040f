//! Loads the pictures of the menus, and of the card that is on the screen.

use std::collections::BTreeMap;
use std::sync::Arc;

use formats::NamedPictures;
use formats::interface::AssetName;
use pilaster_api::world::Animation;
use session::Session;
use session::cards::Card;
use ui::Theme;
use world::rules::FrameName;

#[derive(Default)]
pub struct ScreenArt {
    pub theme: Theme,
    has_theme: bool,
    /// `None` until the present card's pictures have been loaded.
    card_pictures: Option<BTreeMap<FrameName, Arc<Animation>>>,
}

impl ScreenArt {
    /// Call this when the game's files or its palette may have changed.
    pub fn forget_theme(&mut self) {
        self.has_theme = false;
        self.forget_card();
    }

    pub fn forget_card(&mut self) {
        self.card_pictures = None;
    }

    /// Loads whatever has been forgotten. Returns an error for each picture that is damaged.
    pub fn load(&mut self, session: &Session) -> Vec<String> {
        let mut errors = Vec::new();
        let mut load = |names: Vec<FrameName>| {
            let NamedPictures { pictures, errors: damaged } =
                session.library().load_pictures(session.world().palette(), names);
            errors.extend(damaged.iter().map(ToString::to_string));
            pictures
        };
        if !self.has_theme {
            self.theme = load_theme(session, &mut load);
            self.has_theme = true;
        }
        if self.card_pictures.is_none() {
            self.card_pictures = Some(load(card_picture_names(session)));
        }
        errors
    }

    /// One of the present card's pictures, if the game has it.
    pub fn picture(&self, name: &AssetName) -> Option<&Animation> {
        self.frame(&name.frame_name())
    }

    pub fn frame(&self, name: &FrameName) -> Option<&Animation> {
        self.card_pictures.as_ref()?.get(name).map(Arc::as_ref)
    }
}

fn load_theme(session: &Session, load: impl FnOnce(Vec<FrameName>) -> BTreeMap<FrameName, Arc<Animation>>) -> Theme {
    let written = &session.library().interface().theme;
    let letters =
        Vec::from_iter(written.heading_letters().iter().map(|(letter, name)| (*letter, AssetName::new(name))));
    let chapters = session.sim().rules().chapters.iter();
    let of_rows = Vec::from_iter(chapters.filter_map(|chapter| chapter.picture.as_deref()).map(AssetName::new));
    let names = written.pictures().chain(letters.iter().map(|(_, name)| name)).chain(&of_rows);
    let pictures = load(names.map(AssetName::frame_name).collect());
    let find = |name: &AssetName| pictures.get(&name.frame_name()).cloned();
    Theme {
        panel: written.panel.as_ref().and_then(find),
        cursor: written.cursor.iter().flatten().filter_map(find).collect(),
        letters: letters.iter().filter_map(|(letter, name)| Some((*letter, find(name)?))).collect(),
        labels: written.labels.iter().filter_map(|(words, name)| Some((words.clone(), find(name)?))).collect(),
        row_pictures: of_rows.iter().filter_map(|name| Some((name.folded(), find(name)?))).collect(),
        logo: session.level().art().logo.clone().or(written.menu_logo.as_ref().and_then(find)),
        scale: written.scale.map_or(1.0, f64::from),
    }
}

fn card_picture_names(session: &Session) -> Vec<FrameName> {
    let screens = &session.library().episode().screens;
    let this_map = &session.sim().map().name;
    let around_map = |map: &str, own_backdrop: Option<&AssetName>| {
        let title = screens.map(map).and_then(|screens| screens.title.as_ref());
        let journey = screens.journey_with(map).into_iter().flat_map(|journey| journey.pictures());
        let backdrop = &session.library().interface().theme.tally_backdrop;
        Vec::from_iter(title.into_iter().chain(journey).chain(backdrop).chain(own_backdrop).map(AssetName::frame_name))
    };
    match session.card() {
        None => screens.title.iter().filter(|_| session.is_at_title()).map(AssetName::frame_name).collect(),
        Some(Card::Tally) => around_map(this_map, screens.tally_backdrop(this_map)),
        Some(Card::Journey { next_map, .. }) => around_map(next_map, screens.entering_backdrop(this_map, next_map)),
        Some(Card::Page(page)) => page.pictures().map(AssetName::frame_name).collect(),
        Some(Card::Cast(cast)) => {
            let poses = cast.steps.iter().filter_map(|step| step.frame.clone());
            cast.backdrop.iter().map(AssetName::frame_name).chain(poses).collect()
        }
    }
}
