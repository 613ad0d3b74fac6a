//! Adding a game to the end of one of the user's own PGN files.

use std::{
    fs::{self, File},
    io::Write,
    sync::Mutex,
};

use hindsight_chess::{pgn, tree::Tree};
use tempfile::NamedTempFile;

use super::write_pgn;
use crate::{Error, Result, locked, typed_path};

const LARGEST_MEGABYTES: u64 = 200;

/// The file is replaced in one step by a copy that has the game, so that a failure leaves it as it was.
pub fn append_to_file(tree: &Tree, path: &str) -> Result<()> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let (game, name) = (write_pgn(tree)?, typed_path(path));
    let refused =
        |reason: &str| Error::Invalid(format!("The game was not added to {}: {reason}.", name.display()));
    let failed = |cause: std::io::Error| refused(&cause.to_string());
    if !name.is_absolute() {
        return Err(refused("give its whole path"));
    }

    let _turn = locked(&ONE_AT_A_TIME);
    let path = fs::canonicalize(name).map_err(failed)?;
    let before = path.metadata().map_err(failed)?;
    if !before.is_file() || !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pgn")) {
        return Err(refused("it is not a .pgn file"));
    } else if before.len() > LARGEST_MEGABYTES << 20 {
        return Err(refused(&format!("it is larger than {LARGEST_MEGABYTES} MB")));
    } else if before.permissions().readonly() {
        return Err(refused("it is read-only"));
    }
    // Replacing needs only the folder's permission, and must not get round the file's.
    File::options().append(true).open(&path).map_err(failed)?;
    let text = with_game(fs::read(&path).map_err(failed)?, &game).map_err(refused)?;

    let mut copy = NamedTempFile::new_in(path.parent().unwrap_or(&path)).map_err(failed)?;
    copy.write_all(&text).map_err(failed)?;
    copy.as_file().set_permissions(before.permissions()).map_err(failed)?;
    copy.as_file().sync_all().map_err(failed)?;
    let now = path.metadata().map_err(failed)?;
    if (now.len(), now.modified().ok()) != (before.len(), before.modified().ok()) {
        return Err(refused("another program has just changed it, so try again"));
    }
    copy.persist(&path).map(drop).map_err(|error| failed(error.error))
}

fn with_game(mut text: Vec<u8>, game: &str) -> std::result::Result<Vec<u8>, &'static str> {
    if text.contains(&0) || !(game.is_ascii() || str::from_utf8(&text).is_ok()) {
        return Err("it is not text in UTF-8, so the game would be garbled");
    }
    if text.iter().rfind(|byte| matches!(byte, b'{' | b'}')) == Some(&b'{') {
        return Err("it ends in a comment that is never closed, which would swallow the game");
    }
    let is_blank = text.trim_ascii().is_empty();
    if !is_blank && !pgn::Reader::of_text(&String::from_utf8_lossy(&text)).any(|read| read.is_ok()) {
        return Err("there is no game in it, so it may not be PGN");
    }
    let line_break = if text.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
    let ending = text.iter().rev().take_while(|byte| byte.is_ascii_whitespace());
    let missing = if is_blank { 0 } else { 2 - ending.filter(|&&byte| byte == b'\n').take(2).count() };
    text.extend(line_break.repeat(missing).bytes().chain(game.replace('\n', line_break).bytes()));
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn appended(name: &str, before: &[u8]) -> (Result<()>, Vec<u8>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, before).unwrap();
        let tree = Tree::from(&pgn::parse("[White \"Café\"]\n\n1. d4 *").unwrap());
        let result = append_to_file(&tree, path.to_str().unwrap());
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        (result, fs::read(path).unwrap())
    }

    #[test]
    fn the_game_follows_an_empty_line_and_the_rest_is_untouched() {
        for (before, gap) in [("", ""), ("1. e4 *", "\n\n"), ("1. e4 *\r\n", "\r\n"), ("1. e4 *\n\n\n", "")] {
            let (result, after) = appended("games.PGN", before.as_bytes());
            result.unwrap();
            assert!(after.starts_with(format!("{before}{gap}[Event").as_bytes()), "{before:?}");
        }
    }

    #[test]
    fn a_file_that_would_be_harmed_is_left_alone() {
        for (name, before) in [
            ("notes.txt", &b"1. e4 *"[..]),
            ("latin.pgn", b"[White \"Caf\xE9\"]\n\n1. e4 *"),
            ("wide.pgn", b"\xFF\xFE1\0.\0"),
            ("open.pgn", b"1. e4 * 1. d4 { and"),
            ("prose.pgn", b"Dear diary"),
        ] {
            let (result, after) = appended(name, before);
            assert!(result.is_err() && after == before, "{name}");
        }
    }
}
