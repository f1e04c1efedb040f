//! Shows the cards after a map one by one, and then goes on to the next map or to the title.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;
use pilaster_api::world::Phase;

use super::Session;
use crate::cards::{self, Card, CardList, CastCard};

/// A card cannot be dismissed sooner than this, so that a player who is still firing does not skip it.
pub const CARD_DELAY: Duration = Duration::from_millis(700);
/// In a demo, each card is shown for this long.
const CARD_TIME_IN_DEMO: Duration = Duration::from_secs(3);

/// A row of cards, and how far the player has come through it.
#[derive(Default)]
pub struct ShownCards {
    list: CardList,
    index: usize,
    /// Whether these are the credits alone, chosen from the title screen.
    are_title_credits: bool,
}

#[doc(hidden)]
impl Session {
    /// The card that is on the screen, if one is.
    pub fn card(&self) -> Option<&Card> {
        self.cards.list.get(self.cards.index).map(|(_, card)| card)
    }

    /// Whether the card on the screen is a later part of the same scene as the card before it.
    pub fn continues_last_card(&self) -> bool {
        matches!(self.card(), Some(Card::Journey { .. } | Card::Cast(CastCard { is_first: false, .. })))
    }

    /// Leaves the title screen for the credits, if the game has any.
    pub fn show_credits(&mut self) {
        let list = cards::credits(&self.files.library);
        if !list.is_empty() {
            self.demos.playback = None;
            self.cards = ShownCards { list, index: 0, are_title_credits: true };
            self.show_card(0);
        }
    }

    pub fn is_in_title_credits(&self) -> bool {
        self.cards.are_title_credits
    }

    /// Shows the tally of the map that has just been finished.
    pub(super) fn show_tally(&mut self) {
        self.cards = ShownCards { list: self.cards_after_map(), ..ShownCards::default() };
        self.show_card(0);
    }

    /// Makes the cards again from the game's present files, and stays at the same place among them.
    pub(super) fn refresh_cards(&mut self) {
        let list =
            if self.cards.are_title_credits { cards::credits(&self.files.library) } else { self.cards_after_map() };
        if !list.is_empty() {
            let index = self.cards.index.min(list.len() - 1);
            self.cards.list = list;
            self.show_card(index);
        }
    }

    fn cards_after_map(&self) -> CardList {
        let library = &self.files.library;
        let sim = &self.level.sim;
        let exists = |map: &&str| library.has_map(map) || self.campaign.library.has_map(map);
        match self.campaign.next_map(sim).filter(exists) {
            Some(next_map) => cards::between_maps(library, sim, next_map),
            None => cards::after_last_map(library, sim),
        }
    }

    fn show_card(&mut self, index: usize) {
        self.cards.index = index;
        self.set_phase(self.cards.list[index].0);
    }

    pub(super) fn wait_on_card(&mut self, dismisses_card: bool) -> ControlFlow<()> {
        let is_watching_demo = self.demos.playback.is_some();
        let is_dismissed = if is_watching_demo {
            self.phase_age > CARD_TIME_IN_DEMO
        } else {
            let has_run_out = self.card().and_then(Card::duration).is_some_and(|duration| self.phase_age > duration);
            has_run_out || (self.phase_age > CARD_DELAY && dismisses_card)
        };
        if !is_dismissed {
            return ControlFlow::Continue(());
        }
        if self.is_demo_over() || (is_watching_demo && self.level.phase == Phase::Ending) {
            return self.stop_watching_demo();
        }
        if self.files.is_playtest {
            return ControlFlow::Break(());
        }
        let outcome = self.go_past_card();
        self.report(outcome);
        ControlFlow::Continue(())
    }

    /// If what follows cannot be loaded, the last card stays.
    fn go_past_card(&mut self) -> Result<()> {
        if self.cards.index + 1 < self.cards.list.len() {
            self.show_card(self.cards.index + 1);
            return Ok(());
        }
        // A card that runs out by itself must not try again in every frame.
        self.phase_age = Duration::ZERO;
        if self.level.phase != Phase::Ending && self.load_following_map()? {
            return Ok(());
        }
        self.restart(self.campaign.options.clone(), None, self.first_phase())
    }
}
