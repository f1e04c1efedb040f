//! What a plugin does once, as it starts.

use std::ops::RangeInclusive;

use super::link::Link;
use super::{Action, Control, Level, Picture, Result};
use crate::Palette;
use crate::abi::{self, Text};

/// Settings, pictures, actions and controls, for [`Plugin::new`](super::Plugin::new).
///
/// Settings come from `[plugins.NAME]` in config.toml, where `enabled`, `library`, `layer`, `order` and
/// `pilaster_...` are the game's. A bad value gives the default here, and the game then refuses the plugin, naming
/// the line. A key that is never asked for gets a warning.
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
    pub(super) link: Link<'a>,
}

impl<'a> Setup<'a> {
    /// The game's colours. They do not change while the plugin lasts.
    pub fn palette(&self) -> &'a Palette {
        self.link.palette()
    }

    /// Writes a line to the game's log.
    pub fn log(&self, level: Level, text: &str) {
        self.link.log(level, text);
    }

    /// A setting that is `true` or `false`.
    pub fn flag(&self, key: &str, default: bool) -> bool {
        call!(self.link, setting_flag(Text::new(key), default))
    }

    /// A setting that is a whole number.
    pub fn integer(&self, key: &str, default: i64, limits: RangeInclusive<i64>) -> i64 {
        call!(self.link, setting_integer(Text::new(key), default, *limits.start(), *limits.end()))
    }

    /// A setting that is any number.
    pub fn number(&self, key: &str, default: f32, limits: RangeInclusive<f32>) -> f32 {
        // By way of decimals, so that a limit of 0.1 admits the 0.1 that a player types.
        let [least, most] = [limits.start(), limits.end()].map(|limit| limit.to_string().parse().unwrap_or(f64::NAN));
        call!(self.link, setting_number(Text::new(key), default.into(), least, most)) as f32
    }

    /// A setting that is `"#rrggbb"` or `[red, green, blue]`.
    pub fn colour(&self, key: &str, [red, green, blue]: [u8; 3]) -> [u8; 3] {
        let default = u32::from_be_bytes([0, red, green, blue]);
        let [_, colour @ ..] = call!(self.link, setting_colour(Text::new(key), default)).to_be_bytes();
        colour
    }

    /// A setting that is one of some names, in any letter case. The first is the default.
    ///
    /// # Panics
    /// If there are no choices.
    #[track_caller]
    pub fn choice<T: Clone>(&self, key: &str, choices: &[(&str, T)]) -> T {
        let names: Vec<Text<'_>> = choices.iter().map(|(name, _)| Text::new(name)).collect();
        choices[call!(self.link, setting_choice(Text::new(key), names.as_ptr(), names.len()))].1.clone()
    }

    /// A setting that is any text.
    pub fn text(&self, key: &str, default: &str) -> String {
        call!(self.link, setting_text(Text::new(key), Text::new(default))).as_str().to_owned()
    }

    /// A setting that is a list of texts, or one alone.
    pub fn list(&self, key: &str, default: &[&str]) -> Vec<String> {
        let mut count = 0;
        let first = call!(self.link, setting_list(Text::new(key), &mut count));
        if first.is_null() {
            return default.iter().map(|&text| text.to_owned()).collect();
        }
        // SAFETY: the game points to that many, until this callback returns.
        unsafe { abi::slice(first, count) }.iter().map(|text| text.as_str().to_owned()).collect()
    }

    /// Has the game refuse the plugin for a setting that is wrong in some way of its own.
    pub fn reject(&self, key: &str, reason: &str) {
        call!(self.link, reject_setting(Text::new(key), Text::new(reason)));
    }

    /// Adds `NAME.name` to what `[bindings]` can bind, with the inputs that it has by default.
    pub fn action(&mut self, name: &str, inputs: &[&str]) -> Action {
        let inputs: Vec<Text<'_>> = inputs.iter().map(|input| Text::new(input)).collect();
        Action(call!(self.link, declare_action(Text::new(name), inputs.as_ptr(), inputs.len())))
    }

    /// Adds an input that players can bind to any action, as in `forward = ["Pedal"]`.
    pub fn control(&mut self, name: &str) -> Control {
        Control(call!(self.link, declare_control(Text::new(name))))
    }

    /// Reads a GIF, PNG or PCX file from beside the library, or from the crate whose `target` it is in.
    /// Saving the file reloads the plugin.
    pub fn load_picture(&mut self, path: &str) -> Result<Picture> {
        self.or_why_not(fetch!(self.link, load_picture(Text::new(path))))
    }

    /// The same from a file's bytes, as `include_bytes!` gives them. `name` is for messages.
    pub fn decode_picture(&mut self, name: &str, bytes: &[u8]) -> Result<Picture> {
        self.or_why_not(fetch!(self.link, decode_picture(Text::new(name), bytes.as_ptr(), bytes.len())))
    }

    /// Paints a picture of up to 8192x8192. `pixel` gives the colour at x and y, or `None` for a hole.
    pub fn make_picture(
        &mut self,
        width: u32,
        height: u32,
        mut pixel: impl FnMut(u32, u32) -> Option<[u8; 3]>,
    ) -> Result<Picture> {
        crate::host::check_picture_size(width, height)?;
        let with_alpha = |[red, green, blue]: [u8; 3]| [red, green, blue, 255];
        let rgba: Vec<[u8; 4]> =
            (0..width * height).map(|at| pixel(at % width, at / width).map_or([0; 4], with_alpha)).collect();
        self.or_why_not(fetch!(self.link, make_picture(width, height, rgba.as_ptr().cast())))
    }

    fn or_why_not(&self, picture: Option<Picture>) -> Result<Picture> {
        picture.ok_or_else(|| call!(self.link, picture_error()).as_str().into())
    }
}
