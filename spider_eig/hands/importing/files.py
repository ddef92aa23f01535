"""The files of a hand's folder: an MJCF for each side, and hand.json."""

import json
from typing import Any

import numpy as np

from spider_eig.anatomy import Side
from spider_eig.hands.hand import FORMAT_VERSION
from spider_eig.hands.importing.fitted import FittedHand
from spider_eig.hands.importing.manifest import Manifest
from spider_eig.hands.importing.mjcf import hand_spec, quaternion
from spider_eig.hands.importing.overlaps import built_in_overlaps
from spider_eig.hands.importing.shapes import distances


def hand_files(hands: dict[Side, FittedHand], name: str, manifest: Manifest) -> dict[str, str]:
    """Each file's text, by its name."""
    files = {}
    for side, hand in hands.items():
        spec = hand_spec(hand, name)
        for first, second in built_in_overlaps(hand, spec.compile()):
            spec.add_exclude(bodyname1=hand.body_names[first], bodyname2=hand.body_names[second])
        files[f"{side}.xml"] = spec.to_xml()
    report = {
        "format_version": FORMAT_VERSION,
        "name": name,
        "source": manifest.source,
        "terms": manifest.terms,
        "assumed": list(dict.fromkeys([*manifest.assumed, *(note for hand in hands.values() for note in hand.notes)])),
        "sides": {side: _side_report(hand) for side, hand in hands.items()},
    }
    if manifest.released_noise_rms:
        report["released_noise_rms"] = manifest.released_noise_rms
    return files | {"hand.json": json.dumps(report, indent=1) + "\n"}


def surface_errors(hand: FittedHand) -> dict[str, dict[str, float]]:
    """Millimetres from the real outer surface to the shapes, with the hand open. A positive bias is a thicker model."""
    everything = [shape for shapes in hand.shapes.values() for shape in shapes]
    gaps = {index: distances(everything, skin.points) for index, skin in hand.skins.items()}
    fingers = hand.layout.fingers.values()
    regions = {
        "fingertip_pads": [finger.digit.chain[-1] for finger in fingers],
        "finger_pads": [
            k for f in fingers for k in f.digit.chain if k >= f.landmarks["knuckle"].link and k in hand.shapes
        ],
        "palm": [0],
    }
    samples = {name: np.concatenate([gaps[k][hand.skins[k].on_pad] for k in links]) for name, links in regions.items()}
    samples["whole_hand"] = np.concatenate([gaps[index] for index in hand.shapes])
    return {
        name: {
            "mean": round(1000 * float(np.abs(gap).mean()), 2),
            "p95": round(1000 * float(np.percentile(np.abs(gap), 95)), 2),
            "bias": round(-1000 * float(gap.mean()), 2),
        }
        for name, gap in samples.items()
        if len(gap)
    }


def _side_report(hand: FittedHand) -> dict[str, Any]:
    motor_links = {hand.links[index].joint: index for index in hand.order if hand.links[index].joint in hand.motors}
    base_name, base_frame = next(iter(hand.links[0].frames.items()))
    base = np.linalg.inv(hand.layout.palm_frame) @ base_frame
    return {
        "speed_limits": {hand.joint_names[joint]: hand.motors[joint].speed for joint in motor_links},
        "open_posture": {hand.joint_names[j]: round(hand.layout.open_angles[k], 7) for j, k in motor_links.items()},
        "base_frame": {
            "link": base_name,
            "position": base[:3, 3].round(7).tolist(),
            "quaternion": quaternion(base[:3, :3]).round(7).tolist(),
        },
        "tip_frames": {name: finger.tip_frame for name, finger in hand.layout.fingers.items()},
        "surface_error_mm": surface_errors(hand),
    }
