"""A client's view of the API."""

API = "/api/v1"
HOME = "http://127.0.0.1"
QUICK = {"placement": "quick"}


class Chair:
    """One seat of a match. It keeps every response's text."""

    def __init__(self, client, entry, seat=0):
        self.client, self.entry, self.texts = client, entry, []
        self.path = f"{API}/matches/{entry['id']}/seats/{seat}"
        self.headers = {"authorization": f"Bearer {entry['seats'][seat]['token']}"}

    def request(self, method, path="", **more):
        response = self.client.request(method, self.path + path, headers=self.headers, **more)
        self.texts.append(response.text)
        return response

    def get(self, path="", **query):
        return self.request("GET", path, params=query)

    def post(self, path, **body):
        return self.request("POST", path, json=body)

    def settled(self):
        """The standing, once the computer has finished."""
        standing = self.get().json()
        while standing["status"] == "thinking":
            assert standing["fault"] is None
            standing = self.get(revision=standing["revision"]).json()
        return standing

    def choose(self, words=""):
        """Give the first order that has the words."""
        standing = self.settled()
        choice = next(choice for choice in standing["board"]["choices"] if words in choice["label"])
        response = self.post("/actions", decision=standing["decision"], action=choice["action"])
        assert response.status_code == 200
        return response.json()

    def auto(self, span):
        assert self.post("/auto", decision=self.settled()["decision"], span=span).status_code == 200
        return self.settled()


def create(client, game="rhine-battle", players=(None, "doctrine"), seed=1, headers=None, **more):
    body = {"game": game, "players": players, "seed": seed, "options": {} if game == "toy" else QUICK, **more}
    response = client.post(f"{API}/matches", json=body, headers=headers)
    assert response.status_code == 201, response.text
    return response.json()


def sit(client, *arguments, **more):
    return Chair(client, create(client, *arguments, **more))


def live_match_of(chair):
    return chair.client.app.state.context.store.open(chair.entry["id"])
