//! Turns a plugin's state into bytes and back.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::abi::{GameActorId, Vector};

/// A value that the game can keep in saves and in its hash. Use [`impl_state!`](crate::impl_state) for your own types.
///
/// Numbers, `bool`, `String`, ids, vectors, pairs, arrays, `Option`, `Vec`, `VecDeque`, `BTreeSet` and `BTreeMap` have
/// it. `HashMap` and `HashSet` do not, because their order differs in each run, and would spoil demos.
pub trait State: Sized {
    /// Tells this type's bytes from another's, so that a field whose type has changed is refused and not misread.
    const TYPE_CODE: u32 = 0;

    /// Adds the value to the end of `bytes`.
    fn write(&self, bytes: &mut Vec<u8>);

    /// Takes a value from the start of `bytes`. Gives `None` if they do not hold one.
    fn read(bytes: &mut &[u8]) -> Option<Self>;
}

/// Implements [`State`](crate::gameplay::State) for a struct or an enum. Leaving out a field is a compile error.
///
/// Fields and variants are stored by name, so older saves still load after you add, remove or reorder fields. A field
/// that a save lacks gets its default, so a struct needs `Default`, and so does the type of each field of a variant.
///
/// ```
/// #[derive(Default)]
/// struct Hook {
///     phase: Phase,
///     shots: u32,
/// }
///
/// #[derive(Default)]
/// enum Phase {
///     #[default]
///     Idle,
///     Pulling { ticks: u32 },
/// }
///
/// pilaster_api::impl_state!(Hook { phase, shots });
/// pilaster_api::impl_state!(enum Phase { Idle, Pulling { ticks } });
/// ```
#[macro_export]
macro_rules! impl_state {
    (enum $name:ident { $($variant:ident $({ $($field:ident),* $(,)? })?),* $(,)? }) => {
        impl $crate::gameplay::State for $name {
            const TYPE_CODE: u32 = $crate::gameplay::name_hash("enum");

            fn write(&self, bytes: &mut Vec<u8>) {
                match self {
                    $(Self::$variant { $($($field),*)? } => {
                        $crate::gameplay::State::write(&const { $crate::gameplay::name_hash(stringify!($variant)) }, bytes);
                        $($($crate::gameplay::write_field(const { $crate::gameplay::name_hash(stringify!($field)) }, $field, bytes);)*)?
                    })*
                }
                $crate::gameplay::State::write(&0_u32, bytes);
            }

            #[allow(unused_variables, reason = "a variant may have no fields")]
            fn read(bytes: &mut &[u8]) -> Option<Self> {
                let variant: u32 = $crate::gameplay::State::read(bytes)?;
                $(if variant == const { $crate::gameplay::name_hash(stringify!($variant)) } {
                    $($(let mut $field = None;)*)?
                    while let Some((name, field)) = $crate::gameplay::read_field(bytes)? {
                        $($(if name == const { $crate::gameplay::name_hash(stringify!($field)) } {
                            $field = Some($crate::gameplay::read_field_value(field)?);
                        })*)?
                    }
                    return Some(Self::$variant { $($($field: $field.unwrap_or_default()),*)? });
                })*
                None
            }
        }
    };
    ($name:ident { $($field:ident),* $(,)? }) => {
        impl $crate::gameplay::State for $name {
            const TYPE_CODE: u32 = $crate::gameplay::name_hash("struct");

            fn write(&self, bytes: &mut Vec<u8>) {
                let Self { $($field),* } = self;
                $($crate::gameplay::write_field(const { $crate::gameplay::name_hash(stringify!($field)) }, $field, bytes);)*
                $crate::gameplay::State::write(&0_u32, bytes);
            }

            #[allow(unused_mut, unused_variables, reason = "a struct may have no fields")]
            fn read(bytes: &mut &[u8]) -> Option<Self> {
                let mut value = <Self as Default>::default();
                while let Some((name, field)) = $crate::gameplay::read_field(bytes)? {
                    $(if name == const { $crate::gameplay::name_hash(stringify!($field)) } {
                        value.$field = $crate::gameplay::read_field_value(field)?;
                    })*
                }
                Some(value)
            }
        }
    };
    ($name:ident) => {
        $crate::impl_state!($name {});
    };
}

/// The number under which a field or a variant is stored. It is never 0, which ends a list of fields.
#[doc(hidden)]
pub const fn name_hash(name: &str) -> u32 {
    let mut hash: u32 = 0x811c_9dc5;
    let mut rest = name.as_bytes();
    while let [first, others @ ..] = rest {
        hash = (hash ^ *first as u32).wrapping_mul(0x0100_0193);
        rest = others;
    }
    if hash == 0 { 1 } else { hash }
}

/// The type code of a container, from its name and the codes of its one or two kinds of item.
const fn container_code(name: &str, first: u32, second: u32) -> u32 {
    (name_hash(name) ^ first).rotate_left(7).wrapping_mul(0x0100_0193) ^ second
}

