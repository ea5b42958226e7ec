//! What `serve` does about time: deadlines, stalling, a wrong clock and a lost turn file.

use super::*;

#[test]
fn neither_stop_nor_a_new_address_puts_off_a_forfeit() {
    let mut club = Club::with_deadline(Miss::Forfeit);
    for keys in ["[[order]]\nstop = true", "address = \"ann@new.example\""] {
        club.pass_hours(48);
        club.attach(ANN.1, &club.sign(ANN, keys));
        club.serve();
    }
    assert_eq!((club.book().number(), &club.book().record().ending), (4, &None));
    club.pass_hours(12);
    assert_eq!(club.book().record().ending.as_ref().unwrap().winner, Some(Side(BOB.party().0)));
}

#[test]
fn a_seat_whose_time_something_else_keeps_is_never_called_late() {
    let mut club = Club::with_deadline(Miss::Forfeit);
    club.pass_hours(96);
    club.now += SignedDuration::from_hours(13);
    let (settings, root) = (club.settings(), club.path("root"));
    let mut service =
        Service::start(&root, Carrier::new(&settings).unwrap(), &|_| (), club.now).unwrap();
    service.timed_elsewhere = &|_, _| true;
    service.round(
        &mut *mailbox::open(&settings, Spool::of(&root).folder()).unwrap(),
        club.now,
        Instant::now(),
    );
    drop(service);
    assert!(club.book().record().ending.is_none());
    club.serve();
    assert!(club.book().record().ending.is_some());
}

#[test]
fn a_deadline_that_a_wrong_clock_set_is_put_right_unattended() {
    let mut club = Club::with_deadline(Miss::Forfeit);
    let right = std::mem::replace(&mut club.now, "2072-03-25T12:00Z".parse().unwrap());
    club.attach(ANN.1, &club.auto(ANN));
    club.serve();
    club.now = right;
    club.serve();
    // A day's truce, then 96 hours and 12 of grace.
    club.pass_hours(24 + 96);
    assert!(club.book().record().ending.is_none());
    club.pass_hours(12);
    assert_eq!(club.book().record().ending.as_ref().unwrap().winner, Some(Side(ANN.party().0)));
}

#[test]
fn nobody_is_called_late_or_reminded_for_a_move_whose_turn_file_was_lost() {
    let mut club = Club::with_deadline(Miss::Pass);
    club.attach(ANN.1, &club.auto(ANN));
    club.serve();
    std::fs::remove_file(club.path("root/game/turns/0003.toml")).unwrap();
    assert!(club.pass_hours(120).is_empty());
    assert_eq!(club.book().number(), 2);
}

#[test]
fn a_folder_that_is_behind_sends_nobody_its_old_position() {
    let mut club = Club::with_deadline(Miss::Pass);
    club.attach(ANN.1, &club.auto(ANN));
    club.serve();
    std::fs::remove_file(club.path("root/game/turns/0003.toml")).unwrap();
    club.write(ANN.1, "", "resend");
    let sent = club.serve();
    assert!(sent[0].attached.is_empty() && sent[0].body.contains("until the host mends it"));
    let carrier = Carrier::new(&club.settings()).unwrap();
    assert!(crate::post::resend(&club.book(), ANN.party(), &carrier, club.now).is_err());
}

#[test]
fn the_time_given_for_a_mail_that_went_late_outlasts_a_stop_and_grows_no_longer() {
    let mut club = Club::new(|founding| founding.deadlines = Some(four_days(Miss::Forfeit)));
    for player in [ANN, BOB] {
        let mut referee = Referee::open(&club.path("root/game"), &|| None).unwrap();
        referee.adjudicate(&club.auto(player), club.now).unwrap();
    }
    // Ann first hears of it at hour 72, and so has until hour 168.
    club.now = club.now.checked_add(SignedDuration::from_hours(72)).unwrap();
    club.serve();
    let told = "If it has not come by Thursday 1 April 2027, 12:00 UTC";
    assert!(club.pass_hours(48).iter().any(|mail| mail.body.contains(told)));
    for _ in 0..4 {
        club.attach(ANN.1, &club.sign(ANN, "[[order]]\nstop = true"));
        club.serve();
        assert_eq!(club.book().record().ending, None);
        club.pass_hours(12);
    }
    assert_eq!(club.book().record().ending.as_ref().unwrap().winner, Some(Side(BOB.party().0)));
}

