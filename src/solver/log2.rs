//! Logarithms in whole numbers, which come out the same on every platform and in any order.

/// The fixed-point form of 1.
pub(crate) const ONE: u64 = 1 << 32;

const STEP_BITS: u32 = 11;
const STEPS: usize = 1 << STEP_BITS;

/// The logarithms of evenly spaced numbers from 1 to 2.
static TABLE: [u64; STEPS + 1] = {
    let mut table = [ONE; STEPS + 1];
    let mut step = 0;
    while step < STEPS {
        // Squaring a number doubles its logarithm, which brings up the next binary digit.
        let mut number = ((STEPS + step) as u128) << (62 - STEP_BITS);
        let (mut log, mut digit) = (0, ONE / 2);
        while digit > 0 {
            number = (number * number) >> 62;
            if number >> 63 == 1 {
                number /= 2;
                log += digit;
            }
            digit /= 2;
        }
        table[step] = log;
        step += 1;
    }
    table
};

/// The base-2 logarithm of `number` times [`ONE`], to seven decimal places; 0 for 0.
#[inline]
pub(crate) fn log2(number: u64) -> u64 {
    let whole = number.max(1).ilog2();
    let fraction = number << (63 - whole) << 1;
    let step = (fraction >> (64 - STEP_BITS)) as usize;
    let between = fraction << STEP_BITS >> 32;
    u64::from(whole) * ONE + TABLE[step] + (TABLE[step + 1] - TABLE[step]) * between / ONE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_floating_point() {
        for number in (1..5000).chain((1..40).map(|power| 3u64.pow(power))) {
            let error = log2(number) as f64 / ONE as f64 - (number as f64).log2();
            assert!(error.abs() < 1e-7, "{number}: {error}");
        }
    }
}
