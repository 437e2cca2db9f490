//! Movement analysis, distance matching, the constraints, and the stock plan that is made of them.

mod analysis;
mod cutting;
mod dummy;
mod feet;
mod limbs;
mod matching;
mod measured;
mod minute;
mod sets;
mod stock;
