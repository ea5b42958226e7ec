//! Released rulings were made with the standard library's trees and sorts, so those are the yardstick.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;

fn pairs() -> impl Strategy<Value = Vec<(u8, u8)>> {
    proptest::collection::vec((0..24_u8, any::<u8>()), 0..80)
}

proptest! {
    #[test]
    fn sorts_are_the_standard_stable_ones(items in pairs()) {
        let (mut ours, mut standard) = (items.clone(), items);
        ours.order_by(|(key, _)| *key);
        standard.sort_by_key(|(key, _)| *key);
        prop_assert_eq!(&ours, &standard);
        ours.put_in_order();
        standard.sort();
        prop_assert_eq!(ours, standard);
    }

    #[test]
    fn a_map_does_as_a_tree_does(start in pairs(), changes in pairs()) {
        let mut ours = SortedMap::from_iter(start.clone());
        let mut tree = BTreeMap::from_iter(start);
        for (key, value) in changes {
            match value % 5 {
                0 => prop_assert_eq!(ours.remove(&key), tree.remove(&key)),
                1 => prop_assert_eq!(ours.insert(key, value), tree.insert(key, value)),
                2 => prop_assert_eq!(
                    ours.entry(key).and_modify(|old| *old ^= 1).or_insert(value),
                    tree.entry(key).and_modify(|old| *old ^= 1).or_insert(value)
                ),
                3 => prop_assert_eq!(ours.pop_first(), tree.pop_first()),
                _ => prop_assert_eq!(ours.get(&key), tree.get(&key)),
            }
            prop_assert!(ours.iter().eq(&tree));
        }
        let stored = serde_json::to_string(&tree).unwrap();
        prop_assert_eq!(&serde_json::to_string(&ours).unwrap(), &stored);
        prop_assert_eq!(serde_json::from_str::<SortedMap<u8, u8>>(&stored).unwrap(), ours);
    }

    #[test]
    fn a_set_does_as_a_tree_does(start in pairs(), changes in pairs()) {
        let members: Vec<u8> = start.into_iter().map(|(member, _)| member).collect();
        let mut ours: SortedSet<u8> = serde_json::from_value(members.clone().into()).unwrap();
        let mut tree = BTreeSet::from_iter(members);
        let (ours_at_first, tree_at_first) = (ours.clone(), tree.clone());
        for (member, change) in changes {
            match change % 3 {
                0 => prop_assert_eq!(ours.remove(&member), tree.remove(&member)),
                1 => prop_assert_eq!(ours.insert(member), tree.insert(member)),
                _ => prop_assert_eq!(ours.contains(&member), tree.contains(&member)),
            }
            prop_assert!(ours.iter().eq(&tree));
            prop_assert!(ours.difference(&ours_at_first).eq(tree.difference(&tree_at_first)));
            prop_assert_eq!(ours.is_subset(&ours_at_first), tree.is_subset(&tree_at_first));
        }
    }
}
