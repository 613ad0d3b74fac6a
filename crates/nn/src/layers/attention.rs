//! Attention within groups of tokens. A token comes as its query, key and value, side by side.

use std::{iter::zip, ops::Range};

use super::{add_scaled, block::WIDTH, dot, softmax};

const HEAD: usize = 32;
const HEADS: usize = WIDTH / HEAD;
/// One over the square root of `HEAD`.
const SCALE: f32 = 0.176_776_7;
const QUERY: usize = 0;
const KEY: usize = 1;
const VALUE: usize = 2;

/// Where one head's query, key or value of a token lies, counted in heads.
#[inline(always)]
fn place(token: usize, part: usize, head: usize) -> usize {
    (token * 3 + part) * HEADS + head
}

/// Every token, with each head and the tokens of its group.
#[inline(always)]
fn glances(groups: &[Range<usize>]) -> impl Iterator<Item = (usize, usize, Range<usize>)> {
    groups.iter().flat_map(|group| {
        group.clone().flat_map(move |token| (0..HEADS).map(move |head| (token, head, group.clone())))
    })
}

/// Gives what each token gathered, and the shares in which it did.
#[inline(always)]
pub fn attend(parts: &[f32], groups: &[Range<usize>]) -> (Vec<f32>, Vec<f32>) {
    let (mut gathered, mut shares) = (vec![0.0; parts.len() / 3], Vec::new());
    let parts = parts.as_chunks::<HEAD>().0;
    for ((token, head, group), gathered) in zip(glances(groups), gathered.as_chunks_mut::<HEAD>().0) {
        let (query, first) = (&parts[place(token, QUERY, head)], shares.len());
        for other in group.clone() {
            shares.push(SCALE * dot(query, &parts[place(other, KEY, head)]));
        }
        softmax(&mut shares[first..]);
        let mut sum = [0.0; HEAD];
        for (other, &share) in zip(group, &shares[first..]) {
            add_scaled(&mut sum, share, &parts[place(other, VALUE, head)]);
        }
        *gathered = sum;
    }
    (gathered, shares)
}

/// The slope of `parts`, from that of what was gathered.
#[inline(always)]
pub fn attend_back(parts: &[f32], groups: &[Range<usize>], mut shares: &[f32], slope: &[f32]) -> Vec<f32> {
    let mut part_slope = vec![0.0; parts.len()];
    let (parts, slopes) = (parts.as_chunks::<HEAD>().0, part_slope.as_chunks_mut::<HEAD>().0);
    let mut share_slope = Vec::new();
    for ((token, head, group), &slope) in zip(glances(groups), slope.as_chunks::<HEAD>().0) {
        let own_shares;
        (own_shares, shares) = shares.split_at(group.len());
        share_slope.clear();
        let mut mean = 0.0;
        for (other, &share) in zip(group.clone(), own_shares) {
            let pull = dot(&slope, &parts[place(other, VALUE, head)]);
            share_slope.push(pull);
            mean += share * pull;
            add_scaled(&mut slopes[place(other, VALUE, head)], share, &slope);
        }
        let (query, mut query_slope) = (parts[place(token, QUERY, head)], [0.0; HEAD]);
        for (other, (share, pull)) in zip(group, zip(own_shares, &share_slope)) {
            let logit_slope = SCALE * share * (pull - mean);
            add_scaled(&mut query_slope, logit_slope, &parts[place(other, KEY, head)]);
            add_scaled(&mut slopes[place(other, KEY, head)], logit_slope, &query);
        }
        slopes[place(token, QUERY, head)] = query_slope;
    }
    part_slope
}
