//! One direction of a simulated network.

pub struct Link<P> {
    latency: f64,
    jitter: f64,
    loss: f64,
    random: fastrand::Rng,
    /// Each with the time at which it arrives.
    in_flight: Vec<(f64, P)>,
    pub lost: usize,
}

impl<P> Link<P> {
    /// Times are in seconds.
    pub fn new(latency: f64, jitter: f64, loss: f64, seed: u64) -> Self {
        Self { latency, jitter, loss, random: fastrand::Rng::with_seed(seed), in_flight: Vec::new(), lost: 0 }
    }

    pub fn send(&mut self, now: f64, packet: P) {
        if self.random.f64() < self.loss {
            self.lost += 1;
        } else {
            self.in_flight.push((now + self.latency + self.jitter * (2.0 * self.random.f64() - 1.0), packet));
        }
    }

    pub fn receive(&mut self, now: f64) -> Vec<P> {
        self.in_flight.extract_if(.., |(arrives, _)| *arrives <= now).map(|(_, packet)| packet).collect()
    }
}
