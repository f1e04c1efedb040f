//! The menus: which is open, and what the player's input asks of it.

mod pages;
mod rebinding;
mod values;

use std::path::PathBuf;
use std::time::Duration;

pub use pages::Facts;
use pages::{Item, Screen};
use raster::Kernels;
use ui::menu::{Gesture, Menu, Request};

use crate::actions::Action;
use crate::config::{Change, Config};
use crate::input_names::InputName;
use crate::inputs::{Activities, Inputs};

const REPEAT_DELAY: Duration = Duration::from_millis(380);
const REPEAT_PERIOD: Duration = Duration::from_millis(70);
/// A player with only a pad has no Escape to cancel with.
const PROMPT_LASTS: Duration = Duration::from_secs(6);
const DOUBLE_CLICK: Duration = Duration::from_millis(400);
const ARROWS: [(Action, Gesture); 4] = [
    (Action::MenuUp, Gesture::Move(-1)),
    (Action::MenuDown, Gesture::Move(1)),
    (Action::MenuLeft, Gesture::Adjust(-1)),
    (Action::MenuRight, Gesture::Adjust(1)),
];

/// What the game is to do.
pub enum Wish {
    /// With anything that the player should be told.
    Change(Vec<Change>, Option<String>),
    /// Turns on or off, for this run, a plugin that the command line named.
    Switch(String),
    /// A new game, at that skill, and in that map if not the first.
    Begin(String, Option<String>),
    /// Another game's files.
    Play(Vec<PathBuf>),
    Save(u32),
    Load(PathBuf),
    SaveAndQuit,
    Quit,
}

pub struct Menus {
    pub view: Menu,
    /// Each open page, with the row that it was left on.
    open: Vec<(Screen, Option<usize>)>,
    items: Vec<Item>,
    /// The action that waits for an input, and for how much longer.
    listening: Option<(String, Duration)>,
    /// Until each held arrow repeats.
    repeats: [Duration; ARROWS.len()],
    /// The last press was a pad's, so prompts name its buttons.
    pub is_on_pad: bool,
    is_stale: bool,
    /// The picture has changed since this was last taken.
    pub has_changed: bool,
}

