//! From what the user typed to a program and its arguments.

use std::{path::Path, process::Command};

/// None when there is no program in it, or a quote is left open.
pub(super) fn parse(typed: &str) -> Option<Command> {
    let words = words(typed.trim())?;
    let (program, arguments) = words.split_first()?;
    let mut command = Command::new(program);
    command.args(arguments);
    Some(command)
}

fn words(typed: &str) -> Option<Vec<String>> {
    if Path::new(typed).exists() {
        Some(vec![typed.to_owned()])
    } else if cfg!(windows) {
        windows_words(typed)
    } else {
        shlex::split(typed)
    }
}

/// Only double quotes have a meaning there: a backslash parts folders, and an apostrophe may be in a name.
fn windows_words(typed: &str) -> Option<Vec<String>> {
    let mut is_quoted = false;
    let parts = typed.split(|c: char| {
        is_quoted ^= c == '"';
        c.is_whitespace() && !is_quoted
    });
    let words = Vec::from_iter(parts.filter(|part| !part.is_empty()).map(|part| part.replace('"', "")));
    (!is_quoted).then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_one_word_whatever_is_in_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("Bob's engine (new)");
        std::fs::write(&path, "").unwrap();
        assert_eq!(words(path.to_str().unwrap()).unwrap(), [path.to_str().unwrap()]);
    }

    #[test]
    fn a_command_line_is_split_and_nothing_in_it_is_expanded() {
        assert_eq!(
            words(r#"ssh host "my engine" $HOME; *"#).unwrap(),
            ["ssh", "host", "my engine", "$HOME;", "*"]
        );
        assert!(parse("  ").is_none() && parse("engine \"open").is_none());
    }

    #[test]
    fn on_windows_backslashes_and_apostrophes_are_part_of_a_word() {
        assert_eq!(
            windows_words(r#"C:\O'Neil\lc0.exe  --weights="D:\my nets\a.pb""#).unwrap(),
            [r"C:\O'Neil\lc0.exe", r"--weights=D:\my nets\a.pb"]
        );
        assert_eq!(windows_words("engine \"open"), None);
    }
}
