//! Reads `skills`, `chapters` and `[maps.NAME]`.

use std::collections::BTreeMap;

use world::rules::{Chapter, DeathTrigger, ExitRule, MapRule, Skill, ThingId};
use world::{Tag, Tier, TypeRef};

use super::fields::{Fields, RuleValue};
use super::{RulesReader, Sections, TICKS};
use crate::{Result, fold_name};

const TIERS: [(&str, Tier); 3] = [("easy", Tier::Easy), ("normal", Tier::Normal), ("hard", Tier::Hard)];

/// The actions that death triggers give by number.
pub(super) fn numbered_actions(sections: &Sections<'_>) -> Result<Vec<TypeRef>> {
    let mut numbers = Vec::new();
    for (section, key) in [(&sections.maps, "deaths"), (&sections.things, "sets_off")] {
        for table in section.written_tables() {
            for trigger in Fields::new([table])?.get(key).into_iter().flat_map(RuleValue::list) {
                let number = Fields::new([trigger])?.get("action").and_then(|action| action.integer(&TICKS).ok());
                numbers.extend(number.map(|number| TypeRef::Number(number as u16)));
            }
        }
    }
    Ok(numbers)
}

impl<'a> RulesReader<'a, '_> {
    pub(super) fn skills(&self, list: Option<RuleValue<'a>>) -> Result<Vec<Skill>> {
        let skill = |mut fields: Fields<'a>, name: &str| {
            let skill = Skill {
                name: fold_name(name),
                title: self.player_text(&mut fields, "title", name)?,
                tier: fields.choice("things", "set of things", &TIERS)?.unwrap_or(Tier::Normal),
                damage_multiplier: fields.number("damage", 0.0..=8.0, 1.0)?,
                ammo_multiplier: fields.number("ammo", 0.0..=8.0, 1.0)?,
                is_fast: fields.flag("fast", false)?,
                respawn_ticks: fields.optional_integer("respawns", TICKS)?.map(|ticks| ticks as u16),
                respawn_flash: self.sections.things.optional_id(&mut fields, "flash", ThingId)?,
            };
            fields.finish().map(|()| skill)
        };
        let named = |value: RuleValue<'a>| {
            let mut fields = Fields::new([value])?;
            let name = fields.required("name", "\"normal\"")?.text()?;
            skill(fields, name)
        };
        let skills: Vec<Skill> = list.into_iter().flat_map(RuleValue::list).map(named).collect::<Result<_>>()?;
        Ok(if skills.is_empty() { vec![skill(Fields::new([])?, "Normal")?] } else { skills })
    }

    pub(super) fn chapters(&self, list: Option<RuleValue<'a>>) -> Result<Vec<Chapter>> {
        let chapter = |value: RuleValue<'a>| {
            let mut fields = Fields::new([value])?;
            let first_map = fields.required("first_map", "\"cellar\"")?.text()?.to_owned();
            let title = self.player_text(&mut fields, "title", &first_map)?;
            let picture = fields.named("picture").map(RuleValue::text).transpose()?.map(fold_name);
            fields.finish().map(|()| Chapter { title, first_map, picture })
        };
        list.into_iter().flat_map(RuleValue::list).map(chapter).collect()
    }

    pub(super) fn map(&mut self, fields: &mut Fields<'a>) -> Result<MapRule> {
        let [music, sky, next, secret_next] = ["music", "sky", "next", "secret_next"]
            .map(|key| fields.named(key).map(|name| name.text().map(str::to_owned)).transpose());
        let death = |value: RuleValue<'a>| {
            let mut fields = Fields::new([value])?;
            let thing = ThingId(self.sections.things.index(fields.required("thing", "\"dragon\"")?)?);
            let is_always = fields.flag("always", false)?;
            let trigger = DeathTrigger { is_always, ..self.death_trigger(fields)? };
            if is_always && trigger.on_first_death {
                return Err(value.error("`always` waits for the last thing to die, and `any` does not; remove one"));
            }
            Ok((thing, trigger))
        };
        let deaths = fields.get("deaths").into_iter().flat_map(RuleValue::list).map(death).collect::<Result<_>>()?;
        let name = self.player_text(fields, "backdrop", "")?;
        let backdrop = fields.named("backdrop").map(|place| self.frame_named(&name, [place; 2], 'a'));
        let name = self.player_text(fields, "title", "")?;
        let label = self.player_text(fields, "label", "")?;
        let title = if label.is_empty() || name.is_empty() { name.clone() } else { format!("{label}: {name}") };
        let music = music?;
        let sky = sky?;
        let next = next?;
        let secret_next = secret_next?;
        Ok(MapRule {
            death_triggers: deaths,
            title,
            name,
            author: self.player_text(fields, "author", "")?,
            music,
            music_tracks: fields.get("music_tracks").map(music_tracks).transpose()?.unwrap_or_default(),
            sky,
            normal_exit: ExitRule { next_map: next, story: self.player_text(fields, "story", "")? },
            secret_exit: ExitRule { next_map: secret_next, story: self.player_text(fields, "secret_story", "")? },
            monsters_telefrag: fields.flag("monsters_telefrag", false)?,
            is_for_boom: fields.flag("for_boom", false)?,
            secret_repeats: fields.flag("secret_repeats", false)?,
            backdrop: backdrop.transpose()?,
        })
    }

    pub(super) fn death_trigger(&self, mut fields: Fields<'a>) -> Result<DeathTrigger> {
        let action = fields.required("action", "\"exit\"")?;
        let action = match action.text() {
            Ok(name) => self.sections.actions.index(action).map(|_| TypeRef::Name(fold_name(name)))?,
            Err(_) => TypeRef::Number(action.integer(&TICKS)? as u16),
        };
        let tag = fields.optional_integer("tag", TICKS)?.map(Tag);
        let is_for_any = fields.flag("any", false)?;
        let sequel = DeathTrigger { action, tag, on_first_death: is_for_any, is_always: false };
        fields.finish().map(|()| sequel)
    }
}

/// Reads a table such as `{ 1 = "chase", 2 = "calm" }`.
fn music_tracks(table: RuleValue<'_>) -> Result<BTreeMap<u8, String>> {
    let mut tracks = BTreeMap::new();
    for (key, span, music) in table.entries()? {
        let Some(number) = key.parse().ok().filter(|number| (1..=MapRule::MAX_MUSIC_TRACK).contains(number)) else {
            let message = format!("{key:?} is not a track; use a number from 1 to {}", MapRule::MAX_MUSIC_TRACK);
            return Err(music.text.error(span, message));
        };
        tracks.insert(number, music.text()?.to_owned());
    }
    Ok(tracks)
}
