//! Those who take the first seat: a computer, a script with one trick, or a player who weighs every order.

use questline_games::quest::CaveId;
use questline_games::rivals::{Order, Planner, Scene, SeenParty, Step, Style};
use questline_games::{Dice, Level};

/// The imagined games by which the weigher picks an order, for each one that it could give.
const PLAYOUTS_TO_CHOOSE: usize = 150;
/// Those by which it then compares that with Enter. They are fresh, or a lucky order would flatter it.
const PLAYOUTS_TO_COMPARE: usize = 400;

#[derive(Clone, Copy)]
pub(crate) enum Player {
    Computer(Level),
    Enter,
    /// Goes Enter's way, and draws a weapon near the code.
    Mash,
    Trick(Trick),
    Weigher,
}

/// Plans as a normal computer does, with no hesitation, but for these.
#[derive(Clone, Copy)]
pub(crate) struct Trick {
    last_lurk: u32,
    /// Waits at the carrier's door.
    camps: bool,
    /// Draws only when the code is within a move of that door.
    hoards: bool,
    /// Drops the chase for a forge whenever a weapon is spent.
    refills: bool,
}

const LURK: Trick = Trick { last_lurk: 25, camps: false, hoards: false, refills: false };

pub(crate) const ONE_TRICK: [(&str, Player); 6] = [
    ("mash", Player::Mash),
    ("lurk", Player::Trick(LURK)),
    ("camp", Player::Trick(Trick { camps: true, ..LURK })),
    ("hoard", Player::Trick(Trick { hoards: true, ..LURK })),
    ("camp and hoard", Player::Trick(Trick { camps: true, hoards: true, ..LURK })),
    ("refill", Player::Trick(Trick { last_lurk: 9, refills: true, ..LURK })),
];

impl Player {
    /// The weigher adds what Enter would have cost to `costs`.
    pub(crate) fn order(
        self,
        planner: Planner,
        scene: &Scene,
        dice: &mut Dice,
        costs: &mut Vec<f64>,
    ) -> Order {
        let me = &scene.parties[0];
        let standing = me.standing.unwrap();
        match self {
            Self::Computer(level) => planner.order(level, Style::for_party(me.id), dice),
            Self::Enter => standing,
            Self::Mash => {
                let next = me.ways.iter().find(|choice| choice.way == standing.way).unwrap();
                match me.best_wielder() {
                    Some(member) if moves_to_code(scene, next.cave) <= 2 => {
                        Order::armed(standing.way, member)
                    }
                    _ => standing,
                }
            }
            Self::Trick(trick) => trick.order(planner, scene, me, dice),
            Self::Weigher => {
                let (best, cost) = weigh(planner, standing, dice);
                costs.push(cost);
                best
            }
        }
    }
}

impl Trick {
    fn order(self, planner: Planner, scene: &Scene, me: &SeenParty, dice: &mut Dice) -> Order {
        let step = planner.safest_step(self.goal(planner, scene, me), dice);
        let is_carrier = scene.code.party == Some(me.id);
        let is_at_stake = self.is_code_at_stake(planner, scene, me, step);
        let saves_itself = self.hoards && moves_to_code(scene, step.cave) <= 1;
        match me.best_wielder() {
            Some(member) if is_at_stake => Order::armed(step.way, member),
            _ if is_at_stake || is_carrier || saves_itself => planner.send(step.way, None),
            _ => planner.send(step.way, planner.expendable()),
        }
    }

    fn goal(self, planner: Planner, scene: &Scene, me: &SeenParty) -> CaveId {
        let nearest_forge =
            scene.forges.iter().min_by_key(|&&it| scene.chart.distance(me.cave, it));
        match (scene.carrier(), nearest_forge) {
            (Some(carrier), _) if carrier.id == me.id => planner.goal(self.last_lurk),
            (_, Some(&forge)) if self.refills && me.disarmed().is_some() => forge,
            (Some(carrier), _) if self.camps => {
                planner.forge_before_delivery(carrier).unwrap_or(carrier.door)
            }
            _ => planner.goal(self.last_lurk),
        }
    }

    /// Unlike a computer, it draws whenever a rival could reach it.
    fn is_code_at_stake(self, planner: Planner, scene: &Scene, me: &SeenParty, step: Step) -> bool {
        if self.hoards && scene.carrier().is_none_or(|carrier| carrier.to_door > 1) {
            return false;
        }
        planner.is_code_at_stake(step) || me.ways.iter().any(|it| it.way == step.way && it.contest)
    }
}

fn moves_to_code(scene: &Scene, cave: CaveId) -> u8 {
    scene.chart.distance(cave, scene.code.cave)
}

/// The best order, and how many points of the chance to win it has over `standing`.
fn weigh(planner: Planner, standing: Order, dice: &mut Dice) -> (Order, f64) {
    let seeds = Vec::from_iter((0..PLAYOUTS_TO_CHOOSE + PLAYOUTS_TO_COMPARE).map(|_| dice.seed()));
    let (to_choose, to_compare) = seeds.split_at(PLAYOUTS_TO_CHOOSE);
    let wins =
        |order, seeds: &[_]| seeds.iter().filter(|&&it| planner.wins_with(order, it)).count();
    // Of equals, `max_by_key` keeps the last, which is then the standing way.
    let best = planner.options().into_iter().rev().max_by_key(|&it| wins(it, to_choose)).unwrap();
    let gain = wins(best, to_compare) as f64 - wins(standing, to_compare) as f64;
    (best, 100.0 * gain / PLAYOUTS_TO_COMPARE as f64)
}
