"""Compare m2cuda's times with those of the best peer."""

from __future__ import annotations

import json
import statistics
from pathlib import Path
from typing import Any

from peers import TOOLS

RECORDED = Path(__file__).with_name("results_h100.json")
Record = dict[str, Any]


def best_ms(record: Record, by_hand: bool = False) -> float | None:
    """The time of the fastest right version. One blocked `by_hand` is another algorithm."""
    versions = record.get("versions", {}).items()
    times = (
        v["ms"]
        for label, v in versions
        if "ms" in v and "failure" not in v and label.startswith("blocked") == by_hand
    )
    return min(times, default=None)


def best_peer(measured: Record, recorded: Record) -> tuple[float, str] | None:
    """A peer that has no time in this run enters with its recorded one."""
    times = []
    for peer in TOOLS:
        if ms := best_ms(measured.get(peer, {})):
            times.append((ms, peer))
        elif ms := best_ms(recorded.get(peer, {})):
            times.append((ms, f"{peer} (recorded)"))
    return min(times, default=None)


def peak_megabytes(record: Record) -> str:
    """Of the version that takes the least."""
    peaks = [v["peak_bytes"] for v in record.get("versions", {}).values() if "peak_bytes" in v]
    return f"{min(peaks) / 1e6:10.1f}" if peaks else f"{'-':>10}"


def print_peaks(report: Record) -> None:
    print(f"\n{'peak MB':19}{'m2cuda':>10}{'cupy':>10}")
    for name, by_peer in report["workloads"].items():
        print(
            f"{name:19}", *(peak_megabytes(by_peer.get(t, {})) for t in ("m2cuda", "cupy")), sep=""
        )


def print_ratios(report: Record) -> None:
    recorded = json.loads(RECORDED.read_text())
    comparable = report["device"] and report["size"] == recorded["size"]
    ratios, like_for_like, uses_recorded = [], [], False
    print(f"\n{'workload':19}{'m2cuda ms':>10}{'peer ms':>10}{'speed':>8}  best peer")
    for name, by_peer in report["workloads"].items():
        ours = best_ms(by_peer["m2cuda"])
        best = best_peer(by_peer, recorded["workloads"].get(name, {}) if comparable else {})
        if reason := by_peer["m2cuda"].get("unsupported"):
            print(f"{name:19}not supported: {reason}")
        elif ours is None:
            print(f"{name:19}failed")
        elif best is None:
            print(f"{name:19}{ours:10.3f}{'-':>10}{'-':>8}")
        else:
            ms, peer = best
            ratios.append(ms / ours)
            uses_recorded |= peer not in TOOLS
            print(f"{name:19}{ours:10.3f}{ms:10.3f}{ms / ours:7.2f}x  {peer}")
            blocked = (best_ms(by_peer.get(tool, {}), by_hand=True) for tool in TOOLS)
            if least := min(filter(None, blocked), default=None):
                print(f"{'':29}{least:10.3f}{least / ours:7.2f}x  blocked by hand; not in the mean")
            else:
                like_for_like.append(ms / ours)
    if ratios:
        print(
            f"geometric mean {statistics.geometric_mean(ratios):.2f}x, lowest {min(ratios):.2f}x, "
            f"over {len(ratios)} of {len(report['workloads'])} workloads"
        )
    if 0 < len(like_for_like) < len(ratios):
        mean = statistics.geometric_mean(like_for_like)
        print(f"without those that a peer also blocks by hand, {mean:.2f}x")
    if uses_recorded:
        print(f"recorded: {RECORDED.name}, an earlier run on {recorded['device']['card']}")


def print_opencl(report: Record) -> None:
    print(f"\n{'workload':19}{'cuda ms':>10}{'opencl ms':>10}{'speed':>8}")
    for name, by_peer in report["workloads"].items():
        cuda, opencl = (best_ms(by_peer.get(tool, {})) for tool in ("m2cuda", "opencl"))
        if cuda and opencl:
            print(f"{name:19}{cuda:10.3f}{opencl:10.3f}{cuda / opencl:7.2f}x")
