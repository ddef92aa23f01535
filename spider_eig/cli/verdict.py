"""A result's verdict and measures, as the commands print them."""

from typing import Any


def verdict_lines(metrics: dict[str, Any]) -> list[str]:
    lines = [f"Note: {note}" for note in metrics["clip_notes"]]
    if metrics.get("mass_estimated"):
        masses = " and ".join(f"{mass:.3f} kg" for mass in metrics["object_mass"])
        lines.append(f"Note: the clip gives no mass, so {masses} was estimated from the shape. --mass sets it.")
    posts = metrics["support_posts"]
    if posts:
        lines.append(
            f"Note: an object does not stand on the table as recorded, so it starts on {posts} added props. "
            "If it stood on the table, the clip is wrong: look at it with `spider-eig view`."
        )
    propped = ", with an object started on props" * bool(posts)
    if metrics["solved"]:
        grades = "".join(f", {grade}" for grade in ("tight", "faithful") if metrics[grade])
        worlds = "Follows in {robustness:.0%} of nearby worlds and {transfer:.0%} of a lab's.".format(**metrics)
        lines.append(f"Solved{grades}{propped}. {worlds}")
    else:
        lines.append(f"{'Follows, but is not' if metrics['follows'] else 'Not'} solved{propped}: {metrics['reason']}.")
    palm = "" if metrics["palm_deg"] is None else f", palm {metrics['palm_deg']:.0f} degrees"
    lines.append(
        f"Object within {metrics['position_cm']:.1f} cm and {metrics['rotation_deg']:.0f} degrees on average; "
        f"fingertips {metrics['fingertip_cm']:.1f} cm{palm} from the human's."
    )
    if metrics["newtons"]:
        forces = "{objects:.0f} N on objects, {itself:.0f} N on itself and {surroundings:.0f} N on its surroundings"
        lines.append(f"The robot presses with at most {forces.format(**metrics['newtons'])}.")
    return lines
