"""Seeded random numbers for kernels: the SplitMix64 generator, whose whole state is one word."""

import hashlib
import secrets

import numpy as np
from numpy.typing import NDArray

from webapp.rules import History
from webapp.solvers.compiling import kernel

Dice = NDArray[np.uint64]


def dice_for(seed: int | None, history: History) -> Dice:
    """A generator that depends on the seed and the history alone, so a solver need remember nothing."""
    if seed is None:
        seed = secrets.randbits(64)
    position = " ".join([hex(seed), *(f"{guess}:{black}:{white}" for guess, (black, white) in history)])
    return dice_from(position.encode())


def dice_from(data: bytes) -> Dice:
    return np.array([int.from_bytes(hashlib.blake2b(data, digest_size=8).digest())], np.uint64)


@kernel
def fraction(dice: Dice) -> float:
    """A random number from 0 up to, but never, 1."""
    dice[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = dice[0]
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return float(bits >> np.uint64(11)) * 2.0**-53


@kernel
def roll(dice: Dice, sides: int) -> int:
    """A random whole number from 0 to `sides` - 1."""
    return int(fraction(dice) * sides)
