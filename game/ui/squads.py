"""Keeping a squad's career and insignia, wherever that squad is: in training, in the library or in the campaign."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.files.library import TEAMS, update_team
from game.model.career import Career
from game.model.insignia import Insignia
from game.model.team import Team
from game.play import commands
from game.play.campaign.progress import latest_squad
from game.play.training.workspace import Workspace
from game.ui.choosers.pickers import CAMPAIGN_SQUAD, IN_TRAINING, Option
from game.ui.services import Services


def keeps_a_career(option: Option[Team]) -> bool:
    """Stock teams and other people's files are never changed, and an unsaved army has nowhere to keep one."""
    return option.origin in ("yours", IN_TRAINING, CAMPAIGN_SQUAD)


def keep_career(services: Services, option: Option[Team], team: Team, career: Career) -> None:
    if workspace := workspace_of(services, team):
        command = commands.SetCareer(workspace.training.career.joined_with(career))
        (workspace.training if option.path else workspace).submit(command)
    # A squad in training shares its career with the saved copies that it came from.
    copies = [option.path] if option.path else [TEAMS.path_for(team.name), latest_squad()]

    def joined(saved: Team) -> Team:
        is_same = saved.identity.serial == team.identity.serial
        return replace(saved, career=saved.career.joined_with(career)) if is_same else saved

    for path in copies:
        if path and path.exists():
            _change_file(services, path, joined)


def keep_insignia(services: Services, path: Path, team: Team, insignia: Insignia) -> None:
    if workspace := workspace_of(services, team):
        workspace.training.submit(commands.SetInsignia(insignia))
    _change_file(services, path, partial(replace, insignia=insignia))


def workspace_of(services: Services, team: Team) -> Workspace | None:
    """Return the training in progress, if it is of this squad under this name."""
    workspace = services.saves.work.workspace if services.saves.work else None
    is_same = workspace and (workspace.training.name, workspace.training.insignia.serial) == (
        team.name,
        team.identity.serial,
    )
    return workspace if is_same else None


def _change_file(services: Services, path: Path, change: Callable[[Team], Team]) -> None:
    def warn(error: object) -> None:
        services.notices.warn(f"The squad's file could not be updated. {error}")

    services.background.write("Saving the squad", partial(update_team, path, change), on_error=warn)
