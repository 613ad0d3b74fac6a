//! What all the moves of a position share: the board, the course of the game, and the player.

use hindsight_engine::internals::{Man, worth};
use shakmaty::{Color, File, Role, Square};

use super::{
    Setting,
    attribute::KNOTS,
    control::Survey,
    facts::{self, amount, any, square},
    search::Standings,
};
use crate::{Mover, RATINGS, situation::Trail};

pub(super) fn of_position(
    trail: &Trail,
    survey: &Survey,
    standings: &Standings,
    moves: usize,
) -> Vec<(u16, f32)> {
    let (board, us) = (&survey.board, survey.board.turn);
    let mut rows = Vec::with_capacity(64);
    let mut lead = 0;
    for man in Man::ALL {
        for place in board.men(man.side, man.role) {
            rows.push(Setting::Man.row([facts::man(us, man), square(us, place)]));
            lead += if man.side == us { worth(man.role) } else { -worth(man.role) };
        }
    }
    let dearest_in_danger = |side| any(survey.dearest(survey.endangered(side))[0]);
    let rights = |side: Color| {
        let wings = [File::A, File::H]
            .map(|file| board.castling.contains(Square::from_coords(file, side.backrank())));
        Setting::Rights.row([(side == us).into(), facts::set(wings)])
    };
    rows.extend([
        Setting::Material.row([((lead + 1050) / 100).max(0) as usize]),
        Setting::Pieces.row([(board.occupied() & !board.role(Role::Pawn)).count() - 2]),
        Setting::Colour.row([us as usize]),
        rights(us),
        rights(!us),
        Setting::Dangers.row([dearest_in_danger(us), dearest_in_danger(!us)]),
        Setting::Choices.row([board.in_check().into(), moves / 4]),
        Setting::Prospects.row([amount(standings.best())]),
        Setting::Margin.row([amount(standings.margin())]),
        Setting::Pressure.row([amount(standings.pressure.gain())]),
        // A bare FEN's move number is often made up.
        Setting::Age.row([if trail.earlier.is_empty() { 0 } else { 1 + trail.ply / 4 }]),
    ]);
    for (age, &(ref then, played)) in trail.earlier.iter().enumerate().take(4) {
        rows.push(Setting::Arrived.row([age, facts::role(then.mover(played).role), square(us, played.to())]));
        rows.push(Setting::Took.row([age, any(then.victim(played))]));
        if age < 2 {
            rows.push(Setting::Left.row([age, square(us, played.from())]));
        }
    }
    rows.into_iter().map(|row| (row, 1.0)).collect()
}

pub(super) fn add_mover(rows: &mut Vec<(u16, f32)>, mover: Mover) {
    // A number lies between two knots and takes its share of each, so that the model is smooth in it.
    let mut number = |attribute: Setting, value: Option<f32>, least: f32, most: f32| {
        if let Some(value) = value.filter(|value| !value.is_nan()) {
            let place = ((value - least) / (most - least)).clamp(0.0, 1.0) * (KNOTS - 1) as f32;
            let below = place as usize;
            rows.extend([
                (attribute.row([below]), 1.0 - place.fract()),
                (attribute.row([below + 1]), place.fract()),
            ]);
        }
    };
    let (lowest, highest) = (f32::from(*RATINGS.start()), f32::from(*RATINGS.end()));
    number(Setting::Rating, mover.rating.map(f32::from), lowest, highest);
    number(Setting::OpponentRating, mover.opponent_rating.map(f32::from), lowest, highest);
    number(Setting::Duration, mover.time_control.map(|control| control.duration().ln()), 3.4, 8.8);
    number(Setting::Clock, mover.clock.map(f32::ln), 0.5, 7.0);
    if let Some(control) = mover.time_control {
        rows.push((Setting::Increment.row([(control.increment > 0).into()]), 1.0));
    }
}
