def test_what_explains_a_term_by_any_of_its_spellings(umpire):
    run = umpire("play", "christmas-on-the-rhine", typed="what is Opportunity fire?\nwhat enfilade\n")
    assert "op fire: Opportunity fire. The unit does nothing else" in run.out
    assert "There is no term 'enfilade'. Type what and one of: assault, bid," in run.out


def test_the_lesson_has_its_coach_in_the_terminal(umpire):
    run = umpire("play", "rhine-battle", "-o", "scenario=first-lesson", "-o", "placement=random", typed="Ia\n")
    assert "Choose: Move Rifle Platoon (Ia) to F4." in " ".join(run.out.split())
