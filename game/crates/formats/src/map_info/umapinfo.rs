//! Reads what each key of a UMAPINFO entry says, as in revision 2.2 of the spec.

use super::blocks::{MapBlock, Property};
use super::boss_actions::{self, BossAction};
use super::references::{Reference, ReferenceKind};
use super::tokens::Token;
use super::warnings::Warnings;
use crate::dehacked::Tables;
use crate::did_you_mean;

#[rustfmt::skip]
const KEYS: [&str; 22] = [
    "levelname", "label", "author", "levelpic", "next", "nextsecret", "skytexture", "music", "exitpic", "enterpic",
    "partime", "endgame", "endpic", "endbunny", "endcast", "nointermission", "intertext", "intertextsecret",
    "interbackdrop", "intermusic", "episode", "bossaction",
];
const MAX_PAR_SECONDS: u32 = 1_000_000;
const MAX_BOSS_ACTIONS: usize = 256;

/// What one `map` entry says. `None` is for a key that it leaves out, and a text that it clears is empty.
#[derive(Clone, Default)]
pub struct MapEntry {
    pub level_name: Option<String>,
    pub label: Option<String>,
    pub author: Option<String>,
    pub level_picture: Option<String>,
    pub next: Option<String>,
    pub next_secret: Option<String>,
    pub sky: Option<String>,
    pub music: Option<String>,
    pub exit_picture: Option<String>,
    pub enter_picture: Option<String>,
    pub par_seconds: Option<u32>,
    pub ending: Option<Ending>,
    pub skips_tally: bool,
    pub story: Option<String>,
    pub secret_story: Option<String>,
    pub story_backdrop: Option<String>,
    pub story_music: Option<String>,
    pub boss_actions: Option<Vec<BossAction>>,
    pub episodes: Vec<EpisodeChange>,
    /// The maps, pictures and music that the entry names.
    pub references: Vec<Reference>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Ending {
    /// The game goes on, even after a map that ends Doom.
    GoesOn,
    /// The ending of the map's episode.
    Usual,
    Picture(String),
    Bunny,
    Cast,
}

#[derive(Clone)]
pub enum EpisodeChange {
    Clear,
    Add { picture: String, title: String },
}

pub fn read(block: &MapBlock<'_>, patched: &Tables, warnings: &mut Warnings) -> MapEntry {
    let mut entry = MapEntry::default();
    for property in &block.properties {
        let place = warnings.place(property.key.line);
        if let Err(message) = entry.set(property, place, patched) {
            warnings.add(property.key.line, message);
        }
    }
    entry
}

impl MapEntry {
    fn set(&mut self, property: &Property<'_>, place: String, patched: &Tables) -> Result<(), String> {
        let references = &mut self.references;
        let mut name_of = |kind: ReferenceKind| -> Result<String, String> {
            let name = property.single()?.lump_name()?;
            references.push(Reference { kind, name: name.clone(), place: place.clone() });
            Ok(name)
        };
        let ending_if = |ending: Ending| property.flag().map(|is_set| if is_set { ending } else { Ending::GoesOn });
        match property.key.text.to_ascii_lowercase().as_str() {
            "levelname" => self.level_name = Some(one_line(property.single()?)),
            "label" if property.is_clear() => self.label = Some(String::new()),
            "label" => self.label = Some(one_line(property.single()?)),
            "author" => self.author = Some(one_line(property.single()?)),
            "levelpic" => self.level_picture = Some(name_of(ReferenceKind::Picture)?),
            "next" => self.next = Some(name_of(ReferenceKind::Map)?),
            "nextsecret" => self.next_secret = Some(name_of(ReferenceKind::Map)?),
            // A missing sky is reported when its map is loaded.
            "skytexture" => self.sky = Some(property.single()?.lump_name()?),
            "music" => self.music = Some(name_of(ReferenceKind::Music)?),
            "exitpic" => self.exit_picture = Some(name_of(ReferenceKind::Picture)?),
            "enterpic" => self.enter_picture = Some(name_of(ReferenceKind::Picture)?),
            "partime" => self.par_seconds = Some(property.single()?.number(0, MAX_PAR_SECONDS)?),
            "endgame" => self.ending = Some(ending_if(Ending::Usual)?),
            "endpic" => self.ending = Some(Ending::Picture(name_of(ReferenceKind::Picture)?)),
            "endbunny" => self.ending = Some(ending_if(Ending::Bunny)?),
            "endcast" => self.ending = Some(ending_if(Ending::Cast)?),
            "nointermission" => self.skips_tally = property.flag()?,
            "intertext" => self.story = Some(property.story()),
            "intertextsecret" => self.secret_story = Some(property.story()),
            "interbackdrop" => self.story_backdrop = Some(name_of(ReferenceKind::Picture)?),
            "intermusic" => self.story_music = Some(name_of(ReferenceKind::Music)?),
            "episode" => self.episodes.push(property.episode()?),
            "bossaction" if property.is_clear() => self.boss_actions = Some(Vec::new()),
            "bossaction" => self.add_boss_action(&property.values, patched)?,
            key => {
                let hint = did_you_mean(key, KEYS);
                return Err(format!("UMAPINFO has no key {}{hint}; correct it, or remove it", property.key.excerpt()));
            }
        }
        Ok(())
    }

    fn add_boss_action(&mut self, values: &[&Token], patched: &Tables) -> Result<(), String> {
        let [thing, action, tag] = values else {
            return Err("a boss action has a thing, an action and a tag; write `bossaction = Fatso, 23, 666`".into());
        };
        let [action, tag] = boss_actions::action_and_tag(action, tag)?;
        // The map's usual boss actions are replaced even if this one's thing is unknown.
        let actions = self.boss_actions.get_or_insert_default();
        if actions.len() == MAX_BOSS_ACTIONS {
            return Err(format!("this passes the limit of {MAX_BOSS_ACTIONS} boss actions in a map; remove some"));
        }
        actions.push(BossAction { thing: boss_actions::thing_name(thing, patched)?, action, tag });
        Ok(())
    }
}

impl Property<'_> {
    fn is_clear(&self) -> bool {
        matches!(self.values[..], [only] if only.is_word("clear"))
    }

    fn single(&self) -> Result<&Token, String> {
        match self.values[..] {
            [only] => Ok(only),
            _ => Err(format!("{} takes one value; remove the others", self.key.excerpt())),
        }
    }

    fn flag(&self) -> Result<bool, String> {
        let value = self.single()?;
        let flag = value.text.to_ascii_lowercase().parse();
        flag.map_err(|_| format!("{} does not fit {}; use true or false", value.excerpt(), self.key.excerpt()))
    }

    /// Each value is a line. An empty text becomes a space, so that its backdrop is still shown.
    fn story(&self) -> String {
        if self.is_clear() {
            return String::new();
        }
        let text = Vec::from_iter(self.values.iter().map(|line| line.text.as_str())).join("\n");
        if text.is_empty() { " ".into() } else { text }
    }

    fn episode(&self) -> Result<EpisodeChange, String> {
        match self.values[..] {
            _ if self.is_clear() => Ok(EpisodeChange::Clear),
            // A picture that cannot be found is no fault here, since the spec then shows the titles.
            [picture, title] | [picture, title, _] => {
                Ok(EpisodeChange::Add { picture: picture.lump_name().unwrap_or("-".into()), title: one_line(title) })
            }
            _ => Err(r#"an episode has a picture, a name and a key; write `episode = "M_EPI1", "Name", "n"`"#.into()),
        }
    }
}

fn one_line(token: &Token) -> String {
    token.text.replace('\n', " ")
}
