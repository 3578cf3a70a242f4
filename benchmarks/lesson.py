"""How the lesson goes for a learner who follows its coach, and for one who strays."""

import argparse
from collections import Counter
from statistics import mean

import umpire_ai as ua
from scenarios.rhine.games.battle import RhineBattle


def learn(seed: int, straying: int = 0, opponent: str = "") -> tuple[ua.Match, list[ua.Coaching]]:
    """A whole lesson, and all that the coach said. `straying` percent of the orders are any that need no confirming."""
    game = ua.load_game("rhine-battle", **RhineBattle.lesson["options"])
    match, dice, said = (
        ua.Match(game, seed, [None, opponent or RhineBattle.lesson["players"][1]]),
        ua.Dice.seeded(seed),
        [],
    )
    while True:
        match.advance()
        view = match.state.view(0)
        coaching = match.coaching(0)
        assert coaching is not None
        said.append(coaching)
        if coaching.action is None:
            return match, said
        strays = dice.percent(straying) and [each.action for each in view.board().choices if not each.confirm]
        match.apply(dice.pick(strays) if strays else coaching.action)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--straying", type=int, default=0, metavar="PERCENT")
    parser.add_argument("--opponent", default="")
    args = parser.parse_args()
    met, endings, turns, words = Counter[str](), Counter[str](), [], []
    for seed in range(args.first_seed, args.first_seed + args.games):
        match, said = learn(seed, args.straying, args.opponent)
        subjects = said[-1].subjects
        met.update([name for name in subjects if subjects[name]] + ["All five"] * all(subjects.values()))
        (result,) = [event.data for event in match.journal(0) if event.kind == "battle_result"]
        endings[result["ending"]] += 1
        turns.append(result["turn"])
        words.append(sum(len(text.split()) for text in {text for each in said for text in (each.news, each.advice)}))
    print(f"{args.games} lessons, of {mean(turns):.1f} turns and {mean(words):.0f} words of coaching on average")
    for name, count in [*met.items(), *endings.most_common()]:
        print(f"{name:<20}{count:>5}{count / args.games:>8.1%}")


if __name__ == "__main__":
    main()