impl Menus {
    pub fn new(kernels: Kernels) -> Self {
        let (view, open, items, repeats) = (Menu::new(kernels), Vec::new(), Vec::new(), [REPEAT_DELAY; ARROWS.len()]);
        Self { view, open, items, listening: None, repeats, is_on_pad: false, is_stale: false, has_changed: false }
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether the next input is for rebinding, and must do nothing else.
    pub fn is_listening(&self) -> bool {
        self.listening.is_some()
    }

    /// What the pages show may have changed.
    pub fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    /// Opens the page that asks about unsaved progress, over any page that is open.
    pub fn ask_to_quit(&mut self) {
        self.view.forget_pointer();
        self.open.push((Screen::Quit, None));
        self.is_stale = true;
    }

    pub fn is_asking_to_quit(&self) -> bool {
        matches!(self.open.last(), Some((Screen::Quit, _)))
    }

    pub fn close(&mut self) {
        (self.open, self.has_changed) = (Vec::new(), true);
    }

    pub fn refresh(&mut self, facts: &Facts<'_>) {
        let Some((screen, selected)) = self.open.last_mut().filter(|_| self.is_stale) else { return };
        let (page, items) = pages::build(*screen, facts);
        let usual = if matches!(screen, Screen::Skills(_)) { facts.rules.usual_skill().0 as usize } else { 0 };
        self.view.show(page, *selected.get_or_insert(usual));
        (self.items, self.is_stale, self.has_changed) = (items, false, true);
    }

    /// At the title, any key or button opens it.
    pub fn take_input(
        &mut self,
        config: &Config,
        inputs: &mut Inputs,
        elapsed: Duration,
        is_at_title: bool,
    ) -> Option<Wish> {
        let is_shortcut = |action: Action| inputs.activities()[action].presses > 0;
        let shortcuts =
            [Action::SwitchRenderer, Action::FrameCounter, Action::Fullscreen, Action::Screenshot, Action::QuickLoad];
        let is_asked_for = is_at_title
            && !self.is_open()
            && !shortcuts.into_iter().any(is_shortcut)
            && inputs.pressed().is_some_and(|name| !InputName::new(name).is_axis());
        if let Some(is_on_pad) = inputs
            .pressed()
            .filter(|_| self.is_open() || is_asked_for || inputs.activities()[Action::Menu].presses > 0)
            .map(|name| InputName::new(name).is_pad())
        {
            self.is_stale |= std::mem::replace(&mut self.is_on_pad, is_on_pad) != is_on_pad;
        }
        if self.is_listening() {
            return self.listen(inputs, elapsed);
        }
        let input = inputs.activities();
        let was_pressed = |action: Action| input[action].presses > 0;
        if self.is_open() && was_pressed(Action::MenuBack) {
            self.open.pop();
        } else if was_pressed(Action::Menu) || is_asked_for {
            self.view.forget_pointer();
            self.open = if self.is_open() { Vec::new() } else { vec![(Screen::Top, None)] };
        } else if self.is_open() {
            let request = self.follow(input, elapsed);
            self.open.last_mut()?.1 = Some(self.view.selected());
            let is_cleared = input[Action::MenuClear].presses > 0;
            return self.act(request, is_cleared, config, inputs);
        } else {
            return None;
        }
        (self.is_stale, self.has_changed) = (true, true);
        None
    }

    fn follow(&mut self, input: &Activities, elapsed: Duration) -> Option<Request> {
        let select = input[Action::MenuSelect];
        let motion = if select.level >= 0.5 && select.presses == 0 { Gesture::Drag } else { Gesture::Point };
        let mut request = input.pointer.and_then(|pixel| self.view.take(motion(pixel)));
        for ((action, gesture), until) in ARROWS.into_iter().zip(&mut self.repeats) {
            *until = if input[action].level < 0.5 || input[action].presses > 0 {
                REPEAT_DELAY
            } else {
                until.saturating_sub(elapsed)
            };
            let repeats = until.is_zero();
            if repeats {
                (*until, self.has_changed) = (REPEAT_PERIOD, true);
            }
            let times = input[action].presses as i32 + i32::from(repeats);
            request = request.or(match gesture {
                Gesture::Move(rows) => self.view.take(Gesture::Move(rows * times)),
                Gesture::Adjust(steps) if times > 0 => self.view.take(Gesture::Adjust(steps * times)),
                _ => None,
            });
        }
        let gesture = if select.clicks > 0 { Gesture::Click } else { Gesture::Select };
        request.or_else(|| (select.presses > 0).then(|| self.view.take(gesture))?)
    }

    fn act(
        &mut self,
        request: Option<Request>,
        is_cleared: bool,
        config: &Config,
        inputs: &mut Inputs,
    ) -> Option<Wish> {
        let change = |change: Change| Some(Wish::Change(vec![change], None));
        match (self.items.get(self.view.selected())?, request) {
            (Item::Action(action), _) if is_cleared => return rebinding::clear(action, inputs),
            (_, None) | (Item::Nothing, _) => return None,
            (Item::Setting(key), Some(request)) => {
                let value = values::changed(key, config.value(key), request);
                return if value == *config.value(key) { None } else { change(Change::Set(key, value)) };
            }
            (Item::Plugin { name, is_named: true, .. }, _) => return Some(Wish::Switch(name.clone())),
            (Item::Plugin { name, is_on, .. }, _) => return change(Change::Enable(name.clone(), !is_on)),
            (Item::Quit, _) => return Some(Wish::Quit),
            (Item::SaveAndQuit, _) => return Some(Wish::SaveAndQuit),
            (Item::Begin(skill, map), _) => return Some(Wish::Begin(skill.clone(), map.clone())),
            (Item::Play(paths), _) => return Some(Wish::Play(paths.clone())),
            (Item::Save(slot), _) => return Some(Wish::Save(*slot)),
            (Item::Load(path), _) => return Some(Wish::Load(path.clone())),

            (Item::Reset, _) => {
                self.open.pop();
                return Some(rebinding::reset(config));
            }
            (Item::Open(screen), _) => self.open.push((*screen, None)),
            (Item::Back, _) => drop(self.open.pop()),
            (Item::Action(action), _) => {
                self.view.prompt = rebinding::prompt(action, inputs);
                self.listening = Some((action.clone(), PROMPT_LASTS));
                inputs.forget_movement();
            }
        }
        (self.is_stale, self.has_changed) = (true, true);
        None
    }

    fn listen(&mut self, inputs: &Inputs, elapsed: Duration) -> Option<Wish> {
        let (action, left) = self.listening.take()?;
        let is_double_click =
            |name: InputName| PROMPT_LASTS - left < DOUBLE_CLICK && name.is_mouse() && !name.is_axis();
        let pressed = inputs.pressed().filter(|input| !is_double_click(InputName::new(input)));
        if pressed.is_none() && left > elapsed {
            self.listening = Some((action, left - elapsed));
            return None;
        }
        (self.view.prompt, self.has_changed) = (None, true);
        // The input may be an arrow that is still held.
        self.repeats.fill(Duration::MAX);
        rebinding::toggle(&action, pressed?, inputs)
    }
}
