"""EgoSuite's MCAP files as episodes. Each file carries the protobuf schemas of its own messages."""

import struct
from collections.abc import Iterator
from typing import Any

import numpy as np

from spider_eig.anatomy import SIDES
from spider_eig.errors import InputError, require
from spider_eig.priors.episode import LONGEST, Episode, Source, mirrored

_HAND_TOPICS = {f"/pose/{side}_hand": side for side in SIDES}
_FLAG_TOPIC = "/annotation/bad_frame/pose/hand"


def read_egosuite(source: Source) -> Iterator[Episode]:
    """The rate comes from the messages' times."""
    mcap, errors = require("mcap.reader", "mcap"), require("mcap.exceptions", "mcap")
    decoder, protobuf = require("mcap_protobuf.decoder", "mcap"), require("google.protobuf.message", "mcap")
    try:
        with source.path.open("rb") as file:
            reader = mcap.make_reader(file, decoder_factories=[decoder.DecoderFactory()])
            summary = reader.get_summary()
            topics = sorted(channel.topic for channel in summary.channels.values()) if summary else _HAND_TOPICS
            if not set(topics) & set(_HAND_TOPICS):
                raise InputError(f"it has neither of {' and '.join(_HAND_TOPICS)}. It has: {', '.join(topics)}.")
            yield from _episodes(reader.iter_decoded_messages(topics=[*_HAND_TOPICS, _FLAG_TOPIC]))
    except InputError:
        raise
    except (errors.McapError, protobuf.DecodeError, struct.error, ValueError, OSError) as error:
        raise InputError(f"it is not a readable MCAP file ({error!r}).") from error


def _episodes(messages: Iterator[Any]) -> Iterator[Episode]:
    frames: dict[str, dict[int, np.ndarray]] = {side: {} for side in SIDES}
    flagged: list[int] = []
    latest = None
    for _, channel, record, message in messages:
        # A frame's flag may follow its poses, so an episode ends only when the time moves on.
        if record.log_time != latest and max(map(len, frames.values())) >= LONGEST:
            yield from _on_even_times(frames, flagged)
            frames, flagged = {side: {} for side in SIDES}, []
        latest = record.log_time
        try:
            if channel.topic != _FLAG_TOPIC:
                frames[_HAND_TOPICS[channel.topic]][latest] = _keypoints(message, channel.topic)
            elif message.is_bad:
                flagged.append(latest)
        except AttributeError as error:
            fields = ", ".join(message.DESCRIPTOR.fields_by_name)
            raise InputError(f"{channel.topic} is not laid out as EgoSuite's ({error}). It has: {fields}.") from error
    yield from _on_even_times(frames, flagged)


def _keypoints(message: Any, topic: str) -> np.ndarray:
    points = [((position := transform.pos).x, position.y, position.z) for transform in message.transforms]
    if len(points) not in (0, 21):
        raise InputError(f"{topic} has {len(points)} transforms a frame; EgoSuite's has 21.")
    return np.array(points) if points else np.full((21, 3), np.nan)


def _on_even_times(frames: dict[str, dict[int, np.ndarray]], flagged: list[int]) -> Iterator[Episode]:
    """Skipped frames stay as gaps, so that lags keep their length. A long gap starts a new episode."""
    for side, poses in frames.items():
        if not poses:
            continue
        times, keypoints = np.array(list(poses)), np.array(list(poses.values()))
        period = np.median(np.diff(times)) if len(times) > 1 else 1e9 / 30
        flags = np.array([*flagged, np.inf])
        keypoints[flags[np.searchsorted(flags, times - period / 2)] < times + period / 2] = np.nan
        steps = np.maximum(1, np.rint(np.diff(times, prepend=times[0]) / period)).astype(int)
        for run in np.split(np.arange(len(times)), np.flatnonzero(steps > 30)):
            rows = np.cumsum(steps[run]) - steps[run[0]]
            even = np.full((rows[-1] + 1, 21, 3), np.nan)
            even[rows] = keypoints[run]
            yield Episode(mirrored(even) if side == "left" else even, float(1e9 / period))
