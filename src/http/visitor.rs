//! Who is asking. A guest may train and play, but may neither set commands nor name files.

use axum::{
    Extension,
    extract::FromRequestParts,
    http::{StatusCode, request::Parts},
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Routes, reply::Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Visitor {
    /// On the computer that runs Hindsight.
    Owner,
    /// On another device, with the token.
    Guest,
}

impl Visitor {
    pub fn must_be_owner(self) -> Result<Owner, Problem> {
        let refusal = "That can only be done on the computer that runs Hindsight.";
        (self == Self::Owner).then_some(Owner).ok_or_else(|| Problem::new(StatusCode::FORBIDDEN, refusal))
    }
}

/// A route that takes this is refused to guests.
pub struct Owner;

impl<S: Sync> FromRequestParts<S> for Owner {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        parts.extensions.get().unwrap_or(&Visitor::Guest).must_be_owner()
    }
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_visitor))
}

/// Whether the caller is on the computer that runs Hindsight
#[utoipa::path(get, path = "/api/visitor", responses((status = OK, body = Visitor)))]
async fn get_visitor(Extension(visitor): Extension<Visitor>) -> axum::Json<Visitor> {
    axum::Json(visitor)
}
