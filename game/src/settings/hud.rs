//! The `[hud]` and `[automap]` settings, in the types that the overlays take.

use ui::{AutomapOptions, Crosshair, HitMarker, HudOptions, HudStyle};

use super::SettingValues;
use super::keys::{CROSSHAIRS, HIT_MARKERS, HUD_LAYOUTS, HUD_WIDTHS};

impl SettingValues {
    pub(super) fn hud_options(&self) -> HudOptions {
        let styles = [HudStyle::Full, HudStyle::Compact, HudStyle::Minimal, HudStyle::None];
        let aspects = [f64::INFINITY, 21.0 / 9.0, 16.0 / 9.0, 4.0 / 3.0];
        let crosshairs = [Crosshair::Off, Crosshair::Dot, Crosshair::Cross, Crosshair::Circle, Crosshair::Chevron];
        HudOptions {
            style: self.hud_choice("layout", HUD_LAYOUTS, styles),
            size: self.number("hud", "size"),
            max_aspect: self.hud_choice("width", HUD_WIDTHS, aspects),
            crosshair: self.hud_choice("crosshair", CROSSHAIRS, crosshairs),
            crosshair_size: self.number("hud", "crosshair_size"),
            hit_marker: self.hud_choice("hit_marker", HIT_MARKERS, [HitMarker::Auto, HitMarker::On, HitMarker::Off]),
            shows_damage_direction: self.flag("hud", "damage_direction"),
            shows_messages: self.flag("hud", "messages"),
            flashes: self.number("comfort", "flashes"),
            text_size: self.number("comfort", "text_size"),
        }
    }

    pub(super) fn automap_options(&self) -> AutomapOptions {
        AutomapOptions {
            opens_following: self.flag("automap", "follow"),
            rotates: self.flag("automap", "rotate"),
            is_overlay: self.flag("automap", "overlay"),
            shows_tally: self.flag("automap", "tally"),
            shows_keys: self.flag("automap", "keys"),
            shows_prompts: self.flag("automap", "prompts"),
            text_size: self.number("comfort", "text_size"),
        }
    }

    /// What a setting's chosen name stands for. `meanings` are in the order of `names`.
    fn hud_choice<Meaning: Copy, const COUNT: usize>(
        &self,
        key: &str,
        names: [&str; COUNT],
        meanings: [Meaning; COUNT],
    ) -> Meaning {
        meanings[names.iter().position(|&name| name == self.text("hud", key)).unwrap_or(0)]
    }
}
