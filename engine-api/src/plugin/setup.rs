//! The calls that a plugin makes once, when it starts.

use std::ops::RangeInclusive;

use super::link::HostLink;
use super::{Action, Control, Level};
use crate::Palette;
use crate::abi::{self, Text};

/// Lets [`Plugin::new`](super::Plugin::new) read settings, load pictures and sounds, and declare actions and controls.
///
/// Settings come from `[plugins.NAME]` in config.toml. The keys `enabled`, `library`, `layer`, `order` and
/// `pilaster_...` are reserved for the game. If a value is bad, the method that reads it returns the default, and the
/// game then refuses the plugin with a message that names the line. The game warns about any key that the plugin never
/// reads.
///
/// Every setting that is read appears in the Plugins menu, which saves it to config.toml. A change reloads the plugin.
///
/// ```
/// use pilaster_api::plugin::{Harness, Plugin, Result, Setup};
///
/// struct Storm {
///     wind: f32,
///     snowing: bool,
/// }
///
/// impl Plugin for Storm {
///     fn new(setup: &mut Setup<'_>) -> Result<Self> {
///         setup.label("wind", "Wind speed", "How fast the rain drifts.");
///         let snowing = setup.choice("kind", &[("rain", false), ("snow", true)]);
///         Ok(Self { wind: setup.number("wind", 1.0, 0.0..=10.0), snowing })
///     }
/// }
///
/// let harness = Harness::<Storm>::new(&[("kind", "Snow".into())])?;
/// assert!(harness.plugin().snowing && harness.plugin().wind == 1.0);
/// assert!(Harness::<Storm>::new(&[("wind", 99.into())]).is_err());
/// # Ok::<(), pilaster_api::plugin::Error>(())
/// ```
pub struct Setup<'a> {
    pub(super) link: HostLink<'a>,
}

impl<'a> Setup<'a> {
    /// The game's palette, which stays the same for the life of the plugin instance.
    pub fn palette(&self) -> &'a Palette {
        self.link.palette()
    }

    /// Writes a line to the game's log.
    pub fn log(&self, level: Level, text: &str) {
        self.link.log(level, text);
    }

    /// Reads a setting that is `true` or `false`.
    pub fn flag(&self, key: &str, default: bool) -> bool {
        call!(self.link, setting_flag(Text::new(key), default))
    }

    /// Reads a setting that is an integer within `limits`.
    pub fn integer(&self, key: &str, default: i64, limits: RangeInclusive<i64>) -> i64 {
        call!(self.link, setting_integer(Text::new(key), default, *limits.start(), *limits.end()))
    }

    /// Reads a setting that is any number within `limits`.
    pub fn number(&self, key: &str, default: f32, limits: RangeInclusive<f32>) -> f32 {
        // Convert the limits to `f64` through decimal text, so that a limit of 0.1 accepts the 0.1 that a player types.
        let [least, most] = [limits.start(), limits.end()].map(|limit| limit.to_string().parse().unwrap_or(f64::NAN));
        call!(self.link, setting_number(Text::new(key), default.into(), least, most)) as f32
    }

    /// Reads a setting that is `"#rrggbb"` or `[red, green, blue]`.
    pub fn colour(&self, key: &str, [red, green, blue]: [u8; 3]) -> [u8; 3] {
        let default = u32::from_be_bytes([0, red, green, blue]);
        let [_, colour @ ..] = call!(self.link, setting_colour(Text::new(key), default)).to_be_bytes();
        colour
    }

    /// Reads a setting that is one of the names in `choices`, in any letter case. The first choice is the default.
    ///
    /// # Panics
    /// Panics if `choices` is empty.
    #[track_caller]
    pub fn choice<T: Clone>(&self, key: &str, choices: &[(&str, T)]) -> T {
        let names: Vec<Text<'_>> = choices.iter().map(|(name, _)| Text::new(name)).collect();
        choices[call!(self.link, setting_choice(Text::new(key), names.as_ptr(), names.len()))].1.clone()
    }

    /// Reads a setting that is a string.
    pub fn text(&self, key: &str, default: &str) -> String {
        call!(self.link, setting_text(Text::new(key), Text::new(default))).as_str().to_owned()
    }

    /// Reads a setting that is a list of strings, or a single string.
    pub fn list(&self, key: &str, default: &[&str]) -> Vec<String> {
        let mut count = 0;
        let first = call!(self.link, setting_list(Text::new(key), &mut count));
        if first.is_null() {
            return default.iter().map(|&text| text.to_owned()).collect();
        }
        // SAFETY: the game guarantees that `first` points to `count` strings until this callback returns.
        unsafe { abi::slice(first, count) }.iter().map(|text| text.as_str().to_owned()).collect()
    }

    /// Gives a setting its label in the Plugins menu, and a hint that is shown while its row is selected. Without this,
    /// the label is made from the key.
    pub fn label(&self, key: &str, label: &str, hint: &str) {
        call!(self.link, describe_setting(Text::new(key), Text::new(label), Text::new(hint)));
    }

    /// Makes the game refuse the plugin, because a setting failed one of the plugin's own checks.
    pub fn reject(&self, key: &str, reason: &str) {
        call!(self.link, reject_setting(Text::new(key), Text::new(reason)));
    }

    /// Declares the action `NAME.name`, which `[bindings]` can bind. `inputs` are the action's default bindings.
    pub fn action(&mut self, name: &str, inputs: &[&str]) -> Action {
        let inputs: Vec<Text<'_>> = inputs.iter().map(|input| Text::new(input)).collect();
        Action(call!(self.link, declare_action(Text::new(name), inputs.as_ptr(), inputs.len())))
    }

    /// Lets the plugin read one of the game's own actions, such as `forward` or `fire`, however the player has bound it.
    /// The game still gets the action too.
    pub fn game_action(&mut self, name: &str) -> Action {
        Action(call!(self.link, game_action(Text::new(name))))
    }

    /// Declares a control: an input that players can bind to any action, as in `forward = ["Pedal"]`.
    pub fn control(&mut self, name: &str) -> Control {
        Control(call!(self.link, declare_control(Text::new(name))))
    }
}
