//! Ratings from either site on one scale. `docs/internals/human-model.md` gives the source of the figures.

use shakmaty::Color;

use super::{Speed, Tags};

/// Ratings of equal strength, on Chess.com and then on Lichess.
type Table = [(i32, i32); 6];

const BULLET: Table = [(550, 1060), (920, 1375), (1385, 1735), (1900, 2135), (2425, 2550), (2915, 2970)];
const BLITZ: Table = [(500, 1090), (1000, 1425), (1500, 1755), (2000, 2080), (2500, 2410), (3000, 2745)];
const RAPID: Table = [(815, 1290), (1255, 1615), (1655, 1905), (1995, 2165), (2260, 2400), (2430, 2615)];

impl Tags {
    /// What the player would be rated on Lichess at this speed. Only Chess.com's ratings are changed.
    pub fn lichess_rating(&self, side: Color) -> Option<u16> {
        let rating = self.rating(side)?;
        if !self.is_on_chess_com() {
            return Some(rating);
        }
        u16::try_from(converted(rating.into(), self.table())).ok()
    }

    /// What a rating on Lichess would be on Chess.com at this game's speed. None for a game from elsewhere.
    pub fn on_chess_com(&self, lichess_rating: u16) -> Option<u16> {
        let reversed = self.table().map(|(chess_com, lichess)| (lichess, chess_com));
        self.is_on_chess_com().then(|| converted(lichess_rating.into(), &reversed).max(100) as u16)
    }

    fn table(&self) -> &'static Table {
        match self.speed() {
            Some(Speed::Bullet) => &BULLET,
            Some(Speed::Blitz) | None => &BLITZ,
            Some(Speed::Rapid | Speed::Classical | Speed::Correspondence) => &RAPID,
        }
    }
}

/// Beyond the table's ends, the gap between the sites stays as it is there.
fn converted(rating: i32, table: &Table) -> i32 {
    let above = table.partition_point(|&(from, _)| from < rating).clamp(1, table.len() - 1);
    let ((low, to_low), (high, to_high)) = (table[above - 1], table[above]);
    let within = rating.clamp(low, high);
    to_low + (within - low) * (to_high - to_low) / (high - low) + (rating - within)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_comes_back_to_chess_coms_scale() {
        let mut tags = Tags::default();
        assert_eq!(tags.on_chess_com(1425), None);
        tags.set("Site", "Chess.com");
        assert_eq!([1425, 1590].map(|level| tags.on_chess_com(level)), [Some(1000), Some(1250)]);
    }

    #[test]
    fn only_chess_coms_ratings_are_converted_and_by_their_speed() {
        for (site, control, rating, expected) in [
            ("Chess.com", "60", "920", Some(1375)),
            ("Chess.com", "300", "1000", Some(1425)),
            ("Chess.com", "300", "1250", Some(1590)),
            ("Chess.com", "?", "1250", Some(1590)),
            ("Chess.com", "600", "1255", Some(1615)),
            ("Chess.com", "1/86400", "1255", Some(1615)),
            ("Chess.com", "300", "100", Some(690)),
            ("Chess.com", "300", "3200", Some(2945)),
            ("Chess.com", "600", "65535", None),
            ("Chess.com", "300", "?", None),
            ("https://lichess.org/AbCd1234", "300+0", "1000", Some(1000)),
            ("Hastings", "300", "1000", Some(1000)),
        ] {
            let tags = Tags::from_iter([("Site", site), ("TimeControl", control), ("BlackElo", rating)]);
            assert_eq!(tags.lichess_rating(Color::Black), expected, "{site} {control} {rating}");
        }
    }
}
