//! What letters and tiles are worth.

use std::collections::HashMap;

use crate::Language;

/// The values of folded letters. A letter that has none is worth 0.
#[derive(Clone, Debug)]
pub(crate) struct LetterValues {
    ascii: [u64; 128],
    /// The other keys, which may have several characters.
    others: HashMap<String, u64>,
    longest_key: usize,
}

impl LetterValues {
    pub(super) fn new(values: &[(String, u64)], language: Language) -> Self {
        let mut folded: Vec<_> =
            values.iter().map(|(key, value)| (language.fold(key), key, *value)).collect();
        // If both `é` and `e` fold to `e`, the value given for `e` must win, so it goes in last.
        folded.sort_by_key(|(folded, key, _)| *folded == key.to_lowercase());
        let mut table = Self { ascii: [0; 128], others: HashMap::new(), longest_key: 1 };
        for (key, _, value) in folded {
            table.longest_key = table.longest_key.max(key.chars().count());
            match key.as_bytes() {
                &[byte] => table.ascii[usize::from(byte)] = value,
                _ => drop(table.others.insert(key, value)),
            }
        }
        table
    }

    /// The value of one character.
    #[inline]
    pub fn of_char(&self, c: char) -> u64 {
        match self.ascii.get(c as usize) {
            Some(&value) => value,
            None => self.others.get(&*c.encode_utf8(&mut [0; 4])).copied().unwrap_or(0),
        }
    }

    /// The value of a text that has a tile for each character.
    pub fn of_chars(&self, text: &str) -> u64 {
        text.chars().map(|c| self.of_char(c)).fold(0, u64::saturating_add)
    }

    /// The value of one tile: the sum over its keys, taking the longest key at each place.
    pub fn of_tile(&self, mut text: &str) -> u64 {
        let mut sum = 0_u64;
        while let Some(first) = text.chars().next() {
            let ends = text.char_indices().take(self.longest_key).map(|(at, c)| at + c.len_utf8());
            let keys = ends.skip(1).filter_map(|end| Some((end, *self.others.get(&text[..end])?)));
            let (end, value) = keys.last().unwrap_or((first.len_utf8(), self.of_char(first)));
            (sum, text) = (sum.saturating_add(value), &text[end..]);
        }
        sum
    }
}
