//! What the referee does with each mail that comes, and whom it answers.

use super::*;

#[test]
fn each_reader_gets_their_own_mail_in_one_thread() {
    let mut club = Club::joined(|founding| founding.observers.push("obs@example.org".into()));
    club.text_only = false;
    club.attach("ann-at-work@example.net", &club.auto(ANN));
    let sent = club.serve();
    assert_eq!(recipients(&sent), [ANN.1, BOB.1, "obs@example.org"]);
    assert_eq!(sent[1].attached, ["map.png", "report.html", "packet.toml", "orders.toml"]);
    assert_eq!(sent[2].attached, ["map.png", "report.html", "packet.toml"]);
    assert_eq!(sent[1].subject, format!("[{}] {}", club.book().game, club.book().about.title));
    assert!(sent[1].body.starts_with("Turn file 3: Militant Islamic to move"));
    assert!(sent[1].body.contains("You must send orders") && !sent[2].body.contains("You must"));
    assert!(sent.iter().all(|mail| mail.automatic));

    club.attach(ANN.1, &club.sign(ANN, "standing = []"));
    let receipt = club.serve();
    assert_eq!(recipients(&receipt), [ANN.1], "standing orders are nobody else's news");
    assert!(receipt[0].thread.is_some() && receipt[0].thread == sent[0].thread);
    assert_eq!(receipt[0].subject, sent[0].subject);
    assert_eq!((club.unread(), club.serve().len()), (0, 0));
}

#[test]
fn a_file_may_be_pasted_between_a_greeting_and_a_quoted_report() {
    let mut club = Club::new(|_| ());
    let file = club.auto(ANN);
    let quoted: String = club.auto(BOB).lines().map(|line| format!("> {line}\n")).collect();
    club.write(
        ANN.1,
        "",
        &format!("Hi,\n\nhere goes:\n{file}\n-- \nAnn\n{quoted}").replace('\n', "\r\n"),
    );
    club.serve();
    assert_eq!(club.book().record().awaited(), [BOB.party()]);
}

#[test]
fn a_file_is_found_in_a_forwarded_mail_however_that_is_encoded() {
    use base64::Engine;
    for encoding in ["7bit", "base64", "quoted-printable"] {
        let mut club = Club::new(|_| ());
        let inner = format!("From: {}\nSubject: Orders\n\n{}", ANN.1, club.auto(ANN));
        let inner = match encoding {
            "base64" => base64::engine::general_purpose::STANDARD.encode(inner),
            "quoted-printable" => inner.replace('=', "=3D"),
            _ => inner,
        };
        let part = format!("Content-Type: message/rfc822\nContent-Transfer-Encoding: {encoding}");
        let body =
            format!("--cut\n\nFrom Ann.\n--cut\n{part}\n\n{inner}\n--cut\n\nBye.\n--cut--\n");
        club.write(BOB.1, "Content-Type: multipart/mixed; boundary=cut\n", &body);
        club.serve();
        assert_eq!(club.book().record().awaited(), [BOB.party()], "{encoding}");
    }
}

#[test]
fn damaged_text_gets_the_advice_to_attach_it() {
    let mut club = Club::new(|_| ());
    club.write(ANN.1, "", &club.auto(ANN).replace("after = ", "after =\n"));
    let sent = club.serve();
    assert_eq!(recipients(&sent), [ANN.1]);
    assert!(
        sent[0].body.contains("a mail program has damaged it")
            && sent[0].body.contains("attach the file"),
        "{sent:?}"
    );
}

#[test]
fn a_refusal_goes_to_the_signers_registered_address_with_the_errors_of_check() {
    let mut club = Club::joined(|_| ());
    club.attach(BOB.1, &club.sign(ANN, "[[order]]\nplace = \"US-3DI\"\nat = 3231"));
    let sent = club.serve();
    assert_eq!(recipients(&sent), [ANN.1]);
    assert!(
        sent[0].body.contains("line 8") && sent[0].body.contains("did you mean \"US-3ID\""),
        "{sent:?}"
    );
    assert_eq!(club.book().number(), 2);
}

#[test]
fn a_duplicate_gets_the_first_result_again_up_to_a_cap() {
    let mut club = Club::new(|_| ());
    let file = club.auto(ANN);
    club.attach(ANN.1, &file);
    let first = club.serve();
    club.attach(ANN.1, &file);
    let same = club.serve();
    assert_eq!((&same[0].id, &same[0].body), (&first[0].id, &first[0].body));
    club.attach(BOB.1, &club.auto(BOB));
    club.serve();
    let mut again = Vec::new();
    for _ in 0..6 {
        club.attach("mallory@example.net", &file);
        again.extend(club.serve());
    }
    assert_eq!((recipients(&again), club.book().number()), (vec![ANN.1; 4], 2));
    let old = &again[0];
    assert!(old.body.starts_with("An old report: turn file 1") && old.id != first[0].id);
    assert!(old.body.contains("now at turn file 2") && !old.body.contains(" must "), "{old:?}");
}

#[test]
fn files_that_cross_in_the_post_are_both_taken() {
    let mut club = Club::joined(|_| ());
    let (orders, standing) =
        (club.auto(ANN), club.sign(BOB, "standing = [{ on = \"retreat\", do = \"ask\" }]"));
    club.attach(BOB.1, &standing);
    club.attach(ANN.1, &orders);
    club.serve();
    assert_eq!(
        [3, 4].map(|number| club.book().turn(number).unwrap().turn.kind),
        [Kind::Note, Kind::Play]
    );
}

