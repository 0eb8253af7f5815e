//! Trains the judge by self-play. Each position learns from the chances that followed it, and from the result.

use super::judge::{self, HEAD, Judge, ROWS, WIDTH};
use super::playout::{Blur, Playout};
use crate::board::{Shape, Step};
use crate::error::Result;
use crate::isola::rules::{Cross, Player, Position, Rules, Start, Style, start_position};
use crate::learn::Trainer;
use crate::platform::{Cpu, SeededRng};
use crate::search::crowd::{Chances, Noise};

/// The boards hold up to 128 squares. The judge looks only a few steps from each piece, so it serves larger ones too.
const WORDS: usize = 2;
const GAMES_A_ROUND: usize = 200;
const BATCH: usize = 256;
const RATE: f32 = 0.003;
/// How much of a target is the next position's target. The rest is the judge's opinion of that position.
const CARRY: f32 = 0.8;
/// A player takes the best by the judge of this many greedy turns.
const SKILLS: [usize; 4] = [1, 4, 8, 8];
const VARIED: Blur = Blur { step: 64, cross: 64, rival: 160 };

struct Example {
    position: Position<WORDS>,
    features: judge::Features,
    target: Chances,
}

/// Returns the bytes of `judge.net`.
pub fn train(rounds: usize, on_round: &dyn Fn(usize)) -> Result<Vec<u8>> {
    let (mut rng, mut noise) = (SeededRng::new(1), Noise(0));
    let mut trainer = Trainer::<WIDTH>::new(ROWS, HEAD, &mut rng);
    for round in 0..rounds {
        let (judge, mut examples) = (trainer.network(), Vec::new());
        (0..GAMES_A_ROUND).for_each(|_| examples.extend(play(&judge, &mut rng, &mut noise)));
        rng.shuffle(&mut examples);
        for batch in examples.chunks(BATCH) {
            Cpu::best().run(
                #[inline(always)]
                || {
                    for example in batch {
                        learn(&mut trainer, example);
                    }
                    trainer.step(RATE * (1.0 - round as f32 / rounds as f32), 0.01);
                },
            );
        }
        on_round(round + 1);
    }
    Ok(trainer.network::<ROWS>().to_bytes())
}

#[inline(always)]
fn learn(trainer: &mut Trainer<WIDTH>, Example { position, features, target }: &Example) {
    let mut passes = Vec::new();
    let chances = judge::share(
        position,
        #[inline(always)]
        |seat| {
            let pass = trainer.forward(&features[seat], HEAD);
            let score = pass.output;
            passes.push((seat, pass));
            score
        },
    );
    for (seat, pass) in passes {
        trainer.backward(&features[seat], HEAD, &pass, chances[seat] - target[seat]);
    }
}

fn random_rules(rng: &mut SeededRng) -> Rules<WORDS> {
    let step = if rng.percent(80) { Step::King } else { rng.pick(&[Step::Knight, Step::Queen]) };
    let cross = if rng.percent(if step == Step::King { 8 } else { 60 }) { Cross::Trail } else { Cross::Any };
    let start = if rng.percent(20) { Start::Free } else { Start::Homes };
    let (least, sides, depth) = if rng.percent(8) { (4, 2, 3 + rng.below(3)) } else { (5, 7, 1) };
    let shape = Shape { width: least + rng.below(sides), height: least + rng.below(sides), depth };
    Rules::styled(Style { step, cross, start }, shape, rng.pick(&[3, 3, 3, 4, 4, 4, 5, 6, 8]), [])
}

/// Plays a game, and returns its positions from when every piece is placed.
fn play(judge: &Judge, rng: &mut SeededRng, noise: &mut Noise) -> Vec<Example> {
    let rules = &random_rules(rng);
    let skills: Vec<_> = rules.seats().map(|_| rng.pick(&SKILLS)).collect();
    let (mut position, mut playout) = (start_position(rules, Player(0)), Playout { rules, noise, blur: VARIED });
    let mut examples = Vec::new();
    Cpu::best().run(
        #[inline(always)]
        || {
            loop {
                let (mover, mut best) = (position.mover.index(), None::<(Position<WORDS>, Chances)>);
                for _ in 0..skills[mover] {
                    let Some(turn) = playout.turn(&position) else { break };
                    let next = rules.play(&position, turn);
                    let chances =
                        if next.is_placed(next.mover) { judge::chances(judge, rules, &next) } else { [0.0; _] };
                    if best.is_none_or(|(_, most)| chances[mover] > most[mover]) {
                        best = Some((next, chances));
                    }
                }
                let Some((next, chances)) = best else { break };
                if position.is_placed(position.mover) {
                    examples.push(Example { position, features: judge::features(rules, &position), target: chances });
                }
                position = next;
            }
        },
    );
    for later in (1..examples.len()).rev() {
        let (carried, target) = (examples[later].target, &mut examples[later - 1].target);
        target.iter_mut().zip(carried).for_each(|(chance, carried)| *chance += CARRY * (carried - *chance));
    }
    examples
}
