"""A minimal front-end: a numbered menu over the HTTP API. Start `umpire serve --no-browser`, and then:

python examples/front_end.py http://127.0.0.1:8765 rhine-battle
"""

import json
import sys
from contextlib import suppress
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener


def call(address, body=None, token=None, **query):
    headers = {"content-type": "application/json"} | ({"authorization": f"Bearer {token}"} if token else {})
    request = Request(f"{address}?{urlencode(query)}", body and json.dumps(body).encode(), headers)
    with build_opener(ProxyHandler({})).open(request) as response:
        return json.load(response)


def ask(board):
    menu = {str(number): choice for number, choice in enumerate(board["choices"], 1)}
    for number, choice in menu.items():
        print(f"{number:>4} {choice['label']}  {choice['hint']}")
    while (typed := input(f"{board['prompt']} ").strip()) not in menu:
        print(f"Type a number from 1 to {len(menu)}.")
    return menu[typed]["action"]


def play(server, game):
    matches = f"{server.rstrip('/')}/api/v1/matches"
    match = call(matches, {"game": game})
    seat, token = f"{matches}/{match['id']}/seats/0", match["seats"][0]["token"]
    standing = call(seat, token=token)
    while True:
        for event in standing["events"]:
            print(event["text"], *event["rolls"])
        if standing["status"] == "over":
            return
        if standing["fault"]:
            sys.exit(standing["fault"])
        if standing["status"] == "yours":
            order = {"decision": standing["decision"], "action": ask(standing["board"])}
            standing = call(f"{seat}/actions", order, token, cursor=standing["cursor"])
        else:
            standing = call(seat, token=token, cursor=standing["cursor"], revision=standing["revision"])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with suppress(EOFError, KeyboardInterrupt):
        play(*sys.argv[1:])
