"""Find the links whose fitted shapes overlap by construction, so that they do not push each other."""

import mujoco
import numpy as np

from spider_eig.hands.importing.fitted import FittedHand
from spider_eig.hands.importing.layout import Finger, with_followers
from spider_eig.hands.importing.links import chain_to

_RANDOM_POSES = 200


def built_in_overlaps(hand: FittedHand, model: mujoco.MjModel) -> list[tuple[int, int]]:
    """Pairs of links. `model` is the hand with no pair excluded yet."""
    links, fingers = hand.links, hand.layout.fingers
    data = mujoco.MjData(model)
    link_of_body = {model.body(name).id: index for index, name in enumerate(hand.body_names)}
    jointed = [index for index, link in enumerate(links) if link.joint in hand.passives]
    addresses = [model.joint(hand.joint_names[links[index].joint]).qposadr[0] for index in jointed]

    def touching(poses: np.ndarray) -> set[tuple[int, int]]:
        pairs = set()
        for angles in poses:
            data.qpos[addresses] = with_followers(links, hand.transmission, angles)[jointed]
            mujoco.mj_kinematics(model, data)
            mujoco.mj_collision(model, data)
            for geoms in data.contact.geom:
                first, second = sorted(link_of_body[body] for body in model.geom_bodyid[geoms])
                pairs.add((first, second))
        return pairs

    ranges = np.array([np.zeros(2), *(hand.transmission.ranges[link.joint] for link in links[1:])])
    opened, fist = hand.layout.open_angles, hand.layout.open_angles.copy()
    for finger in list(fingers.values())[1:]:
        for link, closes in finger.closing.items():
            fist[link] = ranges[link, int(closes > 0)]
    anywhere = touching(np.random.default_rng(0).uniform(ranges[:, 0], ranges[:, 1], (_RANDOM_POSES, len(links))))
    closing = touching(np.linspace(opened, fist, 12))

    distals = {finger.digit.chain[-1] for finger in fingers.values()}
    # Other links are push rods and covers, which lie inside the fingers that they move with.
    in_fingers = {0}.union(*(chain_to(links, distal) for distal in distals))
    thumb = set(fingers["thumb"].digit.chain)
    phalanges = {k for f in fingers.values() for k in f.digit.chain if k >= f.landmarks["knuckle"].link}
    outer = distals | {k for f in fingers.values() for k in f.digit.chain if k > _proximal(hand, f)}
    pairs = touching(opened[None])
    for first, second in anywhere | closing:
        both, in_line = {first, second}, first in chain_to(links, second) and first in phalanges
        at_root = both.isdisjoint(outer) and not both <= phalanges
        side_by_side = (first, second) in closing and both <= phalanges - thumb - distals
        if in_line or at_root or side_by_side or not both <= in_fingers or links[second].parent == first:
            pairs.add((first, second))
    return sorted(pair for pair in pairs if not set(pair) <= distals)


def _proximal(hand: FittedHand, finger: Finger) -> int:
    """The link that carries the digit's first stretch, from its knuckle toward its bend."""
    bend = finger.landmarks["bend"]
    on_joint = bend.link in finger.closing and np.allclose(bend.point, finger.digit.centred(hand.links[bend.link]))
    return hand.links[bend.link].parent if on_joint else bend.link
