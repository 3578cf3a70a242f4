def test_what_explains_a_term_by_any_of_its_spellings(umpire):
    run = umpire("play", "christmas-on-the-rhine", typed="what is Opportunity fire?\nwhat enfilade\n")
    assert "op fire: Opportunity fire. The unit does nothing else" in run.out
    assert "There is no term 'enfilade'. Type what and one of: assault, bid," in run.out
