mod board;
mod games;
mod rules;
