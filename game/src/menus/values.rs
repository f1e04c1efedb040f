//! How a menu shows a setting, and how the arrows change its value.

use pilaster_api::host::{SettingType, Value};
use ui::menu::{RowRequest, RowWidget};

use crate::settings::SettingKind;

const SIZES: [&str; 9] =
    ["native", "320x200", "426x240", "640x360", "640x400", "640x480", "960x540", "1280x720", "1920x1080"];
/// The colours that a menu offers for a plugin's setting, after its default.
const COLOURS: [&str; 9] =
    ["#ffffff", "#ff4030", "#ff9030", "#ffe040", "#50e060", "#40e0e0", "#5080ff", "#e060e0", "#808080"];
/// A plugin's slider crosses its range in about this many steps, or in more if its default is small.
const STEPS_PER_RANGE: f64 = 20.0;
/// A plugin's slider has at least this many steps between zero and its default.
const STEPS_TO_DEFAULT: f64 = 5.0;

/// The way in which a row changes its setting.
#[derive(Clone)]
pub enum SettingControl {
    Slider {
        min: f64,
        max: f64,
        step: f64,
    },
    /// The arrows go round a list of values.
    Cycle(Vec<Value>),
}

impl SettingControl {
    /// Gives `None` for a setting that a menu cannot change. `renderers` are the names that the player can choose from.
    pub fn for_game(kind: SettingKind, renderers: &[String]) -> Option<Self> {
        Some(match kind {
            SettingKind::Flag => Self::toggle(),
            SettingKind::Number { min, step, menu_max, .. } => Self::Slider { min, max: menu_max, step },
            SettingKind::Integer(_, offered) => {
                Self::Cycle(offered.iter().map(|&whole| (whole as f64).into()).collect())
            }
            SettingKind::Choice(names) => Self::among(names),
            SettingKind::Size => Self::among(SIZES),
            SettingKind::Renderer => Self::among(renderers),
            SettingKind::Path => return None,
        })
    }

    /// Gives `None` for a setting that a menu cannot change.
    pub fn for_plugin(kind: &SettingType) -> Option<Self> {
        Some(match *kind {
            SettingType::Flag => Self::toggle(),
            SettingType::Number { least, most, default, is_whole } => {
                let step = round_step(most - least, default);
                Self::Slider { min: least, max: most, step: if is_whole { step.max(1.0) } else { step } }
            }
            SettingType::Colour { ref default } => {
                let others = COLOURS.into_iter().filter(|colour| colour != default);
                Self::among([default.as_str()].into_iter().chain(others))
            }
            SettingType::Choice(ref names) => Self::among(names),
            SettingType::Text => return None,
        })
    }

    fn toggle() -> Self {
        Self::Cycle(vec![false.into(), true.into()])
    }

    fn among(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::Cycle(names.into_iter().map(|name| name.as_ref().into()).collect())
    }

    pub fn widget(&self, value: &Value) -> RowWidget {
        match (self, value) {
            (Self::Slider { min, max, .. }, Value::Number(number)) => {
                let fraction = ((number - min) / (max - min)) as f32;
                let fraction = if fraction.is_finite() { fraction.clamp(0.0, 1.0) } else { 0.5 };
                RowWidget::Slider { text: rounded(*number).to_string(), fraction }
            }
            (_, Value::Flag(flag)) => RowWidget::Choice(if *flag { "On" } else { "Off" }.into()),
            (_, Value::Text(text)) => RowWidget::Choice(text.clone()),
            (_, other) => RowWidget::Choice(other.to_string()),
        }
    }

    pub fn adjusted(&self, value: &Value, request: RowRequest) -> Value {
        match (self, value) {
            (&Self::Slider { min, max, step }, &Value::Number(number)) => {
                let wanted = match request {
                    RowRequest::Set(fraction) => min + f64::from(fraction) * (max - min),
                    RowRequest::Adjust(steps) => number + f64::from(steps) * step,
                    RowRequest::Choose => return value.clone(),
                };
                // A value that the config file has set above the slider's end may stay there.
                let on_step = rounded((wanted / step).round() * step).min(max.max(number)).max(min);
                Value::Number(if wanted.is_finite() { on_step } else { number })
            }
            (Self::Cycle(choices), _) => {
                let steps = if let RowRequest::Adjust(steps) = request { steps } else { 1 };
                let current = choices.iter().position(|choice| choice == value);
                let current = current.map_or(-steps.signum().max(0), |current| current as i32);
                choices[(current + steps).rem_euclid(choices.len() as i32) as usize].clone()
            }
            (Self::Slider { .. }, _) => value.clone(),
        }
    }
}

/// Chooses a slider's step: 1, 2 or 5 times a power of ten.
fn round_step(range: f64, default: f64) -> f64 {
    let limits = [range / STEPS_PER_RANGE, default.abs() / STEPS_TO_DEFAULT];
    let largest = limits.into_iter().filter(|limit| limit.is_normal()).reduce(f64::min).unwrap_or(1.0);
    let power = 10_f64.powf(largest.log10().floor());
    let multiple = [5.0, 2.0].into_iter().find(|multiple| rounded(multiple * power) <= rounded(largest));
    rounded(multiple.unwrap_or(1.0) * power)
}

/// Rounds to six significant digits, so that three steps of 0.1 give 0.3. A whole number is kept as it is.
fn rounded(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { format!("{number:.5e}").parse().unwrap_or(number) }
}
