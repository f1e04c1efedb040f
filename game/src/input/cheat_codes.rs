//! Recognises cheat codes as they are typed.

/// Once this many characters of a code have been typed, its further keys do nothing else.
const CHARACTERS_BEFORE_SWALLOWING: usize = 2;

pub struct TypedCheat {
    pub code: String,
    /// The digits that were typed where the code has `#`.
    pub digits: String,
}

#[derive(Default)]
pub struct CheatCodes {
    codes: Vec<String>,
    /// The latest characters, as far as they are the beginning of some code.
    typed: String,
    /// A code that has been completed, until the game takes it.
    pub completed: Option<TypedCheat>,
}

fn begins_with(code: &str, typed: &str) -> bool {
    let matches = |(wanted, got): (u8, u8)| if wanted == b'#' { got.is_ascii_digit() } else { wanted == got };
    typed.len() <= code.len() && code.bytes().zip(typed.bytes()).all(matches)
}

impl CheatCodes {
    /// In a code, `#` stands for any digit.
    pub fn new(codes: Vec<String>) -> Self {
        let longest = codes.iter().map(String::len).max().unwrap_or(0);
        Self { codes, typed: String::with_capacity(longest + 1), completed: None }
    }

    /// Takes in an ASCII letter in lower case, or a digit. Returns whether its key must do nothing else.
    pub fn add(&mut self, character: char) -> bool {
        self.typed.push(character);
        while !self.typed.is_empty() && !self.codes.iter().any(|code| begins_with(code, &self.typed)) {
            self.typed.remove(0);
        }
        let is_swallowed = self.typed.len() > CHARACTERS_BEFORE_SWALLOWING;
        let is_whole =
            |code: &&String| !code.is_empty() && code.len() == self.typed.len() && begins_with(code, &self.typed);
        if let Some(code) = self.codes.iter().find(is_whole) {
            let digits = code.chars().zip(self.typed.chars()).filter(|&(wanted, _)| wanted == '#').map(|(_, got)| got);
            self.completed = Some(TypedCheat { code: code.clone(), digits: digits.collect() });
            self.typed.clear();
        }
        is_swallowed
    }
}
