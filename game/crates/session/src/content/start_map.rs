//! Finds the map that a name, a number or an episode stands for.

use anyhow::{Result, bail};
use formats::Library;

use super::is_episode_map;

/// Where a game begins.
#[derive(Clone, Debug)]
pub enum StartMap {
    Named(String),
    /// The one or two numbers of Doom's `-warp`.
    Warp(u8, Option<u8>),
    /// An episode, counting from 1.
    Episode(u8),
}

impl StartMap {
    /// Returns the map's name. If the game has no such map, this is the name that such a map would have.
    pub fn name_in(&self, library: &Library) -> Result<String> {
        let has_episodes = is_episode_map(library.first_map());
        let names = match *self {
            Self::Named(ref name) => return Ok(name.clone()),
            Self::Episode(number) => return first_map_of_episode(library, number),
            Self::Warp(number, None) if has_episodes => {
                vec![format!("E{number}M1"), format!("MAP{number:02}"), format!("E{}M{}", number / 10, number % 10)]
            }
            Self::Warp(number, None) => vec![format!("MAP{number:02}"), format!("E{number}M1")],
            Self::Warp(episode, Some(map)) if has_episodes => vec![format!("E{episode}M{map}")],
            // Doom II reads only the first number.
            Self::Warp(first, Some(map)) => vec![format!("E{first}M{map}"), format!("MAP{first:02}")],
        };
        Ok(names.iter().find(|name| library.has_map(name)).unwrap_or(&names[0]).clone())
    }
}

fn first_map_of_episode(library: &Library, number: u8) -> Result<String> {
    let rules = library.read_rules()?;
    let listed = usize::from(number).checked_sub(1).and_then(|index| rules.chapters.get(index));
    let mut names = Vec::from_iter(listed.map(|chapter| chapter.first_map.clone()));
    names.push(format!("E{number}M1"));
    if number == 1 {
        names.push(library.first_map().to_owned());
    }
    match names.into_iter().find(|name| library.has_map(name)) {
        Some(name) => Ok(name),
        None => bail!("--episode: this game has no episode {number}; use a lower number, or --map"),
    }
}
