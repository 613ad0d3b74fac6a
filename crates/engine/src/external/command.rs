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
        shlex::split(&typed.replace('\\', r"\\"))
    } else {
        shlex::split(typed)
    }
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
        assert!(parse("  ").is_none() && parse("engine 'open").is_none());
    }
}
