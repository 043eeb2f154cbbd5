"""Writes made-up games in the formats of CivBench's files and tables."""

import json

import pyarrow
from pyarrow import parquet

CIVS = (("Sumeria", "Gilgamesh"), ("Korea", "Seondeok"), ("Brazil", "Pedro II"))
NOTES = dict.fromkeys(("tactical", "strategic", "tooling", "planning", "hypothesis"), "Nothing new.")


class Harness:
    """Logs as CivBench does. `figures[pid]` and `cities` go into the diary at each `end_turn`."""

    def __init__(self, name="quiet-teal-comet-01", model="some-model", scenario="cry_havoc"):
        self.name, self.model, self.scenario = name, model, scenario
        self.log, self.diary, self.city_rows = [], [], []
        self.turn = 1
        self.figures = {pid: {"score": 10 * (pid + 1), "science": 3.5, "military": 20, "sci_vp": 0} for pid in range(3)}
        self.relations = {"Korea": 3, "Brazil": 3}
        self.cities = {"Uruk": (0, "NONE"), "Gyeongju": (1, "NONE"), "Rio": (2, "NONE")}

    def call(self, tool, result="Done.", type="tool_call", **params):
        self.log.append(
            {
                "game": "sumeria_77",
                "civ": "sumeria",
                "seed": 77,
                "ts": 1.5 + len(self.log),
                "turn": self.turn,
                "type": type,
                "tool": tool,
                "params": params if type == "tool_call" else None,
                "result_summary": result[:200],
                "result": result,
                "success": type != "error" and not result.startswith(("Error", "ERR")),
                "agent_model": self.model,
            }
        )
        return self

    def end_turn(self, news="", result=None, **notes):
        shared = {"turn": self.turn, "game": "sumeria_77"}
        for pid, figures in self.figures.items():
            row = {"pid": pid, "civ": CIVS[pid][0], "leader": CIVS[pid][1], "is_agent": pid == 0, **figures}
            if pid == 0:
                row |= {
                    "diplo_states": {name: {"state": it, "alliance": None} for name, it in self.relations.items()},
                    "reflections": NOTES | notes,
                    "agent_model": self.model,
                    "scenario_id": self.scenario,
                    "eval_track": "civbench_standard",
                }
            self.diary.append(row | shared | {"timestamp": f"at {len(self.log)}"})
        for name, (pid, producing) in self.cities.items():
            self.city_rows.append({"pid": pid, "city": name, "pop": 3, "producing": producing, **shared})
        self.call("end_turn", result or f"Turn {self.turn} -> {self.turn + 1} | Score: 9\n{news}")
        self.turn += result is None
        return self

    def play_to(self, turn, news=""):
        while self.turn < turn:
            self.call("skip_remaining_units").end_turn(news)
        return self

    def lose(self, victory="Technology", pid=1):
        civ, leader = CIVS[pid]
        self.end_turn(result=f"GAME OVER — DEFEAT. {leader} of {civ} won a {victory} victory. The game has ended.")
        self.call("end_turn", f"Defeat — {leader} of {civ} ({victory})", type="game_over")
        outcome = {"is_defeat": True, "winner_civ": civ, "winner_leader": leader, "victory_type": victory}
        self.log[-1]["outcome"] = outcome
        return self

    def write_files(self, folder, local=False):
        """As a run of the dataset or, if `local`, as in `~/.civ6-mcp`. Returns the log's path."""
        folder.mkdir(parents=True, exist_ok=True)
        stem = f"sumeria_77_{self.name}"
        names = (f"log_{stem}", f"diary_{stem}", f"diary_{stem}_cities") if local else ("log", "diary", "cities")
        for name, rows in zip(names, (self.log, self.diary, self.city_rows), strict=True):
            (folder / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        return folder / f"{names[0]}.jsonl"


def write_tables(folder, *games, listed=()):
    """As in the dataset, nested values are JSON text, and a table has only the columns of its first row."""
    folder.mkdir(parents=True, exist_ok=True)
    tables = {
        table: [row | {"runId": game.name} for game in games for row in getattr(game, rows)]
        for table, rows in {"tool_calls": "log", "player_rows": "diary", "city_rows": "city_rows"}.items()
    }
    for table, rows in (tables | ({"games": listed} if listed else {})).items():
        flat = [{key: json.dumps(it) if isinstance(it, dict | list) else it for key, it in r.items()} for r in rows]
        parquet.write_table(pyarrow.Table.from_pylist(flat), folder / f"{table}.parquet", compression="zstd")
    return folder
