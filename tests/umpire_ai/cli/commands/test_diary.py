"""The printable diary, and the QR code."""

import pytest
import segno

import umpire_ai as ua
from umpire_ai.cli.commands.serve import qr_lines

NAME = "<script>x</script>"


@pytest.fixture
def campaign(umpire):
    """Saved after its first battle, with a platoon that has an awkward name."""
    match, doctrine = ua.Match(ua.load_game("race-for-the-rhine", placement="quick"), 1), ua.load_policy("doctrine")
    while not any(event.kind == "debrief" for event in match.journal(0)):
        if match.state.view(0).board().forms and not any(event.kind == "rename" for event in match.journal(0)):
            match.submit(0, "rename", {"platoon": "Pa", "name": NAME})
        match.apply(doctrine.act(match.state.view(match.state.to_move)))
    match.save("race.umpire")
    return match


def test_a_campaigns_diary_has_its_outline_and_maps_and_nothing_secret(umpire, campaign, tmp_path):
    assert umpire("replay", "race.umpire", "--diary", "diary.html").out == "The diary is in diary.html.\n"
    page = (tmp_path / "diary.html").read_text(encoding="utf-8")
    assert all(part in page for part in ("<h2>Day 1 of 6</h2>", "point battle at", "<svg", "&lt;script&gt;"))
    assert "<script" not in page
    assert "fires at" not in page
    secrets = [event.text for event in campaign.journal() if 0 not in event.seen_by and "day" in event.data]
    assert [text for text in secrets if text in page] == []
    for name, cause in (("race.umpire", "must end in .html"), ("nowhere/diary.html", "Cannot write")):
        run = umpire("replay", "race.umpire", "--diary", name)
        assert (run.status, cause in run.err) == (2, True)


def test_the_qr_code_is_drawn_module_for_module_in_either_alphabet():
    link = "http://127.0.0.1:8765/?token=host.abc"
    modules = [[bool(cell) for cell in row] for row in segno.make_qr(link, error="l").matrix_iter(border=2)]
    halves = [[sign in dark for sign in line.plain] for line in qr_lines(link, True) for dark in ("▀█", "▄█")]
    assert halves[: len(modules)] == modules
    assert [[span.style == "on #000000" for span in line.spans] for line in qr_lines(link, False)] == modules
