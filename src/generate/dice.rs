//! Rolling dice to make a board.

use super::Random;
use crate::board::{Tile, TileWriter};
use crate::{Board, Error, Result, letters};

/// A square number of dice.
pub struct Dice {
    /// The faces of each die.
    faces: Vec<Vec<String>>,
    side: usize,
    random: Random,
}

impl Dice {
    /// Dice with these faces. `#` or `.` is a face that leaves a hole.
    pub fn new(mut faces: Vec<Vec<String>>, seed: u64) -> Result<Self> {
        let (count, side) = (faces.len(), faces.len().isqrt());
        if count == 0 || side * side != count {
            return Err(Error::Invalid(format!("{count} dice make no square board")));
        }
        crate::board::check_shape((side, side))?;
        for (index, die) in faces.iter_mut().enumerate() {
            let wrong = |cause| Error::Invalid(format!("the die at index {index}: {cause}"));
            if die.is_empty() {
                return Err(wrong("it has no faces".into()));
            }
            for face in die {
                *face = letters::trim(face).into();
                Tile::parse(face).map_err(wrong)?;
            }
        }
        Ok(Self { faces, side, random: Random::new(seed) })
    }

    /// Each die in a random place with a random face up.
    ///
    /// Users rely on the result for a seed, so the order of the choices here must never change.
    pub fn roll(&mut self) -> Result<Board> {
        let mut dice: Vec<_> = self.faces.iter().collect();
        self.random.shuffle(&mut dice);
        let mut writer = TileWriter::default();
        for die in dice {
            writer.push(Tile::parse(&die[self.random.below(die.len())]).map_err(Error::Invalid)?);
        }
        Ok(Board::new(writer.tiles, (self.side, self.side)))
    }
}
