"""Write a clip's right hand and first object as capture tools do. Each writer returns its files' texts by name."""

import json
from datetime import UTC, datetime, timedelta

import numpy as np
from scipy.spatial.transform import Rotation

FINGERS = ("thumb", "index", "middle", "ring", "pinky")
MEDIAPIPE = ["WRIST", "THUMB_CMC", "THUMB_MCP", "THUMB_IP", "THUMB_TIP"] + [
    f"{finger}_{joint}"
    for finger in ("INDEX_FINGER", "MIDDLE_FINGER", "RING_FINGER", "PINKY")
    for joint in ("MCP", "PIP", "DIP", "TIP")
]
EPOCH = 1_700_000_000
POSE = ["x", "y", "z", "qw", "qx", "qy", "qz"]


def csv(*rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def xyz(names, pattern="{}_{}"):
    return [pattern.format(name, axis) for name in names for axis in "xyz"]


def named(point, keys="xyz"):
    return dict(zip(keys, point.tolist(), strict=True))


class Take:
    def __init__(self, clip):
        self.t, self.hand, self.pose = clip.times, clip.hands["right"], clip.object_pose[:, 0]
        self.flat, self.frames = self.hand.reshape(len(self.t), -1), np.arange(len(self.t))
        self.turn = Rotation.from_quat(self.pose[:, 3:], scalar_first=True)
        self.xyzw = np.c_[self.pose[:, :3], self.turn.as_quat()]
        self.matrices = np.tile(np.eye(4), (len(self.t), 1, 1))
        self.matrices[:, :3, :3], self.matrices[:, :3, 3] = self.turn.as_matrix(), self.pose[:, :3]
        self.plain_hand = {"hand.csv": csv(["time", *xyz(MEDIAPIPE)], *np.c_[self.t, self.flat])}
        self.plain_pose = {"pose.csv": csv(["time", *POSE], *np.c_[self.t, self.pose])}

    def plain(self):
        return self.plain_hand | self.plain_pose

    def one_wide_file(self):
        header = ["", "t", *xyz(range(21), "{1}{0}"), *(f"obj_{part}" for part in POSE), "latency_time"]
        return {"take.csv": csv(header, *np.c_[self.frames, self.t, self.flat, self.pose, self.frames % 2])}

    def axes_apart_and_a_clock_for_each(self):
        header = ["obj_time_ms", *(f"Object.{part}" for part in POSE), "hand_time"]
        header += [f"rightHand{axis}{index}" for axis in "XYZ" for index in range(1, 22)]
        rows = np.c_[1000 * self.t, self.pose, self.t, self.hand.swapaxes(1, 2).reshape(-1, 63)]
        return {"take.tsv": csv(header, *rows, delimiter="\t")}

    def german_spreadsheet(self):
        header = ["Time [ms]", *xyz(MEDIAPIPE, "{} {} (mm)")]
        text = csv(["Versuch 3", "", ""], [], header, *np.c_[self.t, self.flat] * 1000, ["", ""], delimiter=";")
        return {"hand.csv": "\ufeff" + text.replace(".", ",").replace("\n", "\r\n")} | self.plain_pose

    def long_with_numbers(self):
        rows = [
            [f"{EPOCH * 1e3 + 1e3 * t:.4f}", frame % 2, "Right", index, *point, 0.9, f"{frame}.png"]
            for frame, t in enumerate(self.t)
            for index, point in enumerate(self.hand[frame])
        ]
        header = ["timestamp", "hand_index", "handedness", "landmark_id", *"xyz", "score", "image"]
        start = datetime.fromtimestamp(EPOCH, UTC)
        dated = [[(start + timedelta(seconds=t)).isoformat(), *pose] for t, pose in zip(self.t, self.pose, strict=True)]
        return {"hand.csv": csv(header, *rows), "pose.csv": csv(["time", *POSE], *dated)}

    def long_with_a_bare_id(self):
        rows = [
            [frame, ("right", "Right")[frame % 2], index, *point]
            for frame, hand in enumerate(self.hand)
            for index, point in enumerate(hand)
        ]
        return self.plain_pose | {"hand.csv": csv(["# fps: 30"], ["Frame #", "hand", "id", *"XYZ"], *rows)}

    def a_row_of_units_and_a_flag(self):
        stale = np.c_[self.t + 0.01, 0 * self.t, 0.5 + 0 * self.flat]
        rows = np.stack([np.c_[self.t, 1 + 0 * self.t, 100 * self.flat], stale], 1).reshape(-1, 65)
        header = [["t", "hand_valid", *xyz(MEDIAPIPE)], ["(s)", "0 or 1", *["(cm)"] * 63]]
        return self.plain_pose | {"hand.csv": csv(*header, *rows)}

    def long_with_names_and_the_object(self):
        rows = [
            [t, name, *point, "", "", "", ""]
            for index, name in enumerate(MEDIAPIPE)
            for t, point in zip(self.t, self.hand[:, index], strict=True)
        ]
        rows += [[t, "mug", *pose] for t, pose in zip(self.t, self.pose, strict=True)]
        return {"take.csv": csv(["time", "what", *POSE], *rows)}

    def side_as_a_label_and_lists_in_cells(self):
        rows = [
            [t, "Right", f'"{hand.tolist()}"', f'"{tuple(pose[:3].tolist())}"', f"{pose[3:]}"]
            for t, hand, pose in zip(self.t, self.hand, self.pose, strict=True)
        ]
        return {"take.csv": csv(["time", "hand", "landmarks", "mug_pos", "mug_quat_wxyz"], *rows)}

    def motive(self):
        def row(label, body, marker):
            return ["", label, *[body] * 8, *(marker(name) for name in MEDIAPIPE for _ in "xyz")]

        settings = [
            "Format Version",
            "1.23",
            "Take Name",
            "t",
            "Export Frame Rate",
            "30.000000",
            "Length Units",
            "Millimeters",
        ]
        header = [
            row("Type", "Rigid Body", lambda name: "Marker"),
            row("Name", "Rigid Body 1", lambda name: f"RHand:{name}"),
            row("ID", 1, lambda name: 7),
            ["", "", *["Rotation"] * 4, *["Position"] * 3, "Mean Marker Error", *["Position"] * 63],
            ["Frame", "Time (Seconds)", *"XYZWXYZ", "", *"XYZ" * 21],
        ]
        rows = np.c_[self.frames, self.t, self.xyzw[:, 3:], 1000 * self.pose[:, :3], 0 * self.t, 1000 * self.flat]
        return {"take.csv": csv(settings, [], *header, *rows)}

    def vicon(self):
        names = ["RWRIST"] + [f"R{finger.title()}{joint}" for finger in FINGERS for joint in (1, 2, 3, 4)]
        counts = np.c_[self.frames + 1, 0 * self.frames]
        markers = [
            ["Trajectories"],
            [30],
            ["", "", *(cell for name in names for cell in (f"Subject01:{name}", "", ""))],
            ["Frame", "Sub Frame", *"XYZ" * 21],
            ["", "", *["mm"] * 63],
        ]
        bodies = [
            ["Objects"],
            [30],
            ["", "", "Global Angle mug:mug", *[""] * 6],
            ["Frame", "Sub Frame", "RX", "RY", "RZ", "RW", "TX", "TY", "TZ"],
            ["", "", "", "", "", "", "mm", "mm", "mm"],
        ]
        poses = np.c_[counts, self.xyzw[:, 3:], 1000 * self.pose[:, :3]]
        return {"take.csv": csv(*bodies, *poses, [], *markers, *np.c_[counts, 1000 * self.flat], [])}

    def tum(self):
        comments = "# ground truth trajectory\n# file: 'a.bag'\n# timestamp tx ty tz qx qy qz qw\n"
        return {
            "hand.txt": csv(*np.c_[EPOCH + self.t, self.flat], delimiter=" "),
            "pose.txt": comments + csv(*np.c_[EPOCH + self.t, self.xyzw], delimiter=" "),
        }

    def rostopic(self):
        def table(fields, values):
            header = ["%time", "field.header.seq", "field.header.stamp", "field.header.frame_id", *fields]
            stamps = [EPOCH * 10**9 + round(1e9 * t) for t in self.t]
            rows = [[ns + 10**7 * (n % 3), n, ns, "world", *values[n]] for n, ns in enumerate(stamps)]
            return csv(header, *rows)

        parts = [*xyz(["position"], "{}.{}"), *(f"orientation.{axis}" for axis in "xyzw")]
        joints = np.concatenate([self.hand, np.tile([0, 0, 0, 1], (len(self.t), 21, 1))], 2).reshape(len(self.t), -1)
        return {
            "hand.csv": table([f"field.poses{index}.{part}" for index in range(21) for part in parts], joints),
            "pose.csv": table([f"field.pose.{part}" for part in parts], self.xyzw),
        }

    def matrix_columns(self):
        header = ["time", *(f"m{row}{column}" for row in range(4) for column in range(4))]
        return self.plain_hand | {"pose.csv": csv(header, *np.c_[self.t, self.matrices.reshape(-1, 16)])}

    def rotation_and_translation_columns(self):
        header = [
            "time",
            *(name for row, axis in enumerate("xyz", 1) for name in (f"r{row}1", f"r{row}2", f"r{row}3", f"t{axis}")),
        ]
        return self.plain_hand | {"pose.csv": csv(header, *np.c_[self.t, self.matrices[:, :3].reshape(-1, 12)])}

    def pandas_array(self):
        return self.plain_pose | {"hand.csv": csv(["timestamp", *range(63)], *np.c_[self.t, self.flat])}

    def pandas_json(self):
        names, rows = ["time", *POSE], np.c_[self.t, self.pose]
        by_column = {name: dict(enumerate(column)) for name, column in zip(names, rows.T.tolist(), strict=True)}
        split = {"columns": ["t", *xyz(MEDIAPIPE)], "data": np.c_[self.t, self.flat].tolist()}
        return {"hand.json": json.dumps(split), "pose.json": json.dumps(by_column)}

    def time_of_day(self):
        rows = [[f"23:05:{t:09.6f}", *row] for t, row in zip(self.t, np.c_[self.flat, self.pose], strict=True)]
        return {"take.csv": csv(["Time", *xyz(MEDIAPIPE), *POSE], *rows)}

    def json_arrays(self):
        content = {"fps": 30, "right_hand": self.hand.tolist(), "object_pose": self.matrices.tolist()}
        return {"take.json": json.dumps(content | {"intrinsics": np.eye(3).tolist(), "names": MEDIAPIPE})}

    def json_streams(self):
        hands = [{"side": "right", "t": self.t.tolist(), "keypoints_3d": self.flat.tolist()}]
        columns = self.matrices.swapaxes(1, 2).reshape(-1, 16).tolist()
        poses = [{"t_ms": 1000 * t, "transform": matrix} for t, matrix in zip(self.t, columns, strict=True)]
        return {"take.json": json.dumps({"hands": hands, "objects": [{"name": "mug", "poses": poses}]})}

    def json_records(self):
        def record(frame):
            points = [{"name": name} | named(point) for name, point in zip(MEDIAPIPE, self.hand[frame], strict=True)]
            pose = {"position": named(self.pose[frame, :3]), "orientation": named(self.pose[frame, 3:], "wxyz")}
            seconds, nanoseconds = divmod(round(1e9 * self.t[frame]), 10**9)
            return {
                "stamp": {"sec": EPOCH + seconds, "nanosec": nanoseconds},
                "head": pose,
                "hands": [{"handedness": "Right", "landmarks": points[:: 1 if frame % 2 else -1]}],
                "objects": [{"name": "mug"} | pose],
            }

        return {"take.json": json.dumps({"frames": list(map(record, self.frames.tolist()))}, indent=1)}

    def json_lines(self):
        lines = []
        for t, hand, pose in zip(self.t.tolist(), self.hand, self.pose, strict=True):
            found = {"handedness": [[{"index": 0, "categoryName": "Right"}]], "landmarks": [list(map(named, hand))]}
            lines += [{"t": t} | found, {"t": t, "pose": named(pose, POSE)}]
        return {"take.jsonl": "\n".join(map(json.dumps, lines)) + "\n\n"}

    def json_keyed_by_time(self):
        names = ["wrist"] + [
            f"{finger}-{joint}"
            for finger in ("thumb", "index-finger", "middle-finger", "ring-finger", "pinky-finger")
            for joint in ("metacarpal", "phalanx-proximal", "phalanx-intermediate", "phalanx-distal", "tip")
            if (finger, joint) != ("thumb", "phalanx-intermediate")
        ]
        joints = np.insert(self.hand, [5, 9, 13, 17], 9.0, axis=1).tolist()
        frames = {f"{t:.7f}": dict(zip(names, points, strict=True)) for t, points in zip(self.t, joints, strict=True)}
        return self.plain_pose | {"hand.json": json.dumps(frames)}


LAYOUTS = [name for name in vars(Take) if not name.startswith("_")]
