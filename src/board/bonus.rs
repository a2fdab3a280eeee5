//! Bonus cells, and their names.

use crate::error::quoted;

/// What a bonus cell multiplies. A factor is 1, 2 or 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bonus {
    /// The factor on the tile's value.
    pub letter: u8,
    /// The factor on the sum of the word's values.
    pub word: u8,
}

impl Bonus {
    /// Reads a name such as `TW` or `2w+3l`, or says what is wrong with it.
    pub(super) fn parse(name: &str) -> Result<Self, String> {
        let mut bonus = Self { letter: 1, word: 1 };
        for part in name.split('+') {
            let (kind, slot, factor) = match part.trim().to_ascii_uppercase().as_str() {
                "DL" | "2L" => ("letter", &mut bonus.letter, 2),
                "TL" | "3L" => ("letter", &mut bonus.letter, 3),
                "DW" | "2W" | "2X" => ("word", &mut bonus.word, 2),
                "TW" | "3W" => ("word", &mut bonus.word, 3),
                _ => {
                    let known = "DL, TL, DW or TW, or one of each kind, as DL+DW";
                    return Err(format!("is {}, not {known}", quoted(name)));
                }
            };
            if std::mem::replace(slot, factor) != 1 {
                return Err(format!("is {}, but a cell takes only one {kind} bonus", quoted(name)));
            }
        }
        Ok(bonus)
    }

    /// The usual name, with the letter bonus first: `TW`, or `DL+DW`.
    pub fn name(self) -> &'static str {
        let names = [["", "DW", "TW"], ["DL", "DL+DW", "DL+TW"], ["TL", "TL+DW", "TL+TW"]];
        names[usize::from(self.letter - 1)][usize::from(self.word - 1)]
    }
}