/// Writes a field's name, its length, its type code and its value.
#[doc(hidden)]
pub fn write_field<T: State>(name: u32, value: &T, bytes: &mut Vec<u8>) {
    (name, 0_u32).write(bytes);
    let start = bytes.len();
    T::TYPE_CODE.write(bytes);
    value.write(bytes);
    let length = (bytes.len() - start) as u32;
    bytes[start - size_of::<u32>()..start].copy_from_slice(&length.to_le_bytes());
}

/// Takes a field's name and its bytes. The inner `None` is the end of the fields.
#[doc(hidden)]
pub fn read_field<'a>(bytes: &mut &'a [u8]) -> Option<Option<(u32, &'a [u8])>> {
    let name = u32::read(bytes)?;
    if name == 0 {
        return Some(None);
    }
    let length = u32::read(bytes)? as usize;
    Some(Some((name, bytes.split_off(..length)?)))
}

/// Reads the bytes that [`read_field`] took. Gives `None` if they were written from another type.
#[doc(hidden)]
pub fn read_field_value<T: State>(mut bytes: &[u8]) -> Option<T> {
    if u32::read(&mut bytes)? == T::TYPE_CODE { read_whole(bytes) } else { None }
}

/// Reads a value that must use up all the bytes.
#[doc(hidden)]
pub fn read_whole<T: State>(mut bytes: &[u8]) -> Option<T> {
    T::read(&mut bytes).filter(|_| bytes.is_empty())
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl State for $integer {
            const TYPE_CODE: u32 = name_hash(stringify!($integer));

            fn write(&self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_le_bytes());
            }

            fn read(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self::from_le_bytes(bytes.split_off(..size_of::<Self>())?.try_into().ok()?))
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, i8, i16, i32, i64);

/// Stores a type as another one, given the conversions both ways.
macro_rules! stored_as {
    ($own:ty, $stored:ty, $to_stored:expr, $from_stored:expr) => {
        impl State for $own {
            const TYPE_CODE: u32 = name_hash(stringify!($own));

            fn write(&self, bytes: &mut Vec<u8>) {
                let to_stored: fn(&Self) -> $stored = $to_stored;
                to_stored(self).write(bytes);
            }

            fn read(bytes: &mut &[u8]) -> Option<Self> {
                let from_stored: fn($stored) -> Option<Self> = $from_stored;
                from_stored(State::read(bytes)?)
            }
        }
    };
}

stored_as!(bool, u8, |flag| u8::from(*flag), |byte| (byte < 2).then_some(byte == 1));
stored_as!(usize, u64, |count| *count as u64, |count| count.try_into().ok());
// Processors differ in the bits of a NaN, so all are stored as one.
stored_as!(f64, u64, |own| if own.is_nan() { u64::MAX } else { own.to_bits() }, |bits| Some(f64::from_bits(bits)));
stored_as!(f32, f64, |own| f64::from(*own), |wide| Some(wide as f32));
stored_as!(String, Vec<u8>, |text| text.clone().into_bytes(), |bytes| String::from_utf8(bytes).ok());
stored_as!(GameActorId, u32, |id| id.0, |number| Some(GameActorId(number)));
stored_as!(Vector, [f64; 3], |vector| (*vector).into(), |parts| Some(parts.into()));

impl<T: State> State for Option<T> {
    const TYPE_CODE: u32 = container_code("option", T::TYPE_CODE, 0);

    fn write(&self, bytes: &mut Vec<u8>) {
        self.is_some().write(bytes);
        if let Some(value) = self {
            value.write(bytes);
        }
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        if bool::read(bytes)? { T::read(bytes).map(Some) } else { Some(None) }
    }
}

impl<A: State, B: State> State for (A, B) {
    const TYPE_CODE: u32 = container_code("pair", A::TYPE_CODE, B::TYPE_CODE);

    fn write(&self, bytes: &mut Vec<u8>) {
        self.0.write(bytes);
        self.1.write(bytes);
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some((A::read(bytes)?, B::read(bytes)?))
    }
}

impl<T: State, const COUNT: usize> State for [T; COUNT] {
    const TYPE_CODE: u32 = container_code("array", T::TYPE_CODE, COUNT as u32);

    fn write(&self, bytes: &mut Vec<u8>) {
        for item in self {
            item.write(bytes);
        }
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let items: [Option<T>; COUNT] = std::array::from_fn(|_| T::read(bytes));
        items.iter().all(Option::is_some).then(|| items.map(Option::unwrap))
    }
}

fn read_list<T: State, List: FromIterator<T>>(bytes: &mut &[u8]) -> Option<List> {
    let count = u32::read(bytes).filter(|&count| count as usize <= bytes.len())?;
    (0..count).map(|_| T::read(bytes)).collect()
}