#[test]
fn a_silent_third_party_witness_ends_the_game_but_an_open_invitation_does_not() {
    const CLUB: Player = Player("witness-1", "club@example.org");
    let mut club = Club::joined(|founding| {
        founding.witnesses.push(Invitee::new(CLUB.key().public(), Some(CLUB.1.into())));
        founding.deadlines = Some(four_days(Miss::Pass));
    });
    club.pass_hours(120);
    club.attach(CLUB.1, &club.auto(CLUB));
    club.serve();
    let reminders = club.pass_hours(96);
    assert!(reminders[0].to == CLUB.1 && reminders[0].body.contains("ends with no result"));
    assert_eq!(club.book().record().ending, None);
    club.pass_hours(12);
    let record = club.book().record().clone();
    assert_eq!((record.ending.unwrap().winner, record.k), (None, 0));
}

#[test]
fn a_deadline_is_kept_in_utc_and_shown_in_the_players_zone_across_daylight_saving() {
    let mut club = Club::with_deadline(Miss::Forfeit);
    club.attach(ANN.1, &club.sign(ANN, "zone = \"Europe/Paris\""));
    // 96 hours after 13:00 CET on Thursday is 14:00 on Monday, since the clocks went forward on Sunday.
    assert!(club.serve()[0].body.contains("Monday 29 March 2027, 14:00 CEST"));
    assert!(club.pass_hours(60).is_empty());
    let reminder = club.pass_hours(12);
    assert!(
        reminder.len() == 1
            && reminder[0].body.contains("reminder")
            && reminder[0].body.contains("you forfeit"),
        "{reminder:?}"
    );
    assert!(club.pass_hours(24)[0].body.contains("overdue"));
    assert!(club.book().record().ending.is_none(), "there are twelve hours of grace");
    assert_eq!(recipients(&club.pass_hours(12)), [ANN.1, BOB.1]);
    assert_eq!(club.book().record().ending.as_ref().unwrap().winner, Some(Side(BOB.party().0)));
}

#[test]
fn a_miss_waits_passes_or_lets_the_computer_move_and_the_game_still_audits() {
    for (miss, due) in [(Miss::Wait, ANN), (Miss::Pass, BOB), (Miss::Autopilot, BOB)] {
        let mut club = Club::with_deadline(miss);
        club.pass_hours(108);
        assert_eq!(club.book().record().awaited(), [due.party()], "{miss}");
        receipt::receive(
            &club.path(ANN.0),
            club.book().packet(Some(ANN.party()), 0).unwrap(),
            false,
        )
        .unwrap();
    }
}

#[test]
fn an_absence_an_extension_and_a_pause_each_put_a_deadline_off() {
    let mut club = Club::with_deadline(Miss::Forfeit);
    club.attach(ANN.1, &club.sign(ANN, "away_days = 11"));
    assert!(club.serve()[0].body.contains("10 of your 10 days"));
    club.attach(ANN.1, &club.sign(ANN, "away_days = 1"));
    club.serve();
    club.act(Act::Extend { hours: 12 });
    club.pass_hours(96 + 24 + 12);
    club.act(Act::Pause);
    club.pass_hours(48);
    assert!(club.book().record().ending.is_none());
}

#[test]
fn orders_in_the_mailbox_are_read_before_anyone_is_called_late() {
    let mut club = Club::with_deadline(Miss::Forfeit);
    club.pass_hours(96);
    club.attach(ANN.1, &club.auto(ANN));
    club.pass_hours(12);
    assert_eq!(club.book().record().awaited(), [BOB.party()]);
}

#[test]
fn nobody_is_late_while_the_mailbox_cannot_be_read() {
    let mut club = Club::with_deadline(Miss::Forfeit);
    club.pass_hours(96);
    std::fs::remove_dir(club.path("maildir/new")).unwrap();
    club.pass_hours(48);
    assert!(club.book().record().ending.is_none());
}

#[test]
fn nobody_is_late_for_a_day_after_the_clock_jumps() {
    let mut club = Club::with_deadline(Miss::Forfeit);
    club.now = club.now.checked_add(SignedDuration::from_hours(24 * 400)).unwrap();
    club.pass_hours(24);
    assert!(club.book().record().ending.is_none());
    club.pass_hours(12);
    assert!(club.book().record().ending.is_some());
}

#[test]
fn a_jump_of_an_hour_shows_against_the_running_clock() {
    let (spool, mut watch) = (tempfile::tempdir().unwrap(), crate::watch::Watch::default());
    let (start, minute) = (Instant::now(), std::time::Duration::from_secs(60));
    let mut truce = |time: &str, minutes| {
        watch
            .truce(
                &fieldpost_ledger::folder::Folder::at(spool.path()),
                time.parse().unwrap(),
                start + minute * minutes,
            )
            .unwrap()
    };
    assert_eq!((truce("2027-01-01T12:00Z", 0), truce("2027-01-01T13:00Z", 60)), (None, None));
    assert_eq!(truce("2027-01-01T14:01Z", 61), "2027-01-02T14:01Z".parse().ok());
}
