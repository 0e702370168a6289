"""Carrying out what the host's pages ask for, on the table's thread."""

from gravekeeper.core.rules.actions import Malformed, quoted
from gravekeeper.referee import boards, commands, on_screen
from gravekeeper.referee.draft import Draft
from gravekeeper.referee.draft_paths import CHANGED_ELSEWHERE
from gravekeeper.referee.referee import Stale
from gravekeeper.referee.table import Table
from gravekeeper.web.host import rows
from gravekeeper.web.host.requests import Command, PlayOnScreen, Resume, Start, SwitchCoach
from gravekeeper.web.table.view import Json
from gravekeeper.words.messages import msg
from gravekeeper.words.wording import Wording

_START, _NEW_GAME = msg("Start"), msg("Start a new game?")


def obey(table: Table, command: Command, words: Wording) -> Json:
    match command:
        case Resume(number) if table.referee and table.referee.saved.number == number:
            pass
        case Resume(number, sure):
            table.saved(number)
            question = msg("Resume game {number}?", number=number)
            commands.ask_before_replacing(table.referee, question, msg("Resume"), sure=sure)
            table.resume(number)
        case SwitchCoach():
            table.coach.switch(command.rulebook, command.on)
        case PlayOnScreen():
            sides = {side.key: side for side in command.rulebook.sides}
            if command.side not in sides:
                raise Malformed(msg("There is no side {text}.", text=quoted(command.side)))
            commands.ask_before_replacing(table.referee, _NEW_GAME, _START, sure=command.sure)
            on_screen.start(table, command.rulebook, sides[command.side])
        case Start():
            draft = Draft.remembered(table.journal, command.rulebook)
            if command.seen != rows.mark(draft):
                raise Stale(CHANGED_ELSEWHERE)
            commands.ask_before_replacing(table.referee, _NEW_GAME, _START, sure=command.sure)
            draft.start(table)
        case _:
            rulebook = command.rulebook
            draft = Draft.remembered(table.journal, rulebook)
            after = rows.changed(draft, boards.on_offer(rulebook, table.folder), command, words)
            after.remember(table.journal, draft)
            return {"before": rows.mark(draft), "after": rows.mark(Draft.remembered(table.journal, rulebook))}
    return {}
