//! Runs plain loops with the widest SIMD instructions that this processor has.
//!
//! The kernels are loops over short arrays, which the compiler turns into vector instructions. One
//! position in such an array is called a lane.

/// Calls `kernel` as compiled for this processor's widest vectors.
///
/// Only inlined code is compiled that way, so the closure and all that it calls must be
/// `#[inline(always)]`. ARM needs no run-time check, as every 64-bit ARM processor has NEON.
#[inline(always)]
pub fn widest<R>(kernel: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    match x86::width() {
        // SAFETY: `width` gives 512 only where it detected every feature that `avx512` enables.
        512 => return unsafe { x86::avx512(kernel) },
        // SAFETY: `width` gives 256 only where it detected every feature that `avx2` enables.
        256 => return unsafe { x86::avx2(kernel) },
        _ => {}
    }
    kernel()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::is_x86_feature_detected as has;

    #[inline(always)]
    pub fn width() -> u32 {
        #[cfg(test)]
        let cap = super::WIDTH_CAP.get();
        #[cfg(not(test))]
        let cap = 512;
        if cap < 256 || !(has!("avx2") && has!("bmi2") && has!("popcnt") && has!("fma") && has!("f16c")) {
            128
        } else if cap < 512
            || !(has!("avx512f")
                && has!("avx512bw")
                && has!("avx512dq")
                && has!("avx512vl")
                && has!("avx512vpopcntdq"))
        {
            256
        } else {
            512
        }
    }

    #[target_feature(enable = "avx2,bmi2,popcnt")]
    pub fn avx2<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[target_feature(enable = "avx2,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")]
    pub fn avx512<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

#[cfg(test)]
thread_local! {
    static WIDTH_CAP: std::cell::Cell<u32> = const { std::cell::Cell::new(512) };
}

/// Runs `work` at every SIMD width, asserts that the results agree, and returns the result. A width that
/// this processor lacks is skipped, with a note.
#[cfg(test)]
pub fn same_at_every_width<R: PartialEq>(work: impl Fn() -> R) -> R {
    use std::io::Write;

    static NOTES: [std::sync::Once; 2] = [const { std::sync::Once::new() }; 2];
    WIDTH_CAP.set(128);
    let baseline = work();
    for ((cap, name), note) in [(256, "AVX2"), (512, "AVX-512")].into_iter().zip(&NOTES) {
        WIDTH_CAP.set(cap);
        #[cfg(target_arch = "x86_64")]
        if x86::width() == cap {
            assert!(work() == baseline, "{name} disagrees with the baseline");
            continue;
        }
        // The test harness would swallow `eprintln!`.
        note.call_once(|| {
            _ = writeln!(std::io::stderr(), "skipped: this processor has no {name} to compare")
        });
    }
    baseline
}