macro_rules! lists {
    ($($list:ident $(where $bound:ident)?),*) => {$(
        impl<T: State $(+ $bound)?> State for $list<T> {
            const TYPE_CODE: u32 = container_code("list", T::TYPE_CODE, 0);

            fn write(&self, bytes: &mut Vec<u8>) {
                (self.len() as u32).write(bytes);
                for item in self {
                    item.write(bytes);
                }
            }

            fn read(bytes: &mut &[u8]) -> Option<Self> {
                read_list::<T, Self>(bytes)
            }
        }
    )*};
}

lists!(Vec, VecDeque, BTreeSet where Ord);

impl<Key: State + Ord, T: State> State for BTreeMap<Key, T> {
    const TYPE_CODE: u32 = container_code("map", Key::TYPE_CODE, T::TYPE_CODE);

    fn write(&self, bytes: &mut Vec<u8>) {
        (self.len() as u32).write(bytes);
        for (key, value) in self {
            key.write(bytes);
            value.write(bytes);
        }
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        read_list::<(Key, T), Self>(bytes)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[derive(Debug, Default, PartialEq)]
    enum Mood {
        #[default]
        Calm,
        Angry {
            at: Option<GameActorId>,
        },
    }

    #[derive(Debug, Default, PartialEq)]
    struct First {
        score: u32,
        name: String,
        moods: BTreeMap<GameActorId, Mood>,
    }

    #[derive(Debug, Default, PartialEq)]
    struct Second {
        path: Vec<Vector>,
        score: u32,
    }

    #[derive(Debug, Default, PartialEq)]
    struct Third {
        score: f64,
    }

    impl_state!(enum Mood { Calm, Angry { at } });
    impl_state!(First { score, name, moods });
    impl_state!(Second { path, score });
    impl_state!(Third { score });

    fn example() -> (First, Vec<u8>) {
        let moods = [(GameActorId(4), Mood::Calm), (GameActorId(9), Mood::Angry { at: Some(GameActorId(1)) })];
        let first = First { score: 7, name: "Zoë".into(), moods: moods.into() };
        let mut bytes = Vec::new();
        first.write(&mut bytes);
        (first, bytes)
    }

    #[test]
    fn fields_can_be_added_and_removed_but_not_resized() {
        let (first, bytes) = example();
        assert_eq!(read_whole(&bytes), Some(first));
        assert_eq!(read_whole(&bytes), Some(Second { path: Vec::new(), score: 7 }));
        assert_eq!(read_whole::<Third>(&bytes), None);
    }

    #[test]
    fn a_field_whose_type_changes_is_refused_even_if_its_size_is_the_same() {
        fn reads_as<Old: State, New: State>(old: Old) -> bool {
            let mut bytes = Vec::new();
            write_field(1, &old, &mut bytes);
            let (_, field) = read_field(&mut &bytes[..]).unwrap().unwrap();
            read_field_value::<New>(field).is_some()
        }
        assert!(reads_as::<u64, u64>(7));
        assert!(reads_as::<Vec<u32>, VecDeque<u32>>(vec![7]));
        assert!(!reads_as::<u64, f64>(7));
        assert!(!reads_as::<u32, GameActorId>(7));
        assert!(!reads_as::<Vec<u32>, Vec<i32>>(vec![7]));
        assert!(!reads_as::<(u64, f64), (f64, u64)>((7, 7.0)));

        #[derive(Debug, Default, PartialEq)]
        struct Signed {
            score: i32,
        }
        impl_state!(Signed { score });
        assert_eq!(read_whole::<Signed>(&example().1), None);
    }

    #[test]
    fn a_variants_fields_can_be_reordered_added_and_removed() {
        enum Old {
            Idle,
            Flying { speed: u32, range: u32, name: u8 },
        }
        #[derive(Debug, PartialEq)]
        enum New {
            Flying { range: u32, bounces: u8, speed: u32 },
            Idle { ticks: u32 },
        }
        impl_state!(enum Old { Idle, Flying { speed, range, name } });
        impl_state!(enum New { Flying { range, bounces, speed }, Idle { ticks } });

        let mut bytes = Vec::new();
        (Old::Flying { speed: 3, range: 900, name: 1 }, Old::Idle).write(&mut bytes);
        let expected = (New::Flying { range: 900, bounces: 0, speed: 3 }, New::Idle { ticks: 0 });
        assert_eq!(read_whole(&bytes), Some(expected));
    }

    proptest! {
        #[test]
        fn damaged_bytes_never_panic_and_a_cut_is_refused(place: usize, byte: u8) {
            let (_, mut bytes) = example();
            let place = place % bytes.len();
            prop_assert_eq!(read_whole::<First>(&bytes[..place]), None);
            bytes[place] = byte;
            read_whole::<First>(&bytes);
        }
    }
}
