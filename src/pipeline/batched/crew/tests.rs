use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use super::*;

/// They have one helper and two.
const MACHINES: [fn() -> usize; 2] = [|| 2, || 3];

/// Passes the numbers from 1 to `count` through the stages, of which the middle one reads `wanted`.
/// Each stage calls `visit` with its position and its number. Returns what the last one has taken.
fn pass(
    cores: fn() -> usize,
    count: usize,
    wanted: usize,
    visit: impl Fn(usize, usize) + Sync,
) -> Vec<usize> {
    let (mut made, mut taken) = (0, Vec::new());
    let mut produce = |batch: &mut usize| {
        made += 1;
        visit(0, made);
        *batch = made;
        made == count
    };
    let mut consume = |batch: &mut usize| {
        visit(2, *batch);
        taken.push(*batch);
    };
    run(&Limits::default(), cores, &mut produce, &mut consume, |receive, send| {
        let mut batch = 0;
        for _ in 0..wanted {
            receive(&mut batch);
            visit(1, batch);
            send(&mut batch);
        }
    });
    assert_eq!(made, count);
    taken
}

#[test]
fn batches_keep_their_order_whichever_stage_lags() {
    for cores in MACHINES {
        for (count, slow) in [1, 2, 9, 500].into_iter().flat_map(|it| [(it, 0), (it, 1), (it, 2)]) {
            let taken = pass(cores, count, count, |stage, _| {
                if stage == slow {
                    thread::yield_now();
                }
            });
            assert_eq!(taken, Vec::from_iter(1..=count));
        }
    }
}

#[test]
fn the_first_stage_runs_to_its_end_when_the_middle_one_stops_early() {
    for cores in MACHINES {
        assert_eq!(pass(cores, 100, 3, |_, _| {}), [1, 2, 3]);
        assert_eq!(pass(cores, 100, 0, |_, _| {}), [0; 0]);
    }
}

#[test]
fn reading_past_the_end_gives_empty_batches() {
    for cores in MACHINES {
        assert_eq!(pass(cores, 2, 4, |_, _| {}), [1, 2, 0, 0]);
    }
}

#[test]
fn a_single_batch_starts_no_thread() {
    for cores in MACHINES {
        let caller = thread::current().id();
        assert_eq!(pass(cores, 1, 1, |_, _| assert_eq!(thread::current().id(), caller)), [1]);
    }
}

#[test]
fn no_stage_runs_far_ahead_of_the_next() {
    for cores in MACHINES {
        let reached = [0, 0, 0].map(AtomicUsize::new);
        pass(cores, 500, 500, |stage, number| {
            reached[stage].store(number, SeqCst);
            match reached.get(stage + 1) {
                // Besides those that wait, each of the two stages holds one.
                Some(next) => assert!(number <= next.load(SeqCst) + WAITING_BATCHES + 2),
                None => thread::yield_now(),
            }
        });
    }
}

#[test]
fn a_panic_in_any_stage_reaches_the_caller() {
    for cores in MACHINES {
        for (failing, at) in (0..3).flat_map(|stage| [1, 2, 40, 100].map(|at| (stage, at))) {
            let visit = |stage, number| {
                if (stage, number) == (failing, at) {
                    panic::resume_unwind(Box::new(at));
                }
            };
            let payload =
                panic::catch_unwind(AssertUnwindSafe(|| pass(cores, 100, 100, visit))).unwrap_err();
            assert_eq!(payload.downcast_ref(), Some(&at));
        }
    }
}
