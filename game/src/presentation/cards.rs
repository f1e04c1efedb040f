//! Chooses what the title, the tally, the journey, the story and the ending show.

use formats::interface::{AssetName, Journey, JourneyPlace, Page, Screens};
use pilaster_api::world::{Phase, Picture};
use pilaster_api::{Frame, Overlay, OverlayContext};
use raster::Kernels;
use session::cards::{Card, CastCard, map_rule};
use session::save::format_play_time;
use session::{CARD_DELAY, Session};
use ui::cards::{
    CastMemberCard, JourneyCard, JourneyMap, MapTitle, PageCard, PanningBackdrop, Prompt, RollCard, Stamps, TallyCard,
    TallyTime, TitleCard,
};
use ui::{Backdrop, Style};
use world::TICKS_PER_SECOND;

use super::screen_art::ScreenArt;
use crate::input::devices::InputDevices;
use crate::menus::Menus;
use crate::settings::actions::InputAction;

/// Draws the screen's backdrop, and then its card unless a menu is open.
pub struct Cards<'a> {
    pub session: &'a Session,
    pub art: &'a ScreenArt,
    pub style: Style<'a>,
    /// A card's prompt names the key that the player has bound.
    pub devices: &'a InputDevices,
    pub menus: &'a Menus,
    pub kernels: Kernels,
}

impl Overlay for Cards<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let backdrop = self.backdrop();
        self.draw_backdrop(backdrop, frame, context);
        if self.menus.is_open() {
            return;
        }
        if self.session.is_at_title() {
            self.draw_title(backdrop.is_some(), frame, context);
            return;
        }
        let has_fallen = self.session.phase() == Phase::Playing && self.session.sim().player().may_restart();
        if self.session.card().is_none() && !has_fallen {
            return;
        }
        let has_picture = backdrop.is_some_and(|picture| !ui::is_tile(picture));
        if !has_picture {
            ui::dim(frame, context.world(), self.kernels);
        }
        let mut next_step = "go on";
        match self.session.card() {
            Some(Card::Tally) => self.tally().draw(frame, context),
            Some(Card::Journey { next_map, next_title, next_author }) => {
                self.journey(next_map, self.map_title(next_map, next_title, next_author)).draw(frame, context);
            }
            Some(Card::Page(page)) => self.draw_page(page, has_picture, frame, context),
            Some(Card::Cast(cast)) => self.cast_member(cast).draw(frame, context),
            None => {
                let page = Page { heading: "You have fallen".into(), ..Page::default() };
                self.draw_page(&page, false, frame, context);
                next_step = if self.session.retry_save().is_some() { "load your last save" } else { "try again" };
            }
        }
        Prompt { text: &self.prompt(next_step), text_size: self.style.text_size }.draw(frame, context);
    }
}

