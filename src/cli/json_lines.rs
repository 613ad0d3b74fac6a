//! The loop of every command that answers JSON lines: one line out for each line in.

use std::{
    fmt::Display,
    io::{self, BufRead, ErrorKind, Read, Write},
};

use anyhow::Context;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

const LONGEST_LINE: usize = 1 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Answers standard input on standard output. A line that cannot be used gets `{"error":"..."}`.
pub fn answer_each<Q, A, E>(answer: impl FnMut(Q) -> Result<A, E>) -> anyhow::Result<()>
where
    Q: DeserializeOwned,
    A: Serialize,
    E: Display,
{
    match converse(io::stdin().lock(), io::stdout().lock(), answer) {
        // A reader such as `head` has had enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot read the questions or write the answers"),
    }
}

fn converse<Q: DeserializeOwned, A: Serialize, E: Display>(
    mut input: impl BufRead,
    mut output: impl Write,
    mut answer: impl FnMut(Q) -> Result<A, E>,
) -> io::Result<()> {
    let mut line = Vec::new();
    while input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        let reply = if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err("the line is longer than 1 MiB".to_owned())
        } else {
            serde_json::from_slice(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line).trim_ascii_end())
                .map_err(|error| format!("not a question: {error}"))
                .and_then(|question| answer(question).map_err(|error| format!("{error:#}")))
        };
        match reply {
            Ok(reply) => serde_json::to_writer(&mut output, &reply)?,
            Err(error) => serde_json::to_writer(&mut output, &json!({ "error": error }))?,
        }
        writeln!(output)?;
        // The caller may be waiting for this answer before it asks again.
        output.flush()?;
        line.clear();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn halved(input: &[u8]) -> Vec<String> {
        let mut output = Vec::new();
        converse(
            input,
            &mut output,
            |number: u32| if number.is_multiple_of(2) { Ok(number / 2) } else { Err("odd") },
        )
        .unwrap();
        String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
    }

    #[test]
    fn lines_are_read_as_any_system_writes_them() {
        assert_eq!(halved(b"\xef\xbb\xbf2\r\n4\n6"), ["1", "2", "3"]);
    }

    #[test]
    fn every_bad_line_gets_its_error_and_the_next_is_read() {
        let input = [b"3\n\n{\n\xff\n".as_slice(), &vec![b'1'; 2 * LONGEST_LINE], b"\n8\n"].concat();
        let replies = halved(&input);
        assert_eq!(replies[0], r#"{"error":"odd"}"#);
        assert!(replies[1..4].iter().all(|reply| reply.starts_with(r#"{"error":"not a question"#)));
        assert_eq!(replies[4..], [r#"{"error":"the line is longer than 1 MiB"}"#, "4"]);
    }
}
