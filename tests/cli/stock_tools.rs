//! Fieldpost and stock OpenSSH accept each other's keys and signatures.

use crate::support::{Workplace, assert_has};

#[test]
fn ssh_keygen_verifies_a_players_file() {
    let place = Workplace::joined("");
    let said = place.shell(
        r#"echo "ann $(cat ann.key.pub)" > signers
        sed '/^# -----BEGIN SSH/,$d' ann.toml > text
        sed -n '/^# -----BEGIN SSH/,$s/^# //p' ann.toml > text.sig
        ssh-keygen -Y verify -f signers -I ann -n fieldpost-orders -s text.sig < text"#,
    );
    assert_has(&said, "Good \"fieldpost-orders\" signature");
}

#[test]
fn a_player_with_only_ssh_keygen_can_play() {
    let place = Workplace::joined("");
    let orders =
        "salt = \"00112233445566778899aabbccddeeff\"  \r\n[[order]]\r\nsetup = \"suggested\"";
    for (key, accepted) in [("bob.key", false), ("ann.key", true)] {
        place.write("ann.toml", place.envelope("ann") + orders);
        place.shell(&format!("ssh-keygen -q -Y sign -f {key} -n fieldpost-orders ann.toml; cat ann.toml.sig >> ann.toml; rm ann.toml.sig"));
        assert_has(
            &place.exits(i32::from(!accepted), "-C ref adjudicate ann.toml"),
            if accepted { "turn file 3" } else { "not signed with the key of coalition" },
        );
    }
}

#[test]
fn existing_keys_work_with_their_passphrases() {
    let place = Workplace::new();
    place.shell(
        "ssh-keygen -q -t ed25519 -N 'open sesame' -a 2 -C 'ann at home' -f ann; ssh-keygen -q -t ecdsa -N '' -f old
        FIELDPOST_PASSPHRASE=hush fieldpost keygen bob --passphrase
        test \"$(ssh-keygen -y -P hush -f bob | cut -d' ' -f2)\" = \"$(cut -d' ' -f2 bob.pub)\"
        fieldpost new ref --game back-to-iraq --player coalition=ann.pub --player militant=bob.pub
        fieldpost -C copy receive ref/packets/coalition.toml
        fieldpost -C copy orders -o join.toml",
    );
    assert_has(&place.refused("-C copy sign join.toml --key ann"), "needs its passphrase");
    assert_has(&place.refused("-C copy sign join.toml --key old"), "not an Ed25519 private key");
    place.shell("FIELDPOST_PASSPHRASE='open sesame' fieldpost -C copy sign join.toml --key ann; fieldpost -C ref adjudicate join.toml");
}
