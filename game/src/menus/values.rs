//! How a menu shows a setting, and how the arrows change its value.

use pilaster_api::host::Value;
use ui::menu::{RowRequest, RowWidget};

use crate::settings::{SettingKey, SettingKind};

const SIZES: [&str; 9] =
    ["native", "320x200", "426x240", "640x360", "640x400", "640x480", "960x540", "1280x720", "1920x1080"];

pub fn widget(key: &SettingKey, value: &Value) -> RowWidget {
    match (key.kind, value) {
        (SettingKind::Number { min, menu_max, .. }, Value::Number(number)) => {
            let fraction = ((number - min) / (menu_max - min)).min(1.0) as f32;
            RowWidget::Slider { text: rounded(*number).to_string(), fraction }
        }
        (_, Value::Flag(flag)) => RowWidget::Choice(if *flag { "On" } else { "Off" }.into()),
        (_, Value::Text(text)) => RowWidget::Choice(text.clone()),
        (_, other) => RowWidget::Choice(other.to_string()),
    }
}

pub fn adjusted(key: &SettingKey, value: &Value, request: RowRequest) -> Value {
    let steps = if let RowRequest::Adjust(steps) = request { steps } else { 1 };
    let next = |choices: Vec<Value>| {
        let current =
            choices.iter().position(|choice| choice == value).map_or(-steps.signum().max(0), |current| current as i32);
        choices[(current + steps).rem_euclid(choices.len() as i32) as usize].clone()
    };
    match (key.kind, value) {
        (SettingKind::Number { min, step, menu_max, .. }, &Value::Number(number)) => {
            let wanted = match request {
                RowRequest::Set(fraction) => min + f64::from(fraction) * (menu_max - min),
                RowRequest::Adjust(steps) => number + f64::from(steps) * step,
                RowRequest::Choose => return value.clone(),
            };
            Value::Number(rounded(((wanted / step).round() * step).clamp(min, menu_max.max(number))))
        }
        (SettingKind::Integer(_, offered), _) => {
            next(offered.iter().map(|&whole| Value::Number(whole as f64)).collect())
        }
        (SettingKind::Choice(names), _) => next(names.iter().map(|&name| name.into()).collect()),
        (SettingKind::Size, _) => next(SIZES.map(Value::from).into()),
        _ => next(vec![false.into(), true.into()]),
    }
}

/// Rounds to three decimals, so that three steps of 0.1 give 0.3.
fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}
