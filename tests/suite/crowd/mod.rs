//! Crowds, against characters that are ticked one by one.

mod batch;
mod members;
mod scale;
mod soak;
mod stage;

#[test]
fn a_short_soak_stays_finite_and_meets_everything() {
    let mut soak = soak::Soak::new(40);
    for _ in 0..1500 {
        soak.stir();
        soak.tick();
    }
    assert!(soak.met.iter().all(|&times| times > 0), "{:?}", soak.met);
}
