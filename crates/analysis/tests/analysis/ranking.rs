//! The places in a class.

use ishitori_analysis::asking::{Fault, FaultKind, Question};
use ishitori_analysis::grades::{
    ClassTally, ClassTournament, Lookalikes, Meetings, compute_meetings, group_by_play,
};
use ishitori_analysis::plan::{Event, Openings, Seating};
use ishitori_analysis::policy::{Method, Play, Sampling};
use ishitori_analysis::positions::StateSpace;
use ishitori_analysis::progress::Unobserved;
use ishitori_analysis::rates::cross_table;
use ishitori_analysis::report::HeadToHead;
use ishitori_analysis::variants::Variant;
use ishitori_core::{Move, Nim, Parity};

use crate::support::{any_move, examine_with, greedy, perfect};

#[derive(Clone, Copy)]
enum Kind {
    Perfect,
    Greedy,
    Random,
    /// Random, but it forfeits one move in ten.
    Faulty,
}

fn play_of<G: Variant>(game: &G, kind: Kind) -> Play {
    let mut bot = |&Question { position, seed, .. }: &Question<G::Position>| -> Result<Move, _> {
        match kind {
            Kind::Perfect => Ok(perfect(game, position)),
            Kind::Greedy => Ok(greedy(game, position)),
            Kind::Faulty if seed % 10 == 0 => Err(Fault::new(FaultKind::Exception, "it raised")),
            Kind::Random | Kind::Faulty => Ok(any_move(game, position, seed)),
        }
    };
    examine_with(game, &mut bot, Sampling::DEFAULT).play.unwrap()
}

fn rank<G: Variant>(game: &G, class: &[Kind]) -> Option<ClassTournament> {
    let groups =
        group_by_play(&Vec::from_iter(class.iter().map(|&kind| Some(play_of(game, kind)))));
    let meetings = compute_meetings(&game.rules(), &groups, 0, &Unobserved).unwrap();
    in_one_part(game, groups, &meetings)
}

fn in_one_part<G: Variant>(
    game: &G,
    groups: Vec<Lookalikes>,
    meetings: &Meetings,
) -> Option<ClassTournament> {
    let mut tally = ClassTally::new(groups.iter().map(|group| group.bots.clone()).collect());
    tally.add((0, &game.rules(), 1.0), groups, meetings, None);
    tally.finish()
}

fn places(class: &ClassTournament) -> Vec<usize> {
    (0..class.standings.len()).map(|bot| class.standing(bot).unwrap().place).collect()
}

#[test]
fn bots_that_play_alike_share_a_place_in_any_order() {
    use Kind::{Faulty, Perfect, Random};
    let game = Nim::default();
    let one_way = rank(&game, &[Perfect, Perfect, Random, Perfect, Faulty, Random]).unwrap();
    let another = rank(&game, &[Faulty, Random, Random, Perfect, Perfect, Perfect]).unwrap();
    assert_eq!(places(&one_way), [1, 1, 4, 1, 6, 4]);
    assert_eq!(places(&another), [6, 4, 4, 1, 1, 1]);
    assert_eq!(one_way.standing(0).unwrap().win_rate, another.standing(5).unwrap().win_rate);
    assert_eq!(places(&rank(&game, &[Perfect, Perfect]).unwrap()), [1, 1]);
    assert!(rank(&game, &[Perfect]).is_none());
}

fn agrees_with_the_exact_tournament<G: Variant>(game: &G) {
    let kinds = [Kind::Perfect, Kind::Greedy, Kind::Random, Kind::Faulty, Kind::Greedy];
    let class = rank(game, &kinds).unwrap();
    let policy = |kind| std::sync::Arc::into_inner(play_of(game, kind).policy.unwrap()).unwrap();
    let event = Event {
        name: "class".into(),
        rules: game.rules(),
        openings: Openings::All,
        games: 2,
        move_time_ms: 1000,
        bots: ["a", "b", "c", "d", "e"].map(String::from).into(),
        gauntlet: None,
        runners: Vec::new(),
        skipped: Vec::new(),
    };
    let states = StateSpace::new(game).unwrap();
    let exact =
        cross_table(&states, &event, &kinds.map(policy).each_ref(), Sampling::DEFAULT, &Unobserved)
            .unwrap();
    for standing in &class.standings {
        let against = |second| {
            let seating = Seating { first: standing.bot, second };
            (exact.first_wins[seating] + 1.0 - exact.first_wins[seating.swapped()]) / 2.0
        };
        let opponents = (0..kinds.len()).filter(|&other| other != standing.bot);
        let expected = opponents.map(against).sum::<f64>() / 4.0;
        assert!((standing.win_rate - expected).abs() < 1e-12, "bot {}", standing.bot);
    }
}

#[test]
fn the_rates_are_those_of_an_exact_tournament_over_all_openings() {
    agrees_with_the_exact_tournament(&Nim::default());
    agrees_with_the_exact_tournament(&Parity::default());
}

#[test]
fn played_games_part_two_bots_only_if_they_tell_them_apart() {
    let game = Nim::default();
    let places_after = |wins_in_each_seat: f64| {
        let plays = [Kind::Greedy, Kind::Random].map(|kind| Some(play_of(&game, kind)));
        let mut meetings = Meetings::new(2);
        let games =
            HeadToHead { games: [100.0; 2], wins: [wins_in_each_seat; 2], method: Method::Played };
        meetings.enter_played(0, 1, games);
        let groups = group_by_play(&plays);
        let class = in_one_part(&game, groups, &meetings).unwrap();
        Vec::from_iter(class.standings.iter().map(|standing| standing.place))
    };
    assert_eq!(places_after(56.0), [1, 1]);
    assert_eq!(places_after(58.0), [1, 2]);
}
