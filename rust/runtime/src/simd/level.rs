//! Choosing an instruction set at run time.

use fearless_simd::Level;
use std::fmt;
use std::str::FromStr;

/// Proof that this processor has an instruction set.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Token {
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Sse42(fearless_simd::Sse4_2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    Scalar(fearless_simd::Fallback),
}

/// Compiles `$body` for each instruction set and runs the one for `$level`. What it calls must be inlined.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {{
        use fearless_simd::Simd as _;
        use $crate::simd::Token;
        match $level.token() {
            #[cfg(target_arch = "x86_64")]
            Token::Avx2($simd) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            Token::Sse42($simd) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "aarch64")]
            Token::Neon($simd) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            Token::Scalar($simd) => $crate::simd::Token::out_of_line(
                #[inline(always)]
                || $body,
            ),
        }
    }};
}
pub(crate) use dispatch;

impl Token {
    /// Keeps the scalar kernels' large stack frames out of their callers.
    #[inline(never)]
    pub fn out_of_line<R>(body: impl FnOnce() -> R) -> R {
        body()
    }
}

/// An instruction set that this processor has. Parse `avx2`, `sse4.2`, `neon` or `scalar` to force one.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel(Token);

/// A name that is not one of this processor's instruction sets.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this processor has no SIMD level `{0}`; it has {have}", have = SimdLevel::available_names())]
pub struct UnavailableSimd(pub String);

impl SimdLevel {
    /// The fastest level.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::scalar())
    }

    /// The kernels without SIMD, which every machine has.
    pub fn scalar() -> Self {
        Self(Token::Scalar(fearless_simd::Fallback::new()))
    }

    /// Every level, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let level = Level::new();
        #[cfg(target_arch = "x86_64")]
        let vector = [level.as_avx2().map(Token::Avx2), level.as_sse4_2().map(Token::Sse42)];
        #[cfg(target_arch = "aarch64")]
        let vector = [level.as_neon().map(Token::Neon)];
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let vector: [Option<Token>; 0] = [];
        vector.into_iter().flatten().map(Self).chain([Self::scalar()])
    }

    /// The name that parses back to it.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Token::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Token::Sse42(_) => "sse4.2",
            #[cfg(target_arch = "aarch64")]
            Token::Neon(_) => "neon",
            Token::Scalar(_) => "scalar",
        }
    }

    fn available_names() -> String {
        Self::available().map(Self::name).collect::<Vec<_>>().join(", ")
    }

    #[inline]
    pub(crate) fn token(self) -> Token {
        self.0
    }
}

impl FromStr for SimdLevel {
    type Err = UnavailableSimd;

    fn from_str(name: &str) -> Result<Self, UnavailableSimd> {
        let found = Self::available().find(|level| level.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnavailableSimd(name.to_owned()))
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
