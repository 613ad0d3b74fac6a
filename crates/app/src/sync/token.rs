//! The Lichess token.

use hindsight_sites::Token;

use crate::{App, Result};

const FILE: &str = "lichess-token";

impl App {
    pub fn set_lichess_token(&self, pasted: &str) -> Result<()> {
        self.keep_secret(FILE, Token::new(pasted)?.reveal())
    }

    pub fn remove_lichess_token(&self) -> Result<()> {
        self.forget_secret(FILE)
    }

    pub(crate) fn lichess_token(&self) -> Option<Token> {
        Token::new(&self.secret(FILE)?).ok()
    }
}
