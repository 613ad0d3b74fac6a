//! Positions from the user's games in which their move was fine. Mixed in among new cards, they keep a card from
//! announcing that there is something to find. They are no cards, and nothing about them is logged.

use std::ops::RangeInclusive;

use hindsight_chess::{play_line, position::fen, position::parse_fen, uci};
use hindsight_mining::quiet;
use hindsight_training::{
    CardId, Solution,
    find_move::{FindMove, Question},
    mode::{CardKind, Mode},
};
use serde::{Deserialize, Serialize};
use shakmaty::{Position, uci::UciMove};

use super::{Showing, State};
use crate::{App, Result, confirm::Origin, locked};

/// How many new cards from mistakes come between two quiet positions.
const GAP: RangeInclusive<u32> = 2..=7;
/// Before it, a position may be theory.
const FIRST_PLY: usize = 14;
/// The most positions that are searched each time.
const TRIES: usize = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Quiet {
    start: String,
    lead_in: Vec<UciMove>,
    played: UciMove,
    solution: Solution,
}

impl Quiet {
    pub fn question(&self) -> Option<Question> {
        let start = parse_fen(&self.start).ok()?;
        let lead_in = play_line(&start, &self.lead_in).map(|(_, played)| played).collect();
        Some(Question::new(start, lead_in, Some(self.played), self.solution.clone()))
    }
}

pub(super) fn gap() -> u32 {
    fastrand::u32(GAP)
}

impl State {
    pub(super) fn will_want_quiet_position(&self) -> bool {
        self.cards_until_quiet.is_some_and(|cards| cards < *GAP.start())
    }
}

impl App {
    /// One that is ready, if its turn has come and the next card is one that the user could not tell from it.
    pub(super) fn quiet_position_before(&self, state: &mut State, card: CardId) -> Result<Option<Showing>> {
        let next = self.library.read(|db| db.card(card))?;
        let is_alike =
            next.is_some_and(|next| next.kind == CardKind::FindMove && next.facts.progress.is_new());
        let Some(cards) = state.cards_until_quiet.as_mut().filter(|_| is_alike) else { return Ok(None) };
        let quiet = locked(&self.quiet_position).take_if(|_| *cards == 0);
        *cards = if quiet.is_some() { gap() } else { cards.saturating_sub(1) };
        let why = "A quiet position from one of your games, since no game tells you when there is something to find. \
                   It does not come back.";
        Ok(quiet.map(|quiet| Showing {
            card,
            mode: Mode::FindMove(FindMove::default()),
            is_asked_once: true,
            why: Some(why.to_owned()),
            quiet: Some(quiet),
        }))
    }

    /// Gets one ready, from the games behind these cards.
    pub(super) fn find_quiet_position(&self, cards: &[CardId]) -> Result<()> {
        for _ in 0..TRIES {
            let Some(&card) = fastrand::choice(cards).filter(|_| locked(&self.quiet_position).is_none())
            else {
                break;
            };
            let Some(Origin { mistake, game, engine }) =
                self.library.read(|db| Origin::of(db, card, None))?
            else {
                continue;
            };
            let moves = Vec::from_iter(game.moves());
            let calm =
                game.positions().zip(&moves).enumerate().skip(FIRST_PLY).filter(|(index, (position, _))| {
                    // One after the card's own would give its mistake away.
                    *index + 1 < mistake.ply as usize
                        && position.turn() == mistake.colour.into()
                        && !position.is_check()
                        && !moves[index - 1].is_capture()
                });
            let Some((index, (position, &played))) = fastrand::choice(Vec::from_iter(calm)) else { continue };
            let solution =
                self.with_any_engine(engine, |engine| quiet(&self.engines.pool, engine, &position, played))?;
            *locked(&self.quiet_position) = solution.map(|solution| Quiet {
                start: fen(&game.start),
                lead_in: moves[..index].iter().copied().map(uci).collect(),
                played: uci(played),
                solution,
            });
        }
        Ok(())
    }
}
