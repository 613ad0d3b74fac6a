//! The files that a path stands for.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
};

pub struct Found {
    pub path: PathBuf,
    pub name: String,
    /// Or why it cannot be read.
    pub size: Result<u64, String>,
}

/// The file itself or, in the order of their names, all files below a folder.
pub fn files(path: &Path, name: &str) -> Vec<Found> {
    let mut found = Vec::new();
    // Links may lead in a circle.
    let mut visited = HashSet::new();
    let mut pending = vec![(path.to_owned(), name.to_owned())];
    while let Some((next, name)) = pending.pop() {
        let size = match fs::metadata(&next) {
            Ok(facts) if facts.is_dir() => match children(&next, &mut visited) {
                Ok(children) => {
                    let parent = name.trim_end_matches(['/', '\\']);
                    pending.extend(
                        children.into_iter().rev().map(|(path, child)| (path, format!("{parent}/{child}"))),
                    );
                    continue;
                }
                Err(error) => Err(unreadable(&error)),
            },
            // A pipe is read when it is named, but one that is merely found might never end.
            Ok(facts) if facts.is_file() || next == path => Ok(facts.len()),
            Ok(_) => Err("this is not an ordinary file".to_owned()),
            Err(error) => Err(unreadable(&error)),
        };
        found.push(Found { path: next, name, size });
    }
    if found.is_empty() {
        let size = Err("there are no files in this folder".to_owned());
        found.push(Found { path: path.to_owned(), name: name.to_owned(), size });
    }
    found
}

fn children(folder: &Path, visited: &mut HashSet<PathBuf>) -> io::Result<Vec<(PathBuf, String)>> {
    let mut children = Vec::new();
    if visited.insert(folder.canonicalize()?) {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            children.push((entry.path(), entry.file_name().to_string_lossy().into_owned()));
        }
    }
    children.retain(|(_, name)| !is_hidden(name));
    children.sort();
    Ok(children)
}

/// What operating systems leave in folders and archives, out of their users' sight.
pub fn is_hidden(name: &str) -> bool {
    (name.starts_with('.') && !matches!(name, "." | ".."))
        || matches!(name, "__MACOSX" | "Thumbs.db" | "desktop.ini")
}

pub fn unreadable(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        _ => format!("it cannot be read ({error})"),
    }
}
