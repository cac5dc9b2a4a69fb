from game.scenes.scene import Prompt
from game.states.prompt import PromptScreen
from tests.states.driving import tap


def test_an_answer_can_be_pasted(app):
    answers = []
    app.push(PromptScreen(app, app.states[0], Prompt("Place", "", answers.append)))
    app.states[-1].paste(lambda: " 黄山\n")
    tap(app, "ENTER")
    assert answers == ["黄山"]
