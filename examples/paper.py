"""Recomputes the figures in Shinoda's paper, and plots an estimate as it converges.

It needs matplotlib, and writes estimate.png in the current folder.
"""

import argparse

from matplotlib.figure import Figure

import shogi_reach

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--samples", type=float, default=2e6)
samples = parser.parse_args().samples

paper = shogi_reach.bounds().paper
assert paper is not None
print(f"{'Step':36}{'Computed':12}Printed")
for step, computed, printed in [
    ("Crude bound", paper.crude, "< 1.7e98"),
    ("Two pawns on a file", paper.file_patterns[2], "57"),
    ("Both kings and two pawns on a file", paper.king_file_patterns[2], "1620"),
    ("Kings, pawns, then the other pieces", paper.before_front_check, "1.0813e70"),
    ("Less checks from the front", paper.front_check, "1.669e69"),
    ("Upper bound", paper.upper, "9.14e69"),
    ("Lower bound", paper.lower, "4.65e62"),
]:
    print(f"{step:36}{computed:<12.4g}{printed}")

estimate = shogi_reach.estimate(samples=samples, seed=1)
print(f"\nEstimate: {estimate.estimate:.4e}, standard error {estimate.std_error:.1e}")

figure = Figure(figsize=(7, 4), layout="constrained")
axes = figure.subplots()
sizes = [point.samples for point in estimate.history]
low, high = zip(*(point.interval for point in estimate.history), strict=True)
axes.fill_between(sizes, low, high, alpha=0.2, label="95% interval")
axes.plot(sizes, [point.estimate for point in estimate.history], label="estimate")
axes.set(xscale="log", xlabel="samples", ylabel="reachable positions with sente to move")
axes.legend()
figure.savefig("estimate.png", dpi=150)
