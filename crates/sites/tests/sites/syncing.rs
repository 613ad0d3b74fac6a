use hindsight_sites::{Error, Goal};

use crate::{
    BOTH, Player,
    stand_in::{Kind, Mishap, Played},
};

#[test]
fn the_newest_come_first_then_older_and_newer_ones() {
    for account in BOTH {
        let mut player = Player::new(account, 700);
        assert!(matches!(player.sync_at_most(Some(Goal::Last(40)), 3), Err(Error::Cancelled)));
        player.assert_holds(697..700);
        player.sync(None).unwrap();
        player.assert_holds(660..700);
        assert!(player.site.state().games_sent <= 62);

        player.sync(Some(Goal::Last(50))).unwrap();
        player.assert_holds(650..700);

        player.site.state().games.extend((700..800).map(Played::on));
        player.sync(Some(Goal::Last(50))).unwrap();
        player.assert_holds(650..800);
        assert!(player.site.state().games_sent <= 131);

        player.sync(Some(Goal::All)).unwrap();
        player.assert_holds(0..800);
        player.sync(None).unwrap();
        assert!(player.site.state().games_sent <= 2, "{account} sent known games again");
    }
}

#[test]
fn a_correspondence_game_arrives_when_it_has_ended() {
    for account in BOTH {
        let mut player = Player::new(account, 100);
        for day in [5, 95] {
            player.site.state().games[day].kind = Kind::Running;
        }
        player.sync(Some(Goal::Last(10))).unwrap();
        player.assert_holds((89..100).filter(|&day| day != 95));
        for day in [5, 95] {
            player.site.state().games[day] =
                Played { ended: Played::on(101).ended, ..Played::on(day as u64) };
        }
        player.sync(None).unwrap();
        player.assert_holds((89..100).chain([5]));
    }
}

#[test]
fn what_is_no_game_is_named_once_and_does_not_count() {
    for account in BOTH {
        let mut player = Player::new(account, 10);
        player.site.state().games[9].kind = Kind::Variant;
        player.site.state().games[8].kind = Kind::WithoutMoves;
        player.site.state().empty_months = vec!["2023/11", "2024/02"];
        player.sync(Some(Goal::Last(3))).unwrap();
        player.assert_holds(5..8);
        player.sync(Some(Goal::All)).unwrap();
        player.assert_holds(0..8);
        assert!(
            matches!(&player.skipped[..], [variant, empty] if variant.contains("not standard") && empty.contains("no move"))
        );
    }
}

#[test]
fn games_of_one_instant_are_all_fetched() {
    for account in BOTH {
        let mut player = Player::new(account, 0);
        player.site.state().games = (0..8).map(|number| Played { number, ..Played::on(0) }).collect();
        player.sync(Some(Goal::Last(3))).unwrap();
        assert_eq!(player.stored.len(), 3);
        player.sync(Some(Goal::All)).unwrap();
        player.assert_holds(0..8);
    }
}

#[test]
fn no_interruption_leaves_a_hole() {
    for account in BOTH {
        for entries in [1, 7, 31, 45, 80] {
            let mut player = Player::new(account, 100);
            let _ = player.sync_at_most(None, entries);
            player.site.state().games.extend((100..200).map(Played::on));
            let _ = player.sync_at_most(None, entries);
            player.sync(None).unwrap();
            player.assert_holds(0..200);
        }
    }
}

#[test]
fn a_cut_stream_keeps_its_whole_games_and_is_taken_up_again() {
    for (account, first, second) in [(BOTH[0], "max=", "max="), (BOTH[1], "2024/02", "2024/02")] {
        let mut player = Player::new(account, 100);
        player.site.state().mishaps.extend([(first, Mishap::Cut(1500)), (second, Mishap::Cut(20))]);
        assert!(matches!(player.sync(None), Err(Error::Interrupted(_))));
        assert!(player.stored.contains(&99) && !player.stored.contains(&0));
        player.site.state().mishaps.push_back((first, Mishap::Cut(1500)));
        let _ = player.sync(None);
        player.sync(None).unwrap();
        player.assert_holds(0..100);
    }
}

#[test]
fn a_month_that_is_gone_is_not_asked_for_again() {
    let mut player = Player::new(BOTH[1], 91);
    player.site.state().mishaps.extend([("2024/02", Mishap::Status(410)), ("2024/01", Mishap::Status(404))]);
    player.sync(None).unwrap();
    player.assert_holds(60..91);
    assert_eq!(player.skipped.len(), 2);
    player.sync(None).unwrap();
    player.assert_holds((0..31).chain(60..91));
}

#[test]
fn a_renamed_account_is_followed() {
    let mut player = Player::new("chesscom:formerly", 3);
    player.sync(None).unwrap();
    player.assert_holds(0..3);
}
