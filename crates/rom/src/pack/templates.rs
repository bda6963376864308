//! Learns the templates that suit some code.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use mote_isa::js::Packed;

/// One byte of an instruction is `least` plus a number of `width` bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub least: u8,
    pub width: u32,
}

impl Field {
    fn spanning(least: u8, most: u8) -> Field {
        let width = u8::BITS - (most - least).leading_zeros();
        // Start from zero if that is no wider, since a small least value is cheaper to store.
        Field { least: if u32::from(most) >> width == 0 { 0 } else { least }, width }
    }

    fn most(self) -> u8 {
        self.least.saturating_add(((1u32 << self.width) - 1) as u8)
    }
}

/// It has a field for every byte of its instructions. The first has no bits.
#[derive(Clone, Debug)]
pub struct Template(pub Vec<Field>);

impl Template {
    /// The narrowest that fits all of some instructions of one length.
    fn around<'a>(mut instructions: impl Iterator<Item = &'a [u8]>) -> Template {
        let first = instructions.next().unwrap_or_default();
        let mut bounds = Vec::from_iter(first.iter().map(|&byte| (byte, byte)));
        for instruction in instructions {
            for ((least, most), &byte) in bounds.iter_mut().zip(instruction) {
                (*least, *most) = (byte.min(*least), byte.max(*most));
            }
        }
        Template(bounds.into_iter().map(|(least, most)| Field::spanning(least, most)).collect())
    }

    pub fn fits(&self, instruction: &[u8]) -> bool {
        let fits = |(field, byte): (&Field, &u8)| (field.least..=field.most()).contains(byte);
        self.0.len() == instruction.len() && self.0.iter().zip(instruction).all(fits)
    }

    pub fn widen_to(&mut self, instruction: &[u8]) {
        for (field, &byte) in self.0.iter_mut().zip(instruction) {
            *field = Field::spanning(field.least.min(byte), field.most().max(byte));
        }
    }

    /// How many bits it leaves open.
    pub fn bits(&self) -> u32 {
        self.0.iter().map(|field| field.width).sum()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![self.0[0].least];
        let last = self.0.iter().rposition(|field| field.most() != 0).unwrap_or(0);
        for &Field { least, width } in &self.0[1..=last] {
            bytes.push((width as u8) << 4 | least.min(Packed::LONG_FIELD));
            bytes.extend((least >= Packed::LONG_FIELD).then_some(least));
        }
        bytes
    }
}

#[derive(Clone, Copy)]
struct Member<'a> {
    instruction: &'a [u8],
    /// How often it occurs.
    count: usize,
}

/// Different instructions of one opcode and length.
#[derive(Clone, Default)]
struct Cluster<'a>(Vec<Member<'a>>);

impl<'a> Cluster<'a> {
    /// What a template costs in the index.
    const INDEX_BYTES: usize = 2;
    /// A split that loses fewer bits than this is tried, since further splits may pay for it.
    const PATIENCE: f64 = 60.0;

    fn template(&self) -> Template {
        Template::around(self.0.iter().map(|it| it.instruction))
    }

    fn count(&self) -> usize {
        self.0.iter().map(|it| it.count).sum()
    }

    /// What one of them takes, in code that has `total` instructions.
    fn bits_each(&self, template: &Template, total: usize) -> f64 {
        f64::from(template.bits()) + libm::log2(total as f64 / self.count() as f64)
    }

    /// What all of them take, with their template.
    fn bits(&self, total: usize) -> f64 {
        let template = self.template();
        // A jump's template may yet be widened.
        let excess = template.bits().saturating_sub(Packed::MOST_OPEN_BITS - 3);
        let penalty = f64::from(excess) * 1000.0 * self.count() as f64;
        let stored = 8 * (Self::INDEX_BYTES + template.to_bytes().len());
        self.count() as f64 * self.bits_each(&template, total) + stored as f64 + penalty
    }

