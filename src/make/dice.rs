//! Rolling dice to make boards.

use std::ops::Range;

use super::Random;
use crate::board::{Tile, check_shape, code_size};
use crate::{Deadline, Error, Result, letters};

/// A square number of dice.
#[derive(Debug)]
pub struct Dice {
    faces: Vec<String>,
    dice: Vec<Range<usize>>,
}

impl Dice {
    /// Dice with these faces. `#` or `.` is a face that leaves a hole.
    pub fn new(faces_by_die: &[Vec<String>]) -> Result<Self> {
        let (count, side) = (faces_by_die.len(), faces_by_die.len().isqrt());
        if count == 0 || side * side != count {
            return Err(Error::Invalid(format!("{count} dice make no square board")));
        }
        check_shape((side, side))?;
        let (mut faces, mut dice) = (Vec::new(), Vec::new());
        for (index, die) in faces_by_die.iter().enumerate() {
            let wrong = |cause| Error::Invalid(format!("the die at index {index}: {cause}"));
            if die.is_empty() {
                return Err(wrong("it has no faces".into()));
            }
            dice.push(faces.len()..faces.len() + die.len());
            for face in die.iter().map(|face| letters::trim(face)) {
                Tile::parse(face).map_err(wrong)?;
                faces.push(face.into());
            }
        }
        Ok(Self { faces, dice })
    }

    /// The faces of each die.
    pub fn faces(&self) -> impl Iterator<Item = &[String]> {
        self.dice.iter().map(|die| &self.faces[die.clone()])
    }

    /// All the faces, die by die.
    pub(super) fn all_faces(&self) -> &[String] {
        &self.faces
    }

    /// Each die's part of [`Self::all_faces`].
    pub(super) fn ranges(&self) -> &[Range<usize>] {
        &self.dice
    }

    /// The bytes that the codes of one board take.
    pub fn board_size(&self) -> usize {
        self.dice.len() * code_size(self.faces.len())
    }

    /// Fills `codes` with rolls, for [`Boards`](crate::board::Boards) whose tiles are all the faces.
    /// Each die lands in a random place with a random face up.
    ///
    /// Users rely on the result for a seed, so the order of the choices here must never change.
    pub fn roll(&self, seed: u64, codes: &mut [u8], deadline: &Deadline) -> Result<()> {
        let (mut random, mut shaken) = (Random::new(seed), self.dice.clone());
        let size = code_size(self.faces.len());
        for board in codes.chunks_exact_mut(self.board_size()) {
            deadline.poll(board.len())?;
            shaken.clone_from_slice(&self.dice);
            random.shuffle(&mut shaken);
            for (die, code) in shaken.iter().zip(board.chunks_exact_mut(size)) {
                let face = die.start + random.below(die.len());
                match code {
                    [byte] => *byte = face as u8,
                    _ => code.copy_from_slice(&face.to_le_bytes()[..size]),
                }
            }
        }
        Ok(())
    }
}
