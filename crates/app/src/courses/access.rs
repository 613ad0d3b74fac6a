//! The address of a BrainMaster service, and the credentials for it.

use hindsight_sites::brainmaster::{Access, BrainMaster, tidy_address};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use crate::{App, Error, Result};

const FILE: &str = "brainmaster-access";
const LONGEST: usize = 1024;

/// A credential that is left empty stays as it was, unless the address is another.
#[derive(Clone, Deserialize, ToSchema)]
pub struct BrainMasterAccess {
    pub address: String,
    /// Without one, the service is asked for a student id and a key at the first exercise.
    #[serde(default)]
    pub student: String,
    #[serde(default)]
    pub api_key: String,
    /// For registering courses.
    #[serde(default)]
    pub admin_token: String,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct BrainMasterStatus {
    /// Null while no service is set.
    pub address: Option<String>,
    pub student: String,
    pub has_api_key: bool,
    pub has_admin_token: bool,
    /// Those of finished exercises that the service has yet to hear.
    pub waiting_answers: usize,
}

impl App {
    pub fn brainmaster_status(&self) -> Result<BrainMasterStatus> {
        let Access { address, student, api_key, admin_token } = self.access().unwrap_or_default();
        Ok(BrainMasterStatus {
            address: (!address.is_empty()).then_some(address),
            student,
            has_api_key: !api_key.is_empty(),
            has_admin_token: !admin_token.is_empty(),
            waiting_answers: self.waiting_answers()?,
        })
    }

    pub fn set_brainmaster(&self, given: BrainMasterAccess) -> Result<BrainMasterStatus> {
        let address =
            tidy_address(&given.address).filter(|address| address.len() <= LONGEST).ok_or_else(|| {
                let advice = "It starts with https:// or http://, and has no password or query in it.";
                Error::Invalid(format!("That is not the address of a service. {advice}"))
            })?;
        // One service's credentials are never sent to another.
        let old = self.access().filter(|old| old.address == address).unwrap_or_default();
        let credential = |name: &str, typed: &str, old: String| match typed.trim() {
            "" => Ok(old),
            typed if typed.len() <= LONGEST && typed.bytes().all(|byte| matches!(byte, b' '..=b'~')) => {
                Ok(typed.to_owned())
            }
            _ => Err(Error::Invalid(format!(
                "The {name} can have up to {LONGEST} plain characters, without accents."
            ))),
        };
        self.keep_access(&Access {
            address,
            student: credential("student id", &given.student, old.student)?,
            api_key: credential("key", &given.api_key, old.api_key)?,
            admin_token: credential("admin token", &given.admin_token, old.admin_token)?,
        })?;
        self.brainmaster_status()
    }

    pub fn remove_brainmaster(&self) -> Result<()> {
        self.forget_secret(FILE)
    }

    /// The names of the courses that the service has, whoever registered them.
    pub fn brainmaster_courses(&self) -> Result<Vec<String>> {
        Ok(self.brainmaster()?.courses()?)
    }

    pub(super) fn brainmaster(&self) -> Result<BrainMaster> {
        let unset = || Error::Invalid("No BrainMaster service is set. Give its address in Settings.".into());
        self.access().map(BrainMaster::new).ok_or_else(unset)
    }

    /// The service, with a student id: the first use asks for one.
    pub(super) fn brainmaster_as_student(&self) -> Result<BrainMaster> {
        let mut service = self.brainmaster()?;
        if service.access.student.is_empty() {
            service.enrol()?;
            self.keep_access(&service.access)?;
        }
        Ok(service)
    }

    fn access(&self) -> Option<Access> {
        serde_json::from_str(&self.secret(FILE)?).ok()
    }

    fn keep_access(&self, access: &Access) -> Result<()> {
        self.keep_secret(FILE, &json!(access).to_string())
    }
}
