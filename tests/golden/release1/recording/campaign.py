"""One campaign, played over HTTP."""

from tests.support.servers import bearer

KAT = {"name": "Kat", "side": "players"}
REN = {"name": "Ren", "side": "players"}
BRUTE = {"name": "Brute", "side": "opposition"}
SHADE = {"name": "Shade", "side": "opposition", "hidden": True}


def command(do, **fields):
    """`as_`, `for_` and `with_` stand for the fields that Python reserves."""
    return {"do": do, **{name.removesuffix("_"): value for name, value in fields.items()}}


class Campaign:
    def __init__(self, client, name, gm_token, keyed):
        self.client, self.name, self.keyed = client, name, keyed
        self.tokens, self.ids, self.seqs, self.retries = {"gm": gm_token}, {}, [], []

    def begin(self, log=None):
        headers = bearer(self.tokens["gm"])
        if log:
            made = self.client.post(f"/api/import?name={self.name}", data=log, headers=headers)
        else:
            made = self.client.post("/api/campaigns", json={"name": self.name}, headers=headers)
        self.ids["campaign"] = made.json["id"]
        self.api = f"/api/campaigns/{made.json['id']}"

    def get(self, path, who="gm"):
        return self.client.get(self.api + path, headers=bearer(self.tokens[who]))

    def post(self, path, who="gm", expected=(200, 204), **sent):
        """In a keyed campaign, what is accepted is noted, to be sent again."""
        key = f"{self.name}-{len(self.retries)}"
        headers = bearer(self.tokens[who]) | ({"Idempotency-Key": key} if self.keyed else {})
        response = self.client.post(path, headers=headers, **sent)
        assert response.status_code in expected, (self.name, sent, response.status_code, response.text)
        if self.keyed and response.status_code < 300:
            answer = response.json if response.is_json else None
            self.retries.append({"path": path, "who": who, "key": key, "sent": sent, "answer": answer})
        return response

    def send(self, request, who="gm", expected=(200,)):
        answer = self.post(f"{self.api}/commands", who, expected, json=request).json
        if "seq" in answer:
            self.seqs.append(answer["seq"])
        return answer

    def do(self, do, who="gm", **fields):
        return self.send(command(do, **fields), who)["actions"][0]

    def conflicts(self, do, **fields):
        return self.send(command(do, preview=True, **fields))["conflicts"]

    def force(self, do, **fields):
        """A correction that drops whatever no longer applies."""
        dropped = [each["action"] for each in self.conflicts(do, **fields)]
        assert dropped
        return self.do(do, drop=dropped, **fields)

    def seat(self, who, *fighters, **fields):
        made = self.client.post(
            f"{self.api}/seats", json={"fighters": fighters, **fields}, headers=bearer(self.tokens["gm"])
        )
        self.tokens[who] = made.json["token"]
        return made.json["seat"]

    def open(self, *fighters, name="Dock 7", **fields):
        """Returns the ids of the opening and of each `join`."""
        return [self.do("open", name=name, **fields), *(self.do("join", **each) for each in fighters)]

    def wound(self, target, **consequences):
        damage = sum({"moderate": 4, "severe": 6, "extreme": 8}.get(slot, 2) for slot in consequences)
        hit = command("hit", target=target, damage=damage, by="Brute")
        return self.send([hit, command("absorb", consequences=consequences)])["actions"]

    def hit(self, target, damage, **fields):
        return self.send([command("hit", target=target, damage=damage, **fields), command("absorb")])["actions"]

    def finish(self):
        """Carries every open roll to its end, whatever the server's dice show."""
        slots = ("armor", "mild", "moderate", "severe")
        ways = [{}, *({"consequences": {slot: f"A {slot} hurt"}} for slot in slots), {"taken_out": True}]
        while pending := self.state["pending"]:
            roll, stage = pending[0]["id"], pending[0]["stage"]
            if stage == "absorb":
                assert any("seq" in self.send(command(stage, attack=roll, **way), "gm", (200, 422)) for way in ways)
            else:
                self.do(stage, attack=roll, **({"skill": "Athletics"} if stage == "defend" else {}))

    @property
    def state(self):
        return self.get("/state").json

    @property
    def turn(self):
        encounter = self.state["encounter"]
        return encounter["exchange"], encounter["turn"]

    def __getitem__(self, fighter):
        return self.state["fighters"][fighter]
