//! The cast roll: each member walks towards the player, attacks, and dies.

use std::time::Duration;

use formats::Library;
use formats::interface::{AssetName, Page};
use world::rules::{FrameName, SoundId, StateAction, StepId, ThingRule};
use world::{Rules, TICKS_PER_SECOND};

/// A member walks for at least this many ticks before each attack.
const WALK_TICKS: u32 = 50;
/// A step that would last for ever, such as a corpse's, is shown for this many ticks.
const LAST_STEP_TICKS: u32 = 25;
/// A state that loops is cut off after this many steps.
const MAX_STEPS: usize = 32;

/// One part of a member's turn: first its life, and then, on another card, its death.
pub struct CastCard {
    pub backdrop: Option<AssetName>,
    pub music: Option<AssetName>,
    pub name: String,
    pub steps: Vec<CastStep>,
    /// Whether the cast roll begins with this card.
    pub is_first: bool,
}

pub struct CastStep {
    pub frame: Option<FrameName>,
    pub duration: Duration,
    pub sound: Option<String>,
}

impl CastCard {
    pub fn duration(&self) -> Duration {
        self.steps.iter().map(|step| step.duration).sum()
    }

    /// Each step, with the card's age at which it begins.
    pub fn timed_steps(&self) -> impl Iterator<Item = (Duration, &CastStep)> {
        self.steps.iter().scan(Duration::ZERO, |clock, step| {
            let start = *clock;
            *clock += step.duration;
            Some((start, step))
        })
    }
}

/// Two cards for each member that the game's present rules have.
pub fn cards(library: &Library, page: &Page) -> Vec<CastCard> {
    let Ok(rules) = library.read_rules() else { return Vec::new() };
    let mut cards = Vec::new();
    for member in &page.cast {
        let Some(thing) = rules.thing_named(&member.thing.folded()).map(|id| &rules[id]) else { continue };
        for steps in [life(&rules, thing), state_steps(&rules, thing.death, None)] {
            let name = library.player_text(&member.name);
            let is_first = cards.is_empty();
            cards.push(CastCard { backdrop: page.picture.clone(), music: page.music.clone(), name, steps, is_first });
        }
    }
    cards
}

fn life(rules: &Rules, thing: &ThingRule) -> Vec<CastStep> {
    let walk_start = thing.chase.or(thing.idle);
    let wake_sound = thing.wake_sound.map(|sound| rules[sound][0].clone());
    let mut steps = vec![CastStep { frame: None, duration: Duration::ZERO, sound: wake_sound }];
    for attack in [thing.missile.or(thing.melee), thing.melee.or(thing.missile)] {
        let stride: Duration = state_steps(rules, walk_start, walk_start).iter().map(|step| step.duration).sum();
        let strides = ticks(WALK_TICKS).div_duration_f64(stride.max(ticks(1))).ceil() as u32;
        for _ in 0..strides {
            steps.extend(state_steps(rules, walk_start, walk_start));
        }
        steps.extend(state_steps(rules, attack, walk_start));
    }
    steps
}

/// The steps from `first` until the thing would stop, or come to `end`.
fn state_steps(rules: &Rules, first: Option<StepId>, end: Option<StepId>) -> Vec<CastStep> {
    let mut steps = Vec::new();
    let mut next = first;
    while let Some(step) = next.map(|id| rules[id]).filter(|_| steps.len() < MAX_STEPS) {
        steps.push(CastStep {
            frame: step.frame.map(|frame| rules[frame].clone()),
            duration: ticks(step.ticks.map_or(LAST_STEP_TICKS, u32::from)),
            sound: step.sound.or(rules.actions_of(&step).find_map(sound_of)).map(|sound| rules[sound][0].clone()),
        });
        next = step.next.filter(|&next| step.ticks.is_some() && Some(next) != end);
    }
    steps
}

fn sound_of(action: StateAction) -> Option<SoundId> {
    if let StateAction::Sound { sound, .. } = action { Some(sound) } else { None }
}

fn ticks(count: u32) -> Duration {
    Duration::from_secs(count.into()) / TICKS_PER_SECOND
}
