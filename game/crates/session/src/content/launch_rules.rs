//! Options such as `--fast` become the last rules file. Demos and saves carry their rules, and so carry the options.

use anyhow::{Result, anyhow};
use formats::{File, Library};

use super::compatibility::{parse_compatibility, rule_text};

/// The name of the rules file. Saves store it, so it must never change.
const FILE_NAME: &str = "launch options";

/// The options that change the rules of every new game.
#[derive(Clone, Debug, Default)]
pub struct LaunchOptions {
    pub fast_monsters: bool,
    pub respawning_monsters: bool,
    /// A compatibility level's name or number.
    pub compatibility: Option<String>,
    /// Whether the WADs' DEHACKED lumps are left out.
    pub no_wad_patches: bool,
}

impl LaunchOptions {
    pub(super) fn to_rules(&self) -> Result<LaunchRules> {
        let mut text = String::new();
        if self.fast_monsters {
            text += "fast_monsters = true\n";
        }
        if self.respawning_monsters {
            text += "respawning_monsters = true\n";
        }
        if let Some(level) = &self.compatibility {
            let value = parse_compatibility(level);
            text += &rule_text(value.map_err(|fix| anyhow!("there is no compatibility level {level:?}; {fix}"))?);
        }
        Ok(LaunchRules((!text.is_empty()).then(|| File::new(FILE_NAME, text.into()))))
    }
}

/// The rules file that was made from the options, if any option was set.
#[derive(Clone)]
pub struct LaunchRules(Option<File>);

impl LaunchRules {
    pub fn of(library: &Library) -> Self {
        Self(library.rules().iter().find(|file| is_launch_rules(file)).cloned())
    }

    /// Puts these rules in the place of the library's own launch rules.
    pub fn add_to(&self, library: &mut Library) -> Result<()> {
        if Self::of(library).0.map(|file| file.bytes) == self.0.clone().map(|file| file.bytes) {
            return Ok(());
        }
        let others = library.rules().iter().filter(|file| !is_launch_rules(file));
        Ok(library.replace_rules(others.chain(&self.0).cloned().collect())?)
    }
}

/// A file that comes from a save or a demo has that file's name and a slash before its own.
fn is_launch_rules(file: &File) -> bool {
    file.name.rsplit('/').next() == Some(FILE_NAME)
}
