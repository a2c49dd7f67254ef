"""Shorthand for playing the sample campaign."""

from typing import Any

from commands.request.parsing import parse_request
from commands.write.writer import Writer
from events.ids import GM_SEAT, SeatId

CommandJson = dict[str, Any]


def command(do: str, **fields: Any) -> CommandJson:
    return {"do": do, **fields}


def invoke(by: str, aspect: str, **fields: Any) -> CommandJson:
    return command("invoke", by=by, aspect=aspect, **fields)


class DemoGame:
    def __init__(self, writer: Writer) -> None:
        self.writer = writer

    def send(self, sent: CommandJson, by: SeatId = GM_SEAT) -> str:
        answer = self.writer.submit(parse_request(sent), by)
        self.writer.apply_written()
        return answer.actions[0]

    def do(self, do: str, **fields: Any) -> str:
        return self.send(command(do, **fields))

    def say(self, text: str) -> None:
        self.do("narrate", text=text)

    def recharge(self, by: str, dice: str | None = None) -> None:
        self.send({"do": "recharge", "by": by, "as": "action" if dice else "supplemental", "dice": dice})

    def attack(self, by: str, target: str, rolls: str, *invokes: CommandJson) -> str:
        """Play an attack, and return the id of its last step.

        `rolls` is the skill and its faces, the defense and its faces, and any damage dice.
        """
        skill, dice, defense, against, *damage = rolls.split()
        attacker = next(each for each in self.writer.view.state.lineup if each.name == by)
        self.do("attack", by=by, target=target, skill=skill, weapon=attacker.sheet.weapons[0].name, dice=dice)
        self.do("defend", skill=defense, dice=against)
        for each in invokes:
            self.send(each)
        return self.do("resolve", dice=damage[0] if damage else None)

    def absorb(self, **consequences: str) -> None:
        self.do("absorb", consequences=consequences)

    def next(self) -> None:
        self.do("next_turn")