impl<'a> Cards<'a> {
    fn screens(&self) -> &'a Screens {
        &self.session.library().episode().screens
    }

    fn milliseconds(&self) -> u64 {
        self.session.phase_age().as_millis() as u64
    }

    fn picture(&self, name: &AssetName) -> Option<&'a Picture> {
        Some(self.art.picture(name)?.at(self.milliseconds()))
    }

    fn backdrop(&self) -> Option<&'a Picture> {
        let screens = self.screens();
        let tally_backdrop = || self.picture(self.session.library().interface().theme.tally_backdrop.as_ref()?);
        let of_journey = |journey: Option<&Journey>| self.picture(&journey?.picture);
        match self.session.card() {
            None if self.session.is_at_title() && self.session.playback().is_none() => {
                self.picture(screens.title.as_ref()?)
            }
            None => None,
            Some(Card::Tally) => {
                let map = &self.session.sim().map().name;
                let own = screens.tally_backdrop(map).and_then(|name| self.picture(name));
                let journey = screens.journey_with(map).filter(|journey| journey.behind_tally);
                own.or_else(|| of_journey(journey)).or_else(tally_backdrop)
            }
            Some(Card::Journey { next_map, .. }) => {
                let own = self.entering_backdrop(next_map);
                own.or_else(|| of_journey(screens.journey_with(next_map))).or_else(tally_backdrop)
            }
            Some(Card::Page(page)) => self.picture(page.picture.as_ref()?),
            Some(Card::Cast(cast)) => self.picture(cast.backdrop.as_ref()?),
        }
    }

    fn entering_backdrop(&self, next_map: &str) -> Option<&'a Picture> {
        self.picture(self.screens().entering_backdrop(&self.session.sim().map().name, next_map)?)
    }

    fn draw_backdrop(&self, backdrop: Option<&Picture>, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let Some(picture) = backdrop else { return };
        if let Some(Card::Page(page)) = self.session.card()
            && let Some(to) = page.pans_to.as_ref().and_then(|name| self.picture(name))
        {
            PanningBackdrop { from: picture, to, age: self.session.phase_age() }.draw(frame, context);
        } else {
            Backdrop { picture }.draw(frame, context);
        }
    }

    /// A backdrop without a logo has the game's name in it already, so the name is then left out.
    fn draw_title(&self, has_backdrop: bool, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let logo = self.session.level().art().logo.as_ref().map(|logo| logo.at(self.milliseconds()));
        let is_small = self.session.playback().is_some();
        let has_name = has_backdrop && logo.is_none();
        let title = self.session.library().episode().title.as_deref().filter(|_| !has_name);
        TitleCard { style: self.style, logo, title: title.unwrap_or_default(), is_small }.draw(frame, context);
        Prompt { text: "Press any key or button", text_size: self.style.text_size }.draw(frame, context);
    }

    fn map_title(&self, map: &str, text: &'a str, author: &'a str) -> MapTitle<'a> {
        let name = self.screens().map(map).and_then(|screens| screens.title.as_ref());
        MapTitle { text, picture: name.and_then(|name| self.picture(name)), may_be_label: name.is_none(), author }
    }

    fn tally(&self) -> TallyCard<'a> {
        let sim = self.session.sim();
        let time = |label: &'static str, ticks: u64| TallyTime { label, text: format_play_time(ticks) };
        let mut times = vec![time("Time", sim.ticks())];
        if let Some(seconds) = self.session.library().par_time(&sim.map().name) {
            times.push(time("Par", u64::from(seconds) * u64::from(TICKS_PER_SECOND)));
        }
        if self.session.campaign().earlier_ticks > 0 {
            times.push(time("Total", self.session.campaign().ticks_played(sim)));
        }
        let rule = map_rule(sim, &sim.map().name);
        let name = rule.map(|rule| rule.name.as_str()).filter(|name| !name.is_empty());
        let author = rule.map_or("", |rule| &rule.author);
        let title = self.map_title(&sim.map().name, name.unwrap_or(self.session.world().map_title()), author);
        TallyCard { style: self.style, title, times, age: self.session.phase_age() }
    }

    fn journey(&self, next_map: &str, next_title: MapTitle<'a>) -> JourneyCard<'a> {
        let journey = self.screens().journey_with(next_map).filter(|_| self.entering_backdrop(next_map).is_none());
        JourneyCard {
            style: self.style,
            map: journey.and_then(|journey| self.journey_map(journey, next_map)),
            next_title,
            age: self.session.phase_age(),
        }
    }

    /// The map that has just been left counts as finished, and so do those before it that are not secret.
    fn journey_map(&self, journey: &Journey, next_map: &str) -> Option<JourneyMap<'a>> {
        let picture = self.picture(&journey.picture)?;
        let point = |place: &JourneyPlace| journey.offset_of(place, picture.width);
        let next = journey.place_of(next_map)?;
        let mut finished = Vec::new();
        if let Some(left) = journey.place_of(&self.session.sim().map().name) {
            let earlier = if journey.places[left].secret { next } else { left };
            finished.extend(journey.places[..earlier].iter().filter(|place| !place.secret).map(point));
            finished.push(point(&journey.places[left]));
        }
        Some(JourneyMap {
            picture,
            finished,
            next: point(&journey.places[next]),
            finished_marker: journey.done.as_ref().and_then(|name| self.picture(name)),
            next_markers: journey.here.iter().filter_map(|name| self.picture(name)).collect(),
            has_route: journey.route,
        })
    }

    fn draw_page(&self, page: &Page, is_over_picture: bool, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let style = self.style;
        let age = self.session.phase_age();
        let pictures = page.stamps.iter().filter_map(|name| self.picture(name)).collect();
        Stamps { pictures, scale: style.theme.scale, follows_pan: page.pans_to.is_some(), age }.draw(frame, context);
        let Page { heading, text, .. } = page;
        if page.rolls {
            RollCard { style, heading, text, age }.draw(frame, context);
        } else {
            PageCard { style, heading, text, is_over_picture, age }.draw(frame, context);
        }
    }

    fn cast_member(&self, cast: &'a CastCard) -> CastMemberCard<'a> {
        let begun = cast.timed_steps().take_while(|&(start, _)| start <= self.session.phase_age());
        let pose = begun.filter_map(|(_, step)| self.art.frame(step.frame.as_ref()?)).last();
        CastMemberCard { style: self.style, sprite: pose.map(|pose| pose.frame(0)), name: &cast.name }
    }

    /// The prompt is empty while the card cannot be dismissed.
    fn prompt(&self, next_step: &str) -> String {
        let is_too_soon = self.session.phase_age() <= CARD_DELAY && !matches!(self.session.card(), Some(Card::Cast(_)));
        if self.session.playback().is_some() || is_too_soon {
            return String::new();
        }
        format!("Press {} to {next_step}", self.menus.key_for(InputAction::Use, self.devices))
    }
}
