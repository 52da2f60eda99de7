//! A field that a data file gives a row of letters, such as the steps of a bar of music.

use anyhow::{Context, Result, ensure};

const BITS_PER_LETTER: usize = 4;
const LETTERS_PER_WORD: usize = u32::BITS as usize / BITS_PER_LETTER;
pub const MAX_ALPHABET: usize = 1 << BITS_PER_LETTER;

/// Each letter's place in the alphabet, from the lowest bits of the first word up. Spaces and bars are left out.
pub fn pack(text: &str, alphabet: &str, words: usize) -> Result<Vec<u32>> {
    let letters: Vec<char> =
        text.chars().filter(|letter| !letter.is_whitespace() && *letter != '|').collect();
    let room = words * LETTERS_PER_WORD;
    ensure!(letters.len() <= room, "it has {} letters, and there is room for {room}", letters.len());
    let mut packed = vec![0; words];
    for (index, letter) in letters.into_iter().enumerate() {
        let place = alphabet.chars().position(|known| known.eq_ignore_ascii_case(&letter));
        let place = place.with_context(|| format!("{letter:?} is not one of the letters `{alphabet}`"))?;
        packed[index / LETTERS_PER_WORD] |= (place as u32) << (index % LETTERS_PER_WORD * BITS_PER_LETTER);
    }
    Ok(packed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_go_four_bits_each_in_any_case_and_spacing() {
        assert_eq!(pack("a-bC ---- | b", "-abc", 2).unwrap(), [0x3201, 2]);
        assert!(pack("abd", "-abc", 1).unwrap_err().to_string().contains("'d' is not one of"));
        assert!(pack("aaaa aaaa a", "-abc", 1).unwrap_err().to_string().contains("9 letters"));
    }
}
