//! Every request of the club's page, and what each costs. Each checks the visitor's rights itself.

use serde_json::Value;

use crate::door;
use crate::limits::Cost;
use crate::mail::addresses::{MailedSecret, NewAddress, OwnMail};
use crate::visit::Visit;
use crate::{
    attachments, games, invitations, lobby, members, offers, office, powers, roster, standings,
    tournaments,
};
use fieldpost_desk::api::{self, Nothing};
use fieldpost_desk::enclosures::Fetched;
use fieldpost_ledger::Result;

mod listed {
    use super::*;

    fieldpost_desk::requests!("club" for Visit {
        "challenge" => challenge(Nothing) -> door::Challenge,
        "sign-in" => sign_in(door::SignIn) -> door::Issued,
        "front" => front(Nothing) -> lobby::Front,
        "invitation" => invitation(invitations::Presented) -> invitations::Invitation,
        "join" => join(invitations::Joining) -> members::Member,
        "rename" => rename(roster::Renaming) -> Nothing,
        "mail" => own_mail(Nothing) -> OwnMail,
        "give-address" => give_address(NewAddress) -> OwnMail,
        "confirm-address" => confirm_address(MailedSecret) -> Nothing,
        "remove-address" => remove_address(Nothing) -> OwnMail,
        "stop-mail" => stop_mail(MailedSecret) -> Nothing,
        "lobby" => lobby(Nothing) -> lobby::Lobby,
        "games" => games(lobby::Listing) -> Vec<lobby::Row>,
        "post" => post(offers::Posting) -> offers::Started,
        "accept" => accept(offers::Answering) -> offers::Started,
        "unseal" => unseal(offers::Answering) -> offers::Started,
        "withdraw" => withdraw(offers::Answering) -> Nothing,
        "rematch" => rematch(games::Named) -> offers::Started,
        "game" => game(games::Named) -> games::Game,
        "deed" => deed(games::Doing) -> games::Unsigned,
        "send" => send(games::Sending) -> games::Accepted,
        "attach" => attach(attachments::Attaching) -> String,
        "attachment" => attachment(attachments::Wanted) -> Fetched,
        "standings" => standings(Nothing) -> standings::Standings,
        "tournaments" => tournaments(Nothing) -> Vec<tournaments::Announced>,
        "announce" => announce(tournaments::Announcing) -> Nothing,
        "step" => step(tournaments::Stepping) -> Nothing,
        "roster" => roster(roster::Paging) -> roster::Roster,
        "decree" => decree(office::Decree) -> office::Decreed,
        "act" => act(powers::Acting) -> Nothing,
    });
}

pub fn cost(name: &str) -> Cost {
    match name {
        "attach" | "attachment" | "join" | "post" | "accept" | "unseal" | "rematch" | "rename"
        | "announce" | "standings" => Cost::Long,
        "game" | "sign-in" | "invitation" | "send" | "act" | "decree" | "games" | "roster"
        | "tournaments" | "step" => Cost::Work,
        "play.board" | "play.history" | "play.film" | "play.whatif" | "play.suggest"
        | "play.review" => Cost::Work,
        "give-address" | "confirm-address" | "remove-address" | "stop-mail" => Cost::Long,
        _ => Cost::Look,
    }
}

/// None if there is no such request.
pub fn answer(visit: &Visit, name: &str, body: &[u8]) -> Option<Result<Value>> {
    match name.strip_prefix("play.") {
        Some(name) => Some(api::call(body, |request| visit.play(name, request))),
        None => listed::answer(visit, name, body),
    }
}