    /// The ways to cut it in two by one byte: at a power of two, or around a common value.
    fn cuts(&self) -> Vec<[Cluster<'a>; 2]> {
        const COMMON_VALUES: usize = 4;
        let mut cuts = Vec::new();
        for (at, field) in
            self.template().0.into_iter().enumerate().filter(|(_, field)| field.width > 0)
        {
            let mut counts = BTreeMap::new();
            for Member { instruction, count } in &self.0 {
                *counts.entry(instruction[at]).or_insert(0) += count;
            }
            let mut counts = Vec::from_iter(counts);
            let least = counts[0].0;
            counts.sort_by_key(|&(_, count)| Reverse(count));
            let values = counts.iter().take(COMMON_VALUES).map(|&(value, _)| value..=value);
            let spans = (0..field.width).map(|width| least..=Field { least, width }.most());
            for range in values.chain(spans) {
                let (inside, outside) =
                    self.0.iter().partition(|it| range.contains(&it.instruction[at]));
                cuts.push([Cluster(inside), Cluster(outside)]);
            }
        }
        cuts.retain(|[_, outside]| !outside.0.is_empty());
        cuts
    }

    /// Cuts it again and again, for as long as that saves bits.
    fn split(self, total: usize) -> Vec<Cluster<'a>> {
        let bits = |parts: &[Cluster]| parts.iter().map(|part| part.bits(total)).sum::<f64>();
        let cuts = self.cuts().into_iter().map(|cut| (bits(&cut), cut));
        let (whole, best) = (self.bits(total), cuts.min_by(|a, b| a.0.total_cmp(&b.0)));
        let Some((_, cut)) = best.filter(|best| best.0 < whole + Self::PATIENCE) else {
            return vec![self];
        };
        let parts = Vec::from_iter(cut.into_iter().flat_map(|part| part.split(total)));
        if bits(&parts) < whole { parts } else { vec![self] }
    }
}

/// Joins any two that are cheaper as one, as pieces from different sides of an early cut may be.
fn merge(clusters: Vec<Cluster>, total: usize) -> Vec<Cluster> {
    let mut kept: Vec<(f64, Cluster)> = Vec::new();
    for cluster in clusters {
        let bits = cluster.bits(total);
        let unions = kept.iter().enumerate().map(|(index, (other_bits, other))| {
            let union = Cluster([&cluster.0[..], &other.0].concat());
            (union.bits(total) - bits - other_bits, index, union)
        });
        match unions.filter(|it| it.0 < 0.0).min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, index, union)) => kept[index] = (union.bits(total), union),
            None => kept.push((bits, cluster)),
        }
    }
    kept.into_iter().map(|(_, cluster)| cluster).collect()
}

/// Moves each instruction to the cheapest template that fits it, which may not be its own.
fn regroup(clusters: Vec<Cluster>, total: usize) -> Vec<Cluster> {
    let mut templates = Vec::from_iter(clusters.iter().map(|cluster| {
        let template = cluster.template();
        (cluster.bits_each(&template, total), template, Cluster::default())
    }));
    templates.sort_by(|a, b| a.0.total_cmp(&b.0));
    for member in clusters.into_iter().flat_map(|cluster| cluster.0) {
        let cheapest =
            templates.iter_mut().find(|(_, template, _)| template.fits(member.instruction));
        let (.., cluster) = cheapest.expect("its own template fits");
        cluster.0.push(member);
    }
    templates
        .into_iter()
        .map(|(.., cluster)| cluster)
        .filter(|cluster| !cluster.0.is_empty())
        .collect()
}

/// Templates that between them fit all the instructions, each with how many it is for, commonest first.
pub fn learn<'a>(instructions: impl Iterator<Item = &'a [u8]>) -> Vec<(usize, Template)> {
    const ROUNDS: usize = 3;
    let (mut counts, mut total) = (BTreeMap::new(), 0);
    for instruction in instructions {
        *counts.entry(instruction).or_insert(0) += 1;
        total += 1;
    }
    let mut families = BTreeMap::<_, Cluster>::new();
    for (instruction, count) in counts {
        families
            .entry((instruction[0], instruction.len()))
            .or_default()
            .0
            .push(Member { instruction, count });
    }
    let families = families.into_values().map(|family| {
        (0..ROUNDS).fold(vec![family], |clusters, _| {
            let clusters = clusters.into_iter().flat_map(|cluster| cluster.split(total));
            regroup(merge(clusters.collect(), total), total)
        })
    });
    let mut templates = Vec::from_iter(families.flatten().map(|it| (it.count(), it.template())));
    templates.sort_by_key(|&(count, _)| Reverse(count));
    templates
}
