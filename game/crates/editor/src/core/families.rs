//! Families of actions or effects, such as Boom's generalised types, as fields with named choices. A member's number is
//! composed from one choice for each field.

use std::ops::RangeInclusive;

use formats::{Library, fold_name, spread_over_mask};
use toml::{Table, Value};

use super::rule_descriptions::duration;

/// A field is named after the first of these properties that its choices set.
const FIELD_TITLES: [(&str, &str); 17] = [
    ("on", "Trigger"),
    ("key", "Key"),
    ("texture_from", "Change"),
    ("to", "Destination"),
    ("like", "Kind"),
    ("offset", "Step"),
    ("speed", "Speed"),
    ("wait", "Wait"),
    ("monsters", "Monsters"),
    ("crush", "Crush"),
    ("spreads", "Any texture"),
    ("moving_sound", "Silent"),
    ("damage", "Damage"),
    ("secret", "Secret"),
    ("friction", "Friction"),
    ("pushers", "Wind"),
    ("kills_monsters", "Kills monsters"),
];
/// A choice's label begins with these properties, in this order.
const LEADING_PROPERTIES: [&str; 7] = ["on", "like", "key", "to", "texture_from", "damage", "way"];
/// A choice's label leaves out these properties, which only follow from the others.
const MINOR_PROPERTIES: [&str; 13] = [
    "or_to",
    "jumps",
    "locked_message",
    "sound",
    "back_sound",
    "bounces",
    "port",
    "rest",
    "crush_speed",
    "front_only",
    "lights_tagged",
    "every",
    "leaks",
];

pub struct Family {
    pub name: String,
    pub numbers: RangeInclusive<u16>,
    pub fields: Vec<FamilyField>,
}

pub struct FamilyField {
    pub title: String,
    /// The field is either on or off. Its first choice is off.
    pub is_flag: bool,
    mask: u16,
    /// The bits of `mask` that an earlier field has too. Only that field changes them.
    shared_bits: u16,
    choices: Vec<FieldChoice>,
}

pub struct FieldChoice {
    pub label: String,
    bits: u16,
    is_empty: bool,
}

/// Reads the families in one section of the rules: `"actions"` or `"effects"`.
pub fn read_families(library: &Library, section: &str) -> Vec<Family> {
    let mut families = Vec::<Family>::new();
    for file in library.rules() {
        let text = file.text().ok().map(|text| text.as_str()).filter(|text| text.contains("numbers"));
        let Some(rules) = text.and_then(|text| text.parse::<Table>().ok()) else { continue };
        for (name, table) in rules.get(section).and_then(Value::as_table).into_iter().flatten() {
            if let Some(family) = Family::read(fold_name(name), table) {
                families.retain(|earlier| earlier.name != family.name);
                families.push(family);
            }
        }
    }
    families
}

/// The items of a list. The rules allow a list of one to be written without its brackets.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn as_u16(value: &Value) -> Option<u16> {
    value.as_integer()?.try_into().ok()
}

impl Family {
    fn read(name: String, table: &Value) -> Option<Self> {
        let [first, last] = items(table.get("numbers")?) else { return None };
        let mut fields = Vec::new();
        let mut taken_bits = 0;
        for field in table.get("bits").map_or(&[][..], items) {
            let field = FamilyField::read(field, taken_bits)?;
            taken_bits |= field.mask;
            fields.push(field);
        }
        Some(Self { name, numbers: as_u16(first)?..=as_u16(last)?, fields })
    }

    /// The name by which a map uses a member.
    pub fn member_name(&self, number: u16) -> String {
        format!("{}#{number}", self.name)
    }

    /// The number in a name such as `general_door#15416` or `15416`, if that is a member of this family.
    pub fn member_number(&self, name: &str) -> Option<u16> {
        let (family, number) = name.rsplit_once('#').unwrap_or((self.name.as_str(), name));
        number.parse().ok().filter(|number| fold_name(family) == self.name && self.numbers.contains(number))
    }

    /// Whether a number below the family's own means what its fields say. Doom's blinking lights are such numbers among
    /// Boom's generalised effects.
    pub fn extends_to(&self, number: u16) -> bool {
        let explained = self.fields.iter().filter_map(|field| field.chosen(number)).filter(|choice| !choice.is_empty);
        number != 0 && number < *self.numbers.start() && explained.fold(0, |bits, choice| bits | choice.bits) == number
    }
}

impl FamilyField {
    fn read(table: &Value, taken_bits: u16) -> Option<Self> {
        let mask = as_u16(table.get("mask")?)?;
        let tables = items(table.get("values")?).iter().map(Value::as_table).collect::<Option<Vec<_>>>()?;
        let has = |key: &str| tables.iter().any(|table| table.contains_key(key));
        let known_title = FIELD_TITLES.iter().find(|(key, _)| has(key)).map(|(_, title)| title.to_string());
        let first_key = || tables.iter().find_map(|table| table.keys().next()).map(|key| key.replace('_', " "));
        let choice = |(value, table): (usize, &&Table)| FieldChoice {
            label: label_of(table),
            bits: spread_over_mask(mask, value),
            is_empty: table.is_empty(),
        };
        Some(Self {
            title: known_title.or_else(first_key).unwrap_or_default(),
            is_flag: matches!(tables[..], [off, _] if off.is_empty())
                && mask.count_ones() == 1
                && mask & taken_bits == 0,
            mask,
            shared_bits: mask & taken_bits,
            choices: tables.iter().enumerate().map(choice).collect(),
        })
    }

    /// The choice that a member has. `None` if its bits choose a value that the family does not list.
    pub fn chosen(&self, number: u16) -> Option<&FieldChoice> {
        self.choices.iter().find(|choice| choice.bits == number & self.mask)
    }

    /// The choices that leave a member's other fields as they are, without repeats.
    pub fn choices(&self, number: u16) -> Vec<&FieldChoice> {
        let mut choices = Vec::<&FieldChoice>::new();
        for choice in self.choices.iter().filter(|choice| (choice.bits ^ number) & self.shared_bits == 0) {
            if choices.iter().all(|earlier| earlier.label != choice.label) {
                choices.push(choice);
            }
        }
        choices
    }

    /// The number of the member that differs from `number` by one choice.
    pub fn with_choice(&self, number: u16, choice: &FieldChoice) -> u16 {
        number & !self.mask | choice.bits
    }
}

fn label_of(table: &Table) -> String {
    let mut properties = Vec::from_iter(table.iter());
    if properties.iter().any(|(key, _)| !MINOR_PROPERTIES.contains(&key.as_str())) {
        properties.retain(|(key, _)| !MINOR_PROPERTIES.contains(&key.as_str()));
    }
    properties.sort_by_key(|(key, _)| LEADING_PROPERTIES.iter().position(|own| own == key).unwrap_or(usize::MAX));
    let phrases = Vec::from_iter(properties.into_iter().map(|(key, value)| phrase(key, value)));
    if phrases.is_empty() { "usual".into() } else { phrases.join(", ").replace('_', " ") }
}

fn phrase(key: &str, value: &Value) -> String {
    let plain = |item: &Value| item.as_str().map_or_else(|| item.to_string(), String::from);
    let text = Vec::from_iter(items(value).iter().map(plain)).join(" + ");
    match (key, value) {
        ("behind", Value::Boolean(true)) => "the sector behind".into(),
        (_, Value::Boolean(true)) => key.into(),
        (_, Value::Boolean(false)) => format!("not {key}"),
        ("wait", Value::Integer(ticks)) => duration(*ticks as f64),
        ("on" | "like" | "key" | "to" | "way", _) => text,
        _ => format!("{key} {text}"),
    }
}
