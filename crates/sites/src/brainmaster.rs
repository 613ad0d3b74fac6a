//! A BrainMaster service, which picks a student's questions and hears the answers.

use std::time::Duration;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use ureq::{Agent, http::Uri};

use crate::client::{agent, offline_cause};

/// Someone is waiting for most replies.
const PATIENCE: Duration = Duration::from_secs(15);
const MOST_BYTES: u64 = 4 << 20;
const LONGEST_QUOTE: usize = 200;

/// Where the service is, and who we are to it. Without `Debug`, so that no log can hold it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Access {
    /// Ends with a slash.
    pub address: String,
    pub student: String,
    pub api_key: String,
    pub admin_token: String,
}

#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    #[error("BrainMaster cannot be reached ({0}). Check its address in Settings, or try again later.")]
    Unreachable(String),
    #[error("BrainMaster did not accept your {0}. Change that in Settings.")]
    Unauthorised(&'static str),
    #[error(
        "BrainMaster refused {route} (status {status}). Try again later, or check its address in Settings."
    )]
    Refused { route: &'static str, status: u16 },
    #[error("The reply to {0} is not BrainMaster’s. Check the address in Settings.")]
    Unexpected(&'static str),
}

type Result<T> = std::result::Result<T, Trouble>;

pub struct Lesson<'a> {
    pub course: &'a str,
    /// Unique within the course.
    pub name: String,
    pub number: u32,
}

#[derive(Debug, Deserialize)]
pub struct Question {
    /// A number or a string, to be given back as it came.
    pub id_question: Value,
    /// The moves from the usual start, in UCI.
    pub question: String,
    #[serde(rename = "rightAnswer")]
    pub right_answer: String,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Suggestion {
    Ask { action: i64, questions: Vec<Question> },
    Nothing { error: String },
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Answer {
    /// Local time, without a zone.
    pub adate: String,
    pub id_question: Value,
    /// 1, less one for each miss.
    pub result: i64,
    /// Seconds for the first try.
    #[serde(rename = "timeElapsed")]
    pub time_elapsed: i64,
    /// Seconds for the later ones.
    #[serde(rename = "notesTime")]
    pub notes_time: i64,
}

#[derive(Clone, Copy)]
enum Caller {
    Anyone,
    Student,
    Admin,
}

/// As people type it, with or without the last slash. None for what is no plain web address.
pub fn tidy_address(typed: &str) -> Option<String> {
    let address = format!("{}/", typed.trim().trim_end_matches('/'));
    let uri: Uri = address.parse().ok()?;
    let has_host = uri.host().is_some_and(|host| !host.is_empty());
    let is_plain = has_host && !address.contains(['@', '?', '#']);
    (is_plain && matches!(uri.scheme_str(), Some("http" | "https"))).then_some(address)
}

impl Lesson<'_> {
    fn id(&self) -> String {
        format!("{}{}", self.course, self.name)
    }
}

pub struct BrainMaster {
    pub access: Access,
    agent: Agent,
}

impl BrainMaster {
    pub fn new(access: Access) -> Self {
        // A redirect would carry the credentials to wherever it points.
        let config = agent(&access.address).max_redirects(0).timeout_global(Some(PATIENCE));
        Self { agent: config.build().new_agent(), access }
    }

    pub fn courses(&self) -> Result<Vec<String>> {
        self.call("list_courses", Caller::Anyone, None)
    }

    /// Becomes a new student. The caller keeps the new [`Access`].
    pub fn enrol(&mut self) -> Result<()> {
        let reply: Value = self.call("register", Caller::Anyone, Some(json!({})))?;
        let text = |name: &str| match &reply[name] {
            Value::String(text) if !text.is_empty() => Ok(text.clone()),
            Value::Number(number) => Ok(number.to_string()),
            _ => Err(Trouble::Unexpected("register")),
        };
        (self.access.student, self.access.api_key) = (text("id_student")?, text("api_key")?);
        Ok(())
    }

    pub fn wants_new_lesson(&self, course: &str) -> Result<bool> {
        let reply: Value = self.as_student("suggest_new_lesson", course, json!({}))?;
        Ok(is_truthy(&reply["result"]))
    }

    /// False if the service declines.
    pub fn unlock(&self, lesson: &Lesson) -> Result<bool> {
        Ok(is_truthy(&self.as_student("unlock_lesson", lesson.course, json!({"id_lesson": lesson.id()}))?))
    }

