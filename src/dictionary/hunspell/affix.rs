//! The parts of an `.aff` file's rules.

use std::borrow::Cow;
use std::collections::BTreeMap;

/// Names a class of affixes, or a property of a stem or an affix.
pub type Flag = u32;

/// A set of flags.
#[derive(Clone, Default)]
pub struct Flags(Vec<Flag>);

impl Flags {
    pub fn new(mut flags: Vec<Flag>) -> Self {
        flags.sort_unstable();
        flags.dedup();
        Self(flags)
    }

    /// `None` is a property that the file has no flag for.
    pub fn has(&self, flag: impl Into<Option<Flag>>) -> bool {
        flag.into().is_some_and(|flag| self.0.binary_search(&flag).is_ok())
    }

    pub fn iter(&self) -> impl Iterator<Item = Flag> + Clone {
        self.0.iter().copied()
    }
}

/// What one character of a stem must be, or must not be.
pub struct Condition {
    characters: Vec<char>,
    is_negated: bool,
}

impl Condition {
    /// The conditions of a pattern such as `[^aeiou]y`, where `.` is any character. One that lacks
    /// a `]` gives `None`, and in Hunspell fits no word.
    pub fn parse(pattern: &str) -> Option<Vec<Self>> {
        let mut conditions = Vec::new();
        let mut rest = pattern;
        while let Some(first) = rest.chars().next() {
            rest = &rest[first.len_utf8()..];
            conditions.push(match first {
                '.' => Self { characters: Vec::new(), is_negated: true },
                '[' => {
                    let set;
                    (set, rest) = rest.split_once(']')?;
                    let characters = set.strip_prefix('^').unwrap_or(set).chars().collect();
                    Self { characters, is_negated: set.starts_with('^') }
                }
                _ => Self { characters: vec![first], is_negated: false },
            });
        }
        Some(conditions)
    }

    fn allows(&self, c: Option<char>) -> bool {
        c.is_some_and(|c| self.characters.contains(&c) != self.is_negated)
    }
}

/// One rule: where the condition holds, some text is stripped and some is added.
pub struct Affix {
    pub strip: String,
    pub add: String,
    pub condition: Vec<Condition>,
    /// Whether it may stand with an affix at the word's other end.
    pub crosses: bool,
    /// Its properties, and the further affixes that it allows.
    pub flags: Flags,
}

impl Affix {
    /// What is left of `word` before this suffix, if it applies.
    pub fn before<'a>(&self, word: &'a str) -> Option<&'a str> {
        let mut chars = word.chars();
        let holds =
            self.condition.iter().rev().all(|condition| condition.allows(chars.next_back()));
        word.strip_suffix(&self.strip).filter(|_| holds)
    }

    /// What is left of `word` after this prefix, if it applies.
    pub fn after<'a>(&self, word: &'a str) -> Option<&'a str> {
        let mut chars = word.chars();
        let holds = self.condition.iter().all(|condition| condition.allows(chars.next()));
        word.strip_prefix(&self.strip).filter(|_| holds)
    }

    /// Whether this suffix can apply to some word that ends in `last`.
    pub fn may_follow(&self, last: Option<char>) -> bool {
        self.condition.last().is_none_or(|condition| condition.allows(last))
            && self.strip.chars().next_back().is_none_or(|own| Some(own) == last)
    }
}

/// An `ICONV` or `OCONV` table: by their first character, texts to replace.
#[derive(Default)]
pub struct Conversion(BTreeMap<char, Vec<Replacement>>);

struct Replacement {
    from: String,
    to: String,
    is_at_start: bool,
    is_at_end: bool,
}

impl Conversion {
    /// An underscore ties `from` to that end of the word.
    pub fn add(&mut self, from: &str, to: String) {
        let is_at_start = from.starts_with('_');
        let is_at_end = from.ends_with('_');
        let from = from.trim_matches('_').to_owned();
        if let Some(first) = from.chars().next() {
            self.0.entry(first).or_default().push(Replacement { from, to, is_at_start, is_at_end });
        }
    }

    /// `word`, with the longest text replaced that fits at each place.
    pub fn apply<'a>(&self, word: &'a str) -> Cow<'a, str> {
        if self.0.is_empty() {
            return word.into();
        }
        let mut converted = String::with_capacity(word.len());
        let mut rest = word;
        while let Some(first) = rest.chars().next() {
            let fitting = self.0.get(&first).into_iter().flatten().filter(|rule| {
                rest.starts_with(&rule.from)
                    && (!rule.is_at_start || rest.len() == word.len())
                    && (!rule.is_at_end || rest.len() == rule.from.len())
            });
            let rule =
                fitting.max_by_key(|rule| (rule.from.len(), rule.is_at_start, rule.is_at_end));
            let length = rule.map_or(first.len_utf8(), |rule| rule.from.len());
            converted.push_str(rule.map_or(&rest[..length], |rule| &rule.to));
            rest = &rest[length..];
        }
        converted.into()
    }
}