#[test]
fn strangers_bounces_and_auto_replies_get_nothing_and_stay_unread() {
    let mut club = Club::new(|_| ());
    club.write("mallory@example.net", "", "status");
    club.write(ANN.1, "Auto-Submitted: auto-replied\n", "I am away.");
    club.write(ANN.1, "Precedence: bulk\n", "I am away.");
    club.write("MAILER-DAEMON@example.org", "Return-Path: <>\n", &club.auto(ANN));
    club.post_in("new", "\u{0}\u{1}not a mail at all");
    assert_eq!((club.serve().len(), club.unread(), club.book().number()), (0, 5, 0));
}

#[test]
fn a_loop_with_an_unmarked_auto_reply_dies_out() {
    let mut club = Club::new(|_| ());
    let mut answers = 0;
    club.write(ANN.1, "", "I am away.");
    while let [answer] = &club.serve()[..] {
        assert!(
            answer.automatic && answer.to == ANN.1 && answer.body.contains("only on signed files")
        );
        answers += 1;
        club.write(ANN.1, "", "I am away.");
    }
    assert_eq!(answers, 5);
}

#[test]
fn unsigned_mail_can_ask_for_status_or_a_resend_even_from_the_spam_folder() {
    let mut club = Club::new(|_| ());
    club.write("Ann <ANN@example.org>", "", "Status, please");
    club.post_in(".Junk/new", &format!("From: {}\nSubject: resend\n\n", BOB.1));
    let sent = club.serve();
    assert!(
        sent[0].body.contains("turn file 0: Coalition and Militant Islamic to join"),
        "{sent:?}"
    );
    assert_eq!(
        (recipients(&sent), &sent[1].attached),
        (vec![ANN.1, BOB.1], &vec!["packet.toml".to_owned(), "orders.toml".to_owned()])
    );
}

#[test]
fn an_oversized_mail_is_not_read() {
    let mut club = Club::new(|_| ());
    club.write(ANN.1, "", &"x".repeat(parts::LARGEST_MAIL as usize));
    assert!(club.serve()[0].body.contains("larger than 10 MB"));
}

/// Adjudicating by hand leaves the folder just as a kill between the commit and the sending does.
#[test]
fn a_turn_file_that_was_committed_and_not_mailed_is_mailed_after_a_restart() {
    let mut club = Club::new(|_| ());
    let file = club.auto(ANN);
    club.attach(ANN.1, &file);
    Referee::open(&club.path("root/game"), &|| None).unwrap().adjudicate(&file, club.now).unwrap();
    let sent = club.serve();
    assert!(!sent.is_empty() && sent.iter().all(|mail| mail.to == ANN.1 && mail.id == sent[0].id));
    assert_eq!((club.book().number(), club.unread(), club.serve().len()), (1, 0, 0));
}

#[test]
fn mail_waits_while_it_cannot_be_sent() {
    let mut club = Club::new(|_| ());
    std::fs::remove_dir(club.path("outbox")).unwrap();
    std::fs::write(club.path("outbox"), "").unwrap();
    club.attach(ANN.1, &club.auto(ANN));
    club.write(BOB.1, "", "status");
    assert_eq!(club.round().troubles, 3);
    std::fs::remove_file(club.path("outbox")).unwrap();
    assert_eq!(recipients(&club.serve()), [ANN.1, BOB.1]);
}

#[test]
fn a_broken_game_holds_up_no_other_and_its_mail_waits() {
    let mut club = Club::new(|_| ());
    let (file, seed) = (club.auto(ANN), club.path("root/game/secret/seed.toml"));
    std::fs::rename(&seed, club.path("seed")).unwrap();
    club.attach(ANN.1, &file);
    club.found("other", |_| ());
    assert_eq!((recipients(&club.serve()), club.unread()), (vec![ANN.1, BOB.1], 1));
    std::fs::rename(club.path("seed"), seed).unwrap();
    club.serve();
    assert_eq!((club.book().number(), club.unread()), (1, 0));
}

#[test]
fn a_witnesss_copy_under_the_root_answers_its_hold() {
    const CLUB: Player = Player("witness-1", "club@example.org");
    let mut club = Club::joined(|founding| {
        founding.witnesses.push(Invitee::new(CLUB.key().public(), Some(CLUB.1.into())));
        founding.referee_address = Some("referee@example.org".into());
    });
    let join = club.auto(CLUB);
    club.keep_copy_under_the_root(CLUB);
    club.attach(CLUB.1, &join);
    club.echo();
    assert_eq!((club.book().record().k, club.book().record().awaited()), (1, vec![ANN.party()]));
}

#[test]
fn a_link_that_the_witnesss_own_message_overtakes_is_mailed_again() {
    let mut club = Club::joined(|founding| {
        founding.witnesses.push(Invitee::new(BOB.key().public(), Some(BOB.1.into())));
        founding.referee_address = Some("referee@example.org".into());
    });
    club.auto(BOB);
    let copy = club.keep_copy_under_the_root(BOB);
    assert_eq!(
        recipients(&club.serve()),
        ["referee@example.org"],
        "the link, which is slow to come"
    );
    let note = copy.envelope(BOB.party()).unwrap() + "message = \"Soon\"\n";
    club.attach(BOB.1, &copy.sign(&note, Pen::new(&BOB.key())).unwrap().file);
    club.echo();
    assert_eq!((club.book().number(), club.book().record().k), (4, 1));
}
