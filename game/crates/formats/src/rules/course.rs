//! `skills`, `chapters` and `[maps.NAME]`.

use world::rules::{Chapter, MapRule, Sequel, Skill, ThingId};
use world::{Kind, Tag, Tier};

use super::fields::{Fields, Value};
use super::{Reader, TICKS};
use crate::{Result, fold};

const TIERS: [(&str, Tier); 3] = [("easy", Tier::Easy), ("normal", Tier::Normal), ("hard", Tier::Hard)];

impl<'a> Reader<'a, '_> {
    pub(super) fn skills(&self, list: Option<Value<'a>>) -> Result<Vec<Skill>> {
        let skill = |mut fields: Fields<'a>, name: &str| {
            let skill = Skill {
                name: fold(name),
                title: self.words(&mut fields, "title", name)?,
                things: fields.choice("things", "set of things", &TIERS)?.unwrap_or(Tier::Normal),
                damage: fields.number("damage", 0.0..=8.0, 1.0)?,
                ammo: fields.number("ammo", 0.0..=8.0, 1.0)?,
                is_fast: fields.flag("fast", false)?,
                respawns: fields.maybe_whole("respawns", TICKS)?.map(|ticks| ticks as u16),
                respawn_flash: self.sections.things.maybe(&mut fields, "flash", ThingId)?,
            };
            fields.finish().map(|()| skill)
        };
        let named = |value: Value<'a>| {
            let mut fields = Fields::new([value])?;
            let name = fields.required("name", "\"normal\"")?.text()?;
            skill(fields, name)
        };
        let skills: Vec<Skill> = list.into_iter().flat_map(Value::list).map(named).collect::<Result<_>>()?;
        Ok(if skills.is_empty() { vec![skill(Fields::new([])?, "Normal")?] } else { skills })
    }

    pub(super) fn chapters(&self, list: Option<Value<'a>>) -> Result<Vec<Chapter>> {
        let chapter = |value: Value<'a>| {
            let mut fields = Fields::new([value])?;
            let first_map = fields.required("first_map", "\"cellar\"")?.text()?.to_owned();
            let title = self.words(&mut fields, "title", &first_map)?;
            fields.finish().map(|()| Chapter { title, first_map })
        };
        list.into_iter().flat_map(Value::list).map(chapter).collect()
    }

    pub(super) fn map(&mut self, fields: &mut Fields<'a>) -> Result<MapRule> {
        let [music, sky, next, secret_next] = ["music", "sky", "next", "secret_next"]
            .map(|key| fields.named(key).map(|name| name.text().map(str::to_owned)).transpose());
        let death = |value: Value<'a>| {
            let mut fields = Fields::new([value])?;
            let thing = ThingId(self.sections.things.index(fields.required("thing", "\"dragon\"")?)?);
            Ok((thing, self.sequel(fields)?))
        };
        let deaths = fields.get("deaths").into_iter().flat_map(Value::list).map(death).collect::<Result<_>>()?;
        let name = self.words(fields, "backdrop", "")?;
        let backdrop = fields.named("backdrop").map(|place| self.frame_named(&name, [place; 2], 'a'));
        Ok(MapRule {
            deaths,
            title: self.words(fields, "title", "")?,
            music: music?,
            sky: sky?,
            next: [next?, secret_next?],
            story: [self.words(fields, "story", "")?, self.words(fields, "secret_story", "")?],
            secret_repeats: fields.flag("secret_repeats", false)?,
            backdrop: backdrop.transpose()?,
        })
    }

    pub(super) fn sequel(&self, mut fields: Fields<'a>) -> Result<Sequel> {
        let action = fields.required("action", "\"exit\"")?;
        self.sections.actions.index(action)?;
        let (tag, is_for_any) = (fields.maybe_whole("tag", TICKS)?.map(Tag), fields.flag("any", false)?);
        let sequel = Sequel { action: Kind::Name(fold(action.text()?)), tag, is_for_any };
        fields.finish().map(|()| sequel)
    }
}
