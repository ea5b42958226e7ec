//! The requests of the first page, the post and the workshop.

use super::Desk;
use super::api::Nothing;
use super::correspondence::Post;
use super::dropping::{Dropped, Verdict};
use super::enclosures::{Fetched, Wanted};
use super::following::{Followed, Following};
use super::game_list::Home;
use super::hosting::HostRequest;
use super::keys::{BackUp, Naming};
use super::kits::{Bringing, Unpacked};
use super::mail_setup::{MailPage, Setting, Trial};
use super::papers::Audited;
use super::posting::{Draft, HostAddress, Passing, Signing};
use super::shelf::{Archiving, Named, Pulse};
use super::starting::{Chosen, Start, Started};
use super::telling::Told;
use super::workshop::bench::{Work, Worked};
use super::workshop::contents::Opened;
use super::workshop::errands::{Asking, Deployed, Pooling, Rehearsing, Showing, Storing};
use super::workshop::{MadeSet, NewSet, Renaming, SetName};
use fieldpost_workshop::art::{Picture, Pooled};

crate::requests!("desk" for Desk {
    "home" => survey(Nothing) -> Home,
    "pulse" => pulse(Nothing) -> Pulse,
    "archive" => archive(Archiving) -> Nothing,
    "delete" => delete(Named) -> Nothing,
    "make-key" => make_key(Nothing) -> Nothing,
    "back-up-key" => back_up_key(BackUp) -> Told,
    "set-name" => set_name(Naming) -> Nothing,
    "practice" => start_practice(Chosen) -> Started,
    "start" => start_game(Start) -> Started,
    "kit" => read_kit(Bringing) -> Unpacked,
    "drop" => take_dropped(Dropped) -> Vec<Verdict>,
    "follow" => follow(Following) -> Followed,
    "post" => post(Named) -> Post,
    "sign" => sign(Draft) -> Told,
    "deed" => sign_deed(Signing) -> Told,
    "pass-on" => pass_on(Passing) -> Told,
    "host-address" => set_host_address(HostAddress) -> Told,
    "host" => host(HostRequest) -> Told,
    "attachment" => fetch_attachment(Wanted) -> Fetched,
    "attachments" => save_attachments(Named) -> Told,
    "report" => save_report(Named) -> Told,
    "audit" => audit(Named) -> Audited,
    "public-packet" => save_public_packet(Named) -> Told,
    "mail" => mail_page(Nothing) -> MailPage,
    "set-up-mail" => set_up_mail(Setting) -> Trial,
    "turn-mail-off" => turn_mail_off(Nothing) -> Told,
    "try-mail-again" => try_mail_again(Nothing) -> Nothing,
    "new-set" => new_set(NewSet) -> MadeSet,
    "rename-set" => rename_set(Renaming) -> MadeSet,
    "delete-set" => delete_set(SetName) -> Nothing,
    "open-set" => open_set(SetName) -> Opened,
    "workshop" => workshop(Work) -> Worked,
    "set-errand" => run_errand(Asking) -> Told,
    "set-up-trial" => deploy(Rehearsing) -> Deployed,
    "show-pictures" => show_pictures(Showing) -> Vec<Option<String>>,
    "store-pictures" => store_pictures(Storing) -> Vec<Picture>,
    "pool" => pool(SetName) -> Vec<Pooled>,
    "add-to-pool" => add_to_pool(Pooling) -> Nothing,
});
