//! How a setting looks in a menu, and what the arrows make of it.

use pilaster_api::host::Value;
use ui::menu::{Request, Shown};

use crate::config::{Key, Kind};

const SIZES: [&str; 9] =
    ["native", "320x200", "426x240", "640x360", "640x400", "640x480", "960x540", "1280x720", "1920x1080"];

pub fn shown(key: &Key, value: &Value) -> Shown {
    match (key.kind, value) {
        (Kind::Number([least, _], _, most), Value::Number(number)) => {
            Shown::Slider(rounded(*number).to_string(), ((number - least) / (most - least)).min(1.0) as f32)
        }
        (_, Value::Flag(flag)) => Shown::Choice(if *flag { "On" } else { "Off" }.into()),
        (_, Value::Text(text)) => Shown::Choice(text.clone()),
        (_, other) => Shown::Choice(other.to_string()),
    }
}

pub fn changed(key: &Key, value: &Value, request: Request) -> Value {
    let steps = if let Request::Adjust(steps) = request { steps } else { 1 };
    let next = |choices: Vec<Value>| {
        let now = choices.iter().position(|choice| choice == value).map_or(-steps.signum().max(0), |now| now as i32);
        choices[(now + steps).rem_euclid(choices.len() as i32) as usize].clone()
    };
    match (key.kind, value) {
        (Kind::Number([least, _], step, most), &Value::Number(number)) => {
            let wanted = match request {
                Request::Set(share) => least + f64::from(share) * (most - least),
                Request::Adjust(steps) => number + f64::from(steps) * step,
                Request::Choose => return value.clone(),
            };
            Value::Number(rounded(((wanted / step).round() * step).clamp(least, most.max(number))))
        }
        (Kind::Whole(_, offered), _) => next(offered.iter().map(|&whole| Value::Number(whole as f64)).collect()),
        (Kind::Choice(names), _) => next(names.iter().map(|&name| name.into()).collect()),
        (Kind::Size, _) => next(SIZES.map(Value::from).into()),
        _ => next(vec![false.into(), true.into()]),
    }
}

/// So that three steps of 0.1 are 0.3.
fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}