    pub fn suggest(&self, course: &str) -> Result<Suggestion> {
        Ok(match self.as_student("suggest_action", course, json!({}))? {
            Suggestion::Nothing { error } => Suggestion::Nothing { error: self.quote(error) },
            questions => questions,
        })
    }

    pub fn give_answers(&self, course: &str, action: i64, answers: &[Answer]) -> Result<()> {
        self.as_student::<Value>("give_answers", course, json!({"action": action, "answers": answers}))
            .map(drop)
    }

    pub fn create_course(&self, course: &str) -> Result<()> {
        self.as_admin("create_course", json!({"id_course": course, "description": "Chess course"}))
    }

    pub fn create_lesson(&self, lesson: &Lesson) -> Result<()> {
        let Lesson { course, name, .. } = lesson;
        let body = json!({"id_lesson": lesson.id(), "id_course": course, "title": name, "description": name});
        self.as_admin("create_lesson", body)
    }

    pub fn add_question(&self, lesson: &Lesson, question: &Question) -> Result<()> {
        let Lesson { course, name, number } = lesson;
        let body = json!({
            "id_course": course,
            "id_test": format!("{course}-{number}"),
            "id_lesson": lesson.id(),
            "id_question": question.id_question,
            "lesson_name": name,
            "lesson_description": name,
            "question": question.question,
            "explanation": "no",
            "rightAnswer": question.right_answer,
        });
        self.as_admin("add_question_OpenAnswer", body)
    }

    fn as_student<T: DeserializeOwned>(
        &self,
        route: &'static str,
        course: &str,
        mut body: Value,
    ) -> Result<T> {
        (body["id_course"], body["id_student"]) = (course.into(), self.access.student.as_str().into());
        self.call(route, Caller::Student, Some(body))
    }

    fn as_admin(&self, route: &'static str, body: Value) -> Result<()> {
        self.send(route, Caller::Admin, Some(body)).map(drop)
    }

    fn call<T: DeserializeOwned>(
        &self,
        route: &'static str,
        caller: Caller,
        body: Option<Value>,
    ) -> Result<T> {
        serde_json::from_slice(&self.send(route, caller, body)?).map_err(|_| Trouble::Unexpected(route))
    }

    fn send(&self, route: &'static str, caller: Caller, body: Option<Value>) -> Result<Vec<u8>> {
        let Access { address, student, api_key, admin_token } = &self.access;
        let (headers, credentials): (&[_], _) = match caller {
            Caller::Anyone => (&[], None),
            Caller::Student => {
                (&[("X-Student-Id", student), ("X-Api-Key", api_key)], Some("student id and key"))
            }
            Caller::Admin => (&[("X-Admin-Token", admin_token)], Some("admin token")),
        };
        let url = format!("{address}{route}");
        let sent = match body {
            None => self.agent.get(url).call(),
            Some(body) => {
                let given = headers.iter().filter(|(_, value)| !value.is_empty());
                let request =
                    given.fold(self.agent.post(url), |request, &(name, value)| request.header(name, value));
                request.content_type("application/json").send(body.to_string())
            }
        };
        let failure = |error| offline_cause(error).map_or(Trouble::Unexpected(route), Trouble::Unreachable);
        let mut reply = sent.map_err(failure)?;
        match (reply.status().as_u16(), credentials) {
            (200, _) => reply.body_mut().with_config().limit(MOST_BYTES).read_to_vec().map_err(failure),
            (401 | 403, Some(credentials)) => Err(Trouble::Unauthorised(credentials)),
            (status, _) => Err(Trouble::Refused { route, status }),
        }
    }

    /// The service's own words, short, and without any secret that it may have echoed.
    fn quote(&self, words: String) -> String {
        let secrets =
            [&self.access.api_key, &self.access.admin_token].into_iter().filter(|it| !it.is_empty());
        secrets.fold(words, |words, secret| words.replace(secret, "…")).chars().take(LONGEST_QUOTE).collect()
    }
}

/// As Python has it.
fn is_truthy(value: &Value) -> bool {
    ![json!(null), json!(false), json!(0), json!(""), json!([]), json!({})].contains(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_gets_its_slash_and_holds_no_password() {
        for typed in [" http://localhost:5000/api", "http://localhost:5000/api//\n"] {
            assert_eq!(tidy_address(typed).as_deref(), Some("http://localhost:5000/api/"));
        }
        for typed in [
            "",
            "localhost",
            "http://",
            "ftp://localhost",
            "http://me:word@localhost",
            "http://a b",
            "http://localhost?key=1",
        ] {
            assert_eq!(tidy_address(typed), None, "{typed}");
        }
    }
}
