//! A game in progress as PGN, and back. Its tags hold enough to go on with it.

use std::time::Duration;

use hindsight_chess::{Colour, Game, Ply, Step, Tags, game::commands};
use jiff::Timestamp;
use shakmaty::{Color, Outcome, Position};

use super::LiveGame;
use crate::{EndingReason, GameEnding, Opponent, Terms};

/// Only the games that Hindsight wrote have these.
const OPPONENT_TAG: &str = "Opponent";
const COLOUR_TAG: &str = "UserColour";

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("its {OPPONENT_TAG} tag is wrong: {0}")]
    Opponent(String),
    #[error("it has a null move")]
    NullMove,
}

impl LiveGame {
    pub fn to_game(&self) -> Game {
        let readings = self.clock_readings();
        let steps = self.record.steps().enumerate().map(|(index, (position, played))| Step {
            comment: readings
                .as_ref()
                .map(|all| clk(all[index + 1][position.turn()]).into())
                .unwrap_or_default(),
            ..Step::new(Ply::Move(played))
        });
        let start = self.record.start().clone();
        Game { tags: self.tags(), start, comment: String::new(), main_line: steps.collect() }
    }

    fn tags(&self) -> Tags {
        let Terms { opponent, colour, clock, white, black, .. } = &self.terms;
        let (start, ending) = (Timestamp::from_second(self.started_at).unwrap_or_default(), self.ending());
        let (user, date) = (Color::from(*colour), start.strftime("%Y.%m.%d").to_string());
        let mut tags = Tags::from_iter([
            ("Event", "Casual game".to_owned()),
            ("Site", "Hindsight".to_owned()),
            ("Date", date.clone()),
            ("White", white.clone()),
            ("Black", black.clone()),
            ("Result", ending.map_or("*", |ending| ending.outcome().as_str()).to_owned()),
            ("UTCDate", date),
            ("UTCTime", start.strftime("%H:%M:%S").to_string()),
            ("TimeControl", clock.map_or("-".into(), |clock| format!("{}+{}", clock.base, clock.increment))),
            (OPPONENT_TAG, opponent.to_string()),
            (COLOUR_TAG, user.to_string()),
        ]);
        if let Some(rating) = opponent.rating() {
            tags.set(user.fold_wb("BlackElo", "WhiteElo"), rating.to_string());
        }
        if let Some(plies) = self.inherited {
            tags.set(Tags::INHERITED_PLIES, plies.to_string());
        }
        if let Some(ending) = ending {
            tags.set("Termination", ending.to_string());
        }
        tags
    }

    /// The opponent and the user's side, of a game that [`Self::to_game`] wrote.
    pub fn sides_of(game: &Game) -> Result<Option<(Opponent, Colour)>, FileError> {
        let colour = game.tags.get(COLOUR_TAG).and_then(|colour| colour.parse::<Color>().ok());
        let Some((opponent, colour)) = game.tags.get(OPPONENT_TAG).zip(colour) else { return Ok(None) };
        Ok(Some((opponent.parse().map_err(FileError::Opponent)?, colour.into())))
    }

    /// The tags of such a game that playing on does not change. The user may have written or corrected them.
    pub fn lasting_tags(&self, game: &Game) -> Tags {
        const OF_THE_PLAY: [&str; 6] =
            ["Result", "Termination", "TimeControl", OPPONENT_TAG, COLOUR_TAG, Tags::INHERITED_PLIES];
        const OF_THE_SIDES: [&str; 4] = ["White", "Black", "WhiteElo", "BlackElo"];
        let Ok(Some(sides)) = Self::sides_of(game) else { return Tags::default() };
        let has_same_sides = sides == (self.terms.opponent, self.terms.colour);
        let lasts = |name| !OF_THE_PLAY.contains(&name) && (has_same_sides || !OF_THE_SIDES.contains(&name));
        game.tags.iter().filter(|&(name, _)| lasts(name)).collect()
    }

    /// The main line of any game, with its result.
    pub fn resume(game: &Game, terms: Terms, started_at: i64) -> Result<Self, FileError> {
        let mut live = Self::new(terms, game.start.clone(), started_at);
        live.inherited = game.tags.inherited_plies();
        for step in &game.main_line {
            let Ply::Move(played) = step.ply else { return Err(FileError::NullMove) };
            live.record.push(played);
            live.notes.push(super::Note::default());
        }
        if let (Outcome::Known(outcome), None) = (game.tags.outcome(), live.ending()) {
            live.declared = Some(match outcome.winner() {
                Some(winner) => GameEnding::lost_by(!winner, EndingReason::Resignation),
                None => GameEnding::drawn(EndingReason::Agreement),
            });
        }
        Ok(live)
    }
}

/// In whole seconds.
fn clk(left: Duration) -> String {
    commands::clock(Duration::from_secs(left.as_secs()))
}
